import { slice, type Passage, type Range } from '../../json/passage';
import { skipSpace } from '../../json/tokens';
import { lineEnd, matchAt } from '../../read/cursor';
import { sharedMargin, withoutMargin } from '../../read/margin';
import { replaceAll } from '../../read/rewrite';
import type { TextReader } from '../../read/types';
import type { ModelReply, ModelRequest, Step } from '../events';
import type { WireEvent } from '../wire-event';
import { isPastedExample } from './examples';
import { FIRST_CHARACTER } from './families';
import { findWrittenCalls, headsOf, readCallsAt } from './find';
import { TEMPLATE_START, templateEnd } from './chat-template';
import { textNode } from './members';
import { toolsInPrompt } from './prompt-tools';
import { readResults } from './results';
import { PROMPT_START, readTranscript, textStep } from './transcript';

type OnEvent = (event: ModelRequest | ModelReply) => void;

/** A log's prefix on the next line separates this from the rest of its head. */
const OPENING_LINE = String.raw`<tool_call>[\w.-]{0,130}\r?\n`;
const AT_OPENING_LINE = new RegExp(OPENING_LINE, 'y');
const HEADS = headsOf(({ needsMessage }) => !needsMessage);
const START = new RegExp(`(?=${FIRST_CHARACTER})(?:${TEMPLATE_START}|${PROMPT_START}|${HEADS}|${OPENING_LINE})`, 'gm');
const AT_PROMPT = new RegExp(PROMPT_START, 'y');
/** The closing markers of one call, and the opening markers of the next that are not part of its head. */
const BETWEEN_CALLS =
  /(?:\s*(?:<(?!\|?tool_res)[/|｜][^<>\n]{1,40}>|<\w{1,20}\|>|<end_\w+>|<\w+:\w+_calls>|```(?=\s*<)|\[END_TOOL_REQUEST\]|(?:assistant|commentary)(?: to=[\w-]+(?=<)|(?=commentary|<| to=))))/y;
const OPENING_QUOTE = /(?:^|[\s=:([])b?(["'])(?:(?!\1)[^\\]|\\.)*$/;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|[nrt"'\\])/g;
const MAX_LOG_PREFIX = 2000;
/** How far past a call's apparent end the line prefixes are removed, because they make it seem to end early. */
const MARGIN_LOOKAHEAD = 8000;

/** A fast check of whether a string could contain a model's raw text. */
export const mayContainModelText = (text: string): boolean => text.length > 20 && matchAt(START, text, 0) !== null;

export function rawReply(text: Passage, results: Step[] = []): ModelReply {
  const step = textStep('assistant', text);
  return { type: 'reply', format: 'model-text', node: step.node, steps: [step, ...results], isExcerpt: true };
}

export function promptRequest(node: ModelRequest['node'], steps: Step[], tools = toolsInPrompt(steps)): ModelRequest {
  const declared = tools.length > 0 ? tools : undefined;
  const request = { node, steps, tools: declared, envelope: {}, isFullBody: false, settings: new Map() };
  return { type: 'request', format: 'model-text', ...request };
}

/** Whether a log's raw text is a copy of the parsed request before it, or of the parsed reply after it. */
export function isRawCopy(event: WireEvent, previous: WireEvent | undefined, next: WireEvent | undefined): boolean {
  if (event.type === 'request' && event.format === 'model-text')
    return previous?.type === 'request' && previous.format !== event.format && previous.isFullBody;
  if (event.type !== 'reply' || event.format !== 'model-text' || next?.type !== 'reply') return false;
  const names = (steps: readonly Step[]): string[] =>
    steps.flatMap((step) =>
      step.type === 'text' ? findWrittenCalls(step.text).map(({ name }) => name) : (step.name ?? []),
    );
  const parsed = next.format === event.format ? [] : names(next.steps);
  return names(event.steps).every((name) => parsed.includes(name));
}

function unescape(escape: string): string {
  return escape === "\\'" ? "'" : (JSON.parse(`"${escape}"`) as string);
}

/** Finds a model's output and rendered prompts in the parts of a text that are not in any document. */
export class RawTextReader implements TextReader {
  /** The offset of the next head or prompt. It is kept, so that the text is searched only once. */
  private next = -1;
  private readUpTo = 0;

  constructor(
    private readonly passage: Passage,
    private readonly onEvent: OnEvent,
    private readonly isUnescaped = false,
  ) {}

  findStart(from: number): number {
    if (this.next < from) this.next = matchAt(START, this.passage.text, from)?.index ?? Infinity;
    return this.next;
  }

  read(start: number): Range | undefined {
    const end =
      templateEnd(this.passage.text, start) ??
      this.readEscaped(start) ??
      this.readPrompt(start) ??
      this.readPrefixed(start) ??
      this.readOutput(start);
    this.readUpTo = end ?? this.readUpTo;
    return end === undefined ? undefined : { start, end };
  }

  /** A log prints the text on one line, as a Python or JSON string. */
  private readEscaped(start: number): number | undefined {
    if (this.isUnescaped) return undefined;
    const { text } = this.passage;
    const prefix = text.slice(Math.max(this.readUpTo, start - MAX_LOG_PREFIX), start);
    const quote = OPENING_QUOTE.exec(prefix.slice(prefix.lastIndexOf('\n') + 1))?.[1];
    const isEscaped = /^[^"\n]*\\["n]/.test(text.slice(start, start + 40));
    if (!quote && !isEscaped) return undefined;
    const closer =
      quote && matchAt(new RegExp(String.raw`(?<=(?<!\\)(?:\\\\)*)${quote}(?=[\s,;)\]}]|$)|\n|$`, 'g'), text, start);
    const end = closer ? closer.index : lineEnd(text, start);
    const string = slice(this.passage, start, end);
    // Without escapes, a quote before the call does not show where it ends.
    if (!string.text.includes('\\')) return undefined;
    const inner = new RawTextReader(replaceAll(string, ESCAPE, unescape), this.onEvent, true);
    for (let at = inner.findStart(0); at !== Infinity;) at = inner.findStart(inner.read(at)?.end ?? at + 1);
    return end;
  }

  /** A log prints a call of several lines with a prefix before each. */
  private readPrefixed(start: number): number | undefined {
    const { passage } = this;
    const { text } = passage;
    const before = text.slice(Math.max(0, start - MAX_LOG_PREFIX), start);
    const prefix = before.slice(before.lastIndexOf('\n') + 1);
    if (prefix.trim() === '') return undefined;
    const call = matchAt(AT_OPENING_LINE, text, start)?.[0] ?? text.slice(start, readCallsAt(passage, start).end + 1);
    const next = start + call.indexOf('\n') + 1;
    const margin = next > start && sharedMargin(prefix.replace(/<.*/, ''), text.slice(next, next + MAX_LOG_PREFIX));
    if (!margin) return undefined;
    const withSpace = new RegExp(`${margin.source} ?`, 'y');
    const inner = withoutMargin(passage, start, withSpace, call.length + MARGIN_LOOKAHEAD).passage;
    const end = new RawTextReader(inner, this.onEvent, true).readOutput(0);
    return end === undefined ? undefined : start + inner.originalEnd(end);
  }

  private readPrompt(start: number): number | undefined {
    if (!matchAt(AT_PROMPT, this.passage.text, start)) return undefined;
    const { steps, end } = readTranscript(this.passage, start);
    const request = promptRequest(textNode(slice(this.passage, start, end)), steps);
    const hasCall = (step: Step): boolean =>
      step.type === 'text' && step.role === 'assistant' && findWrittenCalls(step.text).length > 0;
    if (request.tools || steps.some(hasCall)) this.onEvent(request);
    return end > start ? end : undefined;
  }

  private readOutput(start: number): number | undefined {
    const { passage } = this;
    const { text } = passage;
    const group = readCallsAt(passage, start);
    const [first] = group.calls;
    if (!first) {
      // Search on after a body with no call, but leave its text to the other readers.
      this.findStart(group.end);
      return undefined;
    }
    let { end } = group;
    for (;;) {
      const next = this.findStart(end);
      const isAdjacent = next - end < 10 && text.slice(end, next).trim() === '';
      const more = isAdjacent && !matchAt(AT_PROMPT, text, next) && readCallsAt(passage, next);
      if (more && more.calls.length > 0) end = more.end;
      else if (!isAdjacent && matchAt(BETWEEN_CALLS, text, end)) end = BETWEEN_CALLS.lastIndex;
      else break;
    }
    const { results, end: resultsEnd } = readResults(passage, end);
    // The white space before later text shows that the paste was not cut off here.
    if (skipSpace(text, end) < text.length) end = skipSpace(text, end);
    if (!isPastedExample(first, this.readUpTo)) this.onEvent(rawReply(slice(passage, start, end), results));
    return resultsEnd;
  }
}
