import { slice, type Passage, type Range } from '../json/passage';
import { skipSpace } from '../json/tokens';
import { LIMITS, InputError } from '../limits';
import { formatNumber } from '../text';
import { ParseAttempt, syntaxIssueAt, readJson, type ParsedValue } from './attempt';
import { lineEnd, matchAt } from './cursor';
import { contentEnd, sharedMargin, joinWrappedLines, withoutMargin } from './margin';
import type { DocumentForm } from './paste-parser';
import type { ReadIssue } from './types';
import { isErrorBody, readWrappedError } from './wrapped-error';

/** A document, or no document. In both cases, scanning continues at `end`. */
export type LenientResult = ParsedValue | { node?: undefined; end: number };

const FIRST_WINDOW = 1024;
const CHARACTERS_PER_FALSE_START = 50;
const MIN_PARTIAL_LENGTH = 12;
const [MIN_TERMINAL_WIDTH, MAX_TERMINAL_WIDTH] = [60, 500];
const TOO_MANY_ERRORS = 'the text has too many syntax errors, so from here on only valid JSON is read across lines';
const QUOTED_KEY = /^[\s[{]*["']/;
const AFTER_DATA = /(?<=data: ?)/y;
const EVENT_END = /\n(?:\r?\n|event:)/y;
const INDENT = /[ \t]*/y;
const STILL_INSIDE = /[)\]},.…\r\n]|\/\/|$/y;

