import { LIMITS } from '../limits';
import type { Analysis } from '../rules/analysis';
import { CHECK_LABELS } from '../rules/check-labels';
import { CHECK_NAMES } from '../rules/checks';
import { outcomeOf } from '../rules/outcome';
import { labelsOf } from '../run/labels';
import { checkedCalls, type Call } from '../run/run';
import { factsOf, type ConversationFacts } from '../summary/facts';
import { capitalize, count, shorten } from '../text';
import { buildTranscript } from '../transcript/build';
import { contentOf } from '../transcript/content';
import { describeUsage, formatDuration } from '../transcript/describe';
import { imagesOf } from '../transcript/images';
import type { Entry, Turn } from '../transcript/transcript';
import { findingBody, line, muted, omittedNote, stateLabel } from './html-parts';
import { element, voidElement, type Child, type Markup } from './markup';

const FOLDED = { characters: 600, lines: 10 };
/** Of several conversations, this many start unfolded if they have an error. */
const OPEN_CONVERSATIONS = 3;

function foldedText(text: string, style: 'prose' | undefined): Child {
  const pre = (shown: string): Markup => element('pre', { class: style }, shown);
  const start = shorten(text, FOLDED.characters).split('\n', FOLDED.lines).join('\n');
  if (start === text) return text && pre(text);
  const summary = element(
    'summary',
    {},
    pre(start),
    element('span', {}, `Show or hide ${count(text.length, 'character')}`),
  );
  const rest = omittedNote(text.length - LIMITS.htmlEntryCharacters, 'character');
  return element('details', { class: 'folded' }, summary, pre(shorten(text, LIMITS.htmlEntryCharacters)), rest);
}

function turnHeading({ number, choice, model, stop, usage, durationMs }: Turn): Markup {
  const title = `Turn ${number}${choice === undefined ? '' : `, choice ${choice + 1}`}`;
  const reason =
    stop && (stop.kind === 'finished' ? muted(stop.reason) : stateLabel('warning', shorten(stop.reason, 200)));
  const facts = [usage && describeUsage(usage), durationMs === undefined ? undefined : formatDuration(durationMs)];
  return element('li', { class: 'turn' }, line(muted(title), muted(model), reason, facts.map(muted)));
}

/** Writes conversations until the report's limit of characters is used. */
export class ConversationWriter {
  private remaining: number = LIMITS.htmlCharacters;
  /** The element ids of the calls that are written. */
  readonly anchors = new Map<Call, string>();

  constructor(private readonly analysis: Analysis) {}

  /** Failing conversations come first, so that a limit leaves out the others. */
  write(): Child {
    const failing = ({ counts }: ConversationFacts): number => counts.failingConversations;
    const all = [...factsOf(this.analysis)].sort((a, b) => failing(b) - failing(a));
    const written: Markup[] = [];
    for (const facts of all) {
      if (this.remaining <= 0) break;
      const isOpen = all.length === 1 || (facts.counts.callsWithError > 0 && written.length < OPEN_CONVERSATIONS);
      written.push(this.conversation(facts, isOpen));
    }
    return [written, omittedNote(all.length - written.length, 'conversation')];
  }

  private conversation({ index, conversation, counts }: ConversationFacts, isOpen: boolean): Markup {
    const { entries } = buildTranscript(conversation);
    const items: Markup[] = [];
    for (const entry of entries) {
      if (this.remaining <= 0) break;
      const item = this.entry(entry);
      this.remaining -= item.text.length;
      items.push(item);
    }
    const omitted = omittedNote(entries.length - items.length, 'message');
    const summary = element(
      'summary',
      {},
      element('b', {}, labelsOf(this.analysis)[index]?.label),
      muted(count(checkedCalls(conversation).length, 'call')),
      counts.failingConversations > 0 && stateLabel('error', 'failing'),
    );
    const list = element('ol', { class: 'entries' }, items, omitted && element('li', {}, omitted));
    return element('details', { class: 'card', open: isOpen ? '' : undefined }, summary, list);
  }

  private entry(entry: Entry): Markup {
    if (entry.type === 'turn') return turnHeading(entry.turn);
    const { text } = contentOf(entry);
    const { inline, otherCount } = imagesOf(entry);
    const body = [
      foldedText(text, entry.type === 'text' ? 'prose' : undefined),
      inline.map((src) => voidElement('img', { src, alt: 'An image in this message' })),
      otherCount > 0 && line(muted(`${count(otherCount, 'image')} not shown`)),
    ];
    const row = (role: string, content: Child, attributes = {}): Markup =>
      element(
        'li',
        { class: 'entry', ...attributes },
        element('span', { class: 'role muted' }, role),
        element('div', {}, content),
      );
    switch (entry.type) {
      case 'text':
        return row(capitalize(entry.step.role), body);
      case 'error':
        return row('Provider', [stateLabel('error'), body]);
      case 'result':
        if (!entry.call) return row('Result with no call', body);
        return row('Result', [outcomeOf(entry.call) === 'failed' && stateLabel('failed', 'failed at the tool'), body], {
          class: 'entry result',
        });
      case 'call': {
        const id = `call-${this.anchors.size + 1}`;
        this.anchors.set(entry.call, id);
        return row('Call', [this.callHeading(entry.call), body, this.callFindings(entry.call)], { id });
      }
    }
  }

  private callHeading(call: Call): Markup {
    const checks = this.analysis.checks.get(call);
    // The checks of the MCP side apply only to a call that has one.
    const shown = CHECK_NAMES.filter(
      (name) => checks?.[name].state !== 'unchecked' || (name === 'parameters' ? call.model : call.server),
    );
    return line(
      element('b', {}, call.name),
      muted(call.isText ? 'written as text' : call.id),
      checks &&
        shown.map((name) => {
          const { state } = checks[name];
          return stateLabel(state, `${CHECK_LABELS[name].title}${state === 'unchecked' ? ' not checked' : ''}`);
        }),
      outcomeOf(call) === 'none' && muted('no result'),
    );
  }

  private callFindings(call: Call): Child {
    const findings = this.analysis.findingsOf.get(call) ?? [];
    const listed = findings.slice(0, LIMITS.listedFindings);
    return [
      listed.map((finding) => element('div', { class: `finding ${finding.severity}` }, findingBody(finding))),
      omittedNote(findings.length - listed.length, 'finding'),
    ];
  }
}
