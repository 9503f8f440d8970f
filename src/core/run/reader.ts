import { Dispatcher } from '../formats/dispatch';
import { TRANSCRIPT_LINE } from '../formats/format';
import type { Located } from '../formats/origin';
import type { SourceContents } from '../formats/source-contents';
import type { WireEvent } from '../formats/wire-event';
import type { JsonNode } from '../json/node';
import { sourcePassage } from '../json/passage';
import { textAfter } from '../long-text';
import type { Source } from '../read/types';
import type { SourceSummary } from './run';

export interface ReadSource {
  summary: SourceSummary;
  events: Located[];
  /** An MCP session or an agent's saved session continues in the next source. No other format keeps such state. */
  hasSession: boolean;
}

const hasTranscript = ({ readAs }: SourceContents): boolean =>
  [...readAs.keys()].some((kind) => kind.endsWith(TRANSCRIPT_LINE));

/** Which session such a message belongs to depends on where its source starts and ends. */
const hasUnnamedSession = (event: WireEvent): boolean => 'session' in event && event.session.address === undefined;

/** Whether lines that are added to the source can be read by themselves, with the same result. */
function canContinue({ summary, events }: ReadSource): boolean {
  const { text, readAs, issues } = summary;
  if (readAs.size === 0 || issues.length > 0 || !/\}\r?\n$/.test(text.slice(-3))) return false;
  if (hasTranscript(summary)) return false;
  return events.every(({ event, origin }) => {
    if ('session' in event) return !hasUnnamedSession(event);
    return !origin.transcript && !(event.type === 'reply' && event.isIncomplete);
  });
}

function joinSummaries(start: SourceSummary, end: SourceSummary): SourceSummary {
  const readAs = new Map(start.readAs);
  for (const [kind, amount] of end.readAs) readAs.set(kind, (readAs.get(kind) ?? 0) + amount);
  return {
    ...end,
    readAs,
    syntaxes: new Set([...start.syntaxes, ...end.syntaxes]),
    unknown: start.unknown.length > 0 ? start.unknown : end.unknown,
    unknownCount: start.unknownCount + end.unknownCount,
    skipped: start.skipped.concat(end.skipped),
  };
}

/** Reads the sources of one run again and again, and reuses the events of the text that has not changed. */
export class SourceReader {
  private previous: ReadSource[] = [];
  private events: Located[] = [];
  private onRead: ((node: JsonNode) => void) | undefined;
  private dispatcher = this.createDispatcher();

  read(sources: readonly Source[], onRead?: (node: JsonNode) => void): ReadSource[] {
    this.onRead = onRead;
    // If reading throws, nothing is reused afterwards.
    const previous = this.previous.splice(0);
    const reusable = previous.map((read, index) => {
      const text = sources[index]?.text;
      if (text === read.summary.text) return read;
      const hasGrown = text && index === previous.length - 1 && textAfter(text, read.summary.text)?.startsWith('{');
      return hasGrown && canContinue(read) ? read : undefined;
    });
    const keepsSessions =
      previous.length > 0 &&
      reusable.slice(0, previous.findLastIndex(({ hasSession }) => hasSession) + 1).every(Boolean);
    if (!keepsSessions) this.dispatcher = this.createDispatcher();
    let hasSameSessions = true;
    let needsFullRead = false;
    const current = sources.map((source, index) => {
      const hadSession = previous[index]?.hasSession;
      const known = hasSameSessions && (keepsSessions || !hadSession) ? reusable[index] : undefined;
      if (known?.summary.text === source.text) return { ...known, summary: { ...known.summary, ...source } };
      const read = this.readSource(source, index, known);
      hasSameSessions &&= !read.hasSession && !hadSession;
      if (known) needsFullRead = read.events.slice(known.events.length).some(({ event }) => hasUnnamedSession(event));
      return read;
    });
    return needsFullRead ? this.read(sources, onRead) : (this.previous = current);
  }

  private createDispatcher(): Dispatcher {
    return new Dispatcher(
      (event, origin) => this.events.push({ event, origin }),
      (node) => this.onRead?.(node),
    );
  }

  /** `start` is what was read of the source before it grew. */
  private readSource(source: Source, index: number, start?: ReadSource): ReadSource {
    const known = start?.summary.text ?? '';
    // With a slice, the events of a growing log would keep every version of its text in memory.
    const passage = sourcePassage(textAfter(source.text, known) ?? '', index, known.length);
    const events = (this.events = start?.events.slice() ?? []);
    const contents = this.dispatcher.readSource(passage, undefined, events.length);
    const summary = { ...source, ...contents };
    const hasSession = hasTranscript(contents) || events.some(({ event }) => 'session' in event);
    return { summary: start ? joinSummaries(start.summary, summary) : summary, events, hasSession };
  }
}