const indentAt = (text: string, at: number): number => matchAt(INDENT, text, at)?.[0].length ?? 0;
const jsonAtStart = (passage: Passage): ParsedValue | undefined =>
  /^[{[]/.test(passage.text) ? readJson(passage, 0) : undefined;

/** Finds the end of a document that is not strict JSON, and parses as much of it as possible. */
export class LenientReader {
  /** How many more characters failed attempts may read. This keeps the total time linear. */
  private budget: number;
  private falseStarts = 0;
  private widths: Map<number, number> | undefined;

  constructor(
    private readonly passage: Passage,
    private readonly issues: ReadIssue[],
  ) {
    this.budget = 4 * passage.text.length + LIMITS.rereadCharacters;
  }

  read(start: number, form: DocumentForm, line: Range): LenientResult {
    const { passage } = this;
    const firstLine = slice(passage, start, contentEnd(passage.text, start, line.end));
    const first = new ParseAttempt(firstLine, form);
    let result: LenientResult | undefined;
    const endsEvent = matchAt(AFTER_DATA, passage.text, start) && matchAt(EVENT_END, passage.text, line.end);
    if (first.state !== 'complete' && !(endsEvent && first.state === 'open') && this.budget > 0) {
      const prefix = passage.text.slice(line.start, start);
      const margin = first.state === 'open' && sharedMargin(prefix, passage.text.slice(line.end + 1));
      result = this.readWrapped(start, form, line);
      result ??= margin
        ? this.readInMargin(start, form, margin)
        : this.readMultiline(slice(passage, start), form, indentAt(prefix.slice(0, 200), 0), first);
      const isDamaged = !result.node || result.node.hasGap() || Boolean(result.issues?.length);
      if (isDamaged && isErrorBody(passage.text, start)) result = this.readErrorBody(start) ?? result;
      if (this.budget <= 0)
        this.issues.push({ kind: 'broken', detail: TOO_MANY_ERRORS, span: passage.span(start, start + 1) });
    }
    result ??= first.value() ?? { end: first.end };
    if (first.state !== 'complete' && result.end < CHARACTERS_PER_FALSE_START) this.countFalseStart(start);
    result.end = start + Math.max(result.end, 1);
    return result;
  }

  /** A false start costs as much as thousands of characters of JSON, so too many would take minutes. */
  private countFalseStart(start: number): void {
    if (++this.falseStarts <= LIMITS.falseStarts + start / CHARACTERS_PER_FALSE_START) return;
    const amount = formatNumber(LIMITS.falseStarts);
    throw new InputError(
      `This text has over ${amount} brackets or quotes that start no value. Paste only the traffic.`,
    );
  }

  /** Joins lines that a terminal wrapped. Two lines need more evidence, because the line break may be the real bug. */
  private readWrapped(start: number, form: DocumentForm, line: Range): ParsedValue | undefined {
    const width = contentEnd(this.passage.text, line.start, line.end) - line.start;
    if (width < MIN_TERMINAL_WIDTH || width > MAX_TERMINAL_WIDTH) return undefined;
    const { passage, lines } = joinWrappedLines(this.passage, line);
    const column = start - line.start;
    const rest = slice(passage, column);
    const isWrapped = lines > 2 || (lines === 2 && this.isTerminalWidth(width));
    const attempt = isWrapped ? new ParseAttempt(rest, form) : undefined;
    const value = attempt?.state === 'complete' ? (jsonAtStart(rest) ?? attempt.value()) : undefined;
    this.budget -= passage.text.length - (value?.end ?? 0);
    return value && { ...value, end: passage.originalEnd(column + value.end) - column };
  }

  /** Most errors are short, so the window starts small. */
  private readErrorBody(start: number): ParsedValue | undefined {
    const rest = slice(this.passage, start);
    for (let size = FIRST_WINDOW / 4; size <= LIMITS.malformedStringCharacters; size *= 4) {
      const value = readWrappedError(rest, size);
      this.budget -= Math.min(size, rest.text.length) - (value?.end ?? 0);
      if (value || size >= rest.text.length) return value;
    }
    return undefined;
  }

  private isTerminalWidth(width: number): boolean {
    const widths = (this.widths ??= countLinesByWidth(this.passage.text));
    return width === 80 || ((widths.get(width) ?? 0) > 2 && !widths.has(width + 1));
  }

  /** The margin may continue to the end of the log, so it is removed in growing windows until the document ends. */
  private readInMargin(start: number, form: DocumentForm, margin: RegExp): LenientResult {
    for (let size = FIRST_WINDOW; ; size *= 4) {
      const { passage, isComplete } = withoutMargin(this.passage, start, margin, size);
      let result: LenientResult | undefined = jsonAtStart(passage);
      if (!result && !isComplete && new ParseAttempt(passage, form).state === 'open') continue;
      result ??= this.readMultiline(passage, form, 1);
      if (!result.node || result.issues?.length) this.budget -= Math.max(passage.text.length - result.end, 0);
      return { ...result, end: passage.originalEnd(result.end) };
    }
  }

  /** `indent` is the first line's indentation. `first` is the attempt on that line alone, if there was one. */
  private readMultiline(passage: Passage, form: DocumentForm, indent: number, first?: ParseAttempt): LenientResult {
    const { text } = passage;
    const isSettled = first && (first.state === 'failed' || skipSpace(text, lineEnd(text, 0)) === text.length);
    if (isSettled && first.state === 'open') return first.value() ?? { end: first.end };
    const plain = isSettled ? first : new ParseAttempt(passage, form);
    if (plain.state === 'complete') return plain.value() ?? { end: plain.end };
    const isData = plain.end > 80 || QUOTED_KEY.test(text.slice(0, 80));
    if (plain.state === 'failed' && !isData) return this.readBeforeError(passage, form, plain.end, false);
    const recovered = plain.state === 'failed' ? new ParseAttempt(passage, form, true) : plain;
    const limit = recovered.state === 'complete' ? recovered.end : endByIndentation(text, indent, recovered.end);
    const cut = recovered.state === 'complete' ? recovered : new ParseAttempt(slice(passage, 0, limit), form, true);
    const result = cut.value() ?? this.readBeforeError(passage, form, plain.end, true);
    this.budget -= Math.max(recovered.end, limit, result.end) - result.end;
    return result;
  }

  /** Parses the text before a syntax error that the parser could not recover from. */
  private readBeforeError(passage: Passage, form: DocumentForm, errorOffset: number, isData: boolean): LenientResult {
    if (!isData && errorOffset < MIN_PARTIAL_LENGTH) return { end: errorOffset };
    const value = new ParseAttempt(slice(passage, 0, errorOffset), form).value();
    if (!value) return { end: errorOffset };
    if (!isData) return { ...value, end: errorOffset, issues: [] };
    const gaps = value.issues?.filter(({ kind }) => kind !== 'cut') ?? [];
    return { ...value, end: errorOffset, issues: [...gaps, syntaxIssueAt(passage, errorOffset, value.syntax)] };
  }
}

function countLinesByWidth(text: string): Map<number, number> {
  const counts = new Map<number, number>();
  for (const [{ length }] of text.matchAll(/[^\r\n]+/g)) counts.set(length, (counts.get(length) ?? 0) + 1);
  return counts;
}

/** Estimates where an unclosed document ends: before a code fence, or before a line that is no longer indented. */
function endByIndentation(text: string, indent: number, parsedEnd: number): number {
  let end = lineEnd(text, 0);
  // If the paste lost its indentation, an unindented line does not end the document.
  const isFlat = !/[^\s[{(]/.test(text.slice(0, end)) && indentAt(text, end + 1) <= indent;
  while (end < parsedEnd && end < text.length) {
    const depth = indentAt(text, end + 1);
    const next = lineEnd(text, end + 1);
    if (text.startsWith('```', end + 1 + depth)) break;
    if (depth <= indent && (!isFlat || next >= parsedEnd) && !matchAt(STILL_INSIDE, text, end + 1 + depth)) break;
    end = next;
  }
  return text.slice(0, end).trimEnd().length;
}
