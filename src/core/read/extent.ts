import { slice, type Passage, type Range } from '../json/passage';
import { skipSpace } from '../json/tokens';
import { LIMITS, InputError } from '../limits';
import { formatNumber } from '../text';
import { Attempt, brokenAt, readJson, type Value } from './attempt';
import { lineEnd, matchAt } from './cursor';
import { contentEnd, sharedMargin, unfolded, withoutMargin } from './margin';
import type { Form } from './paste-parser';

/** What stands at an opening. Reading goes on from `end` either way. */
export type Outcome = Value | { node?: undefined; end: number };

const FIRST_WINDOW = 1024;
const CHARACTERS_A_START = 50;
const SHORTEST_REMNANT = 12;
const [NARROWEST_TERMINAL, WIDEST_TERMINAL] = [60, 500];
const QUOTED_KEY = /^[\s[{]*["']/;
const AFTER_DATA = /(?<=data: ?)/y;
const EVENT_END = /\n(?:\r?\n|event:)/y;
const INDENT = /[ \t]*/y;
const STILL_INSIDE = /[)\]},.…\r\n]|\/\/|$/y;

const indentAt = (text: string, at: number): number => matchAt(INDENT, text, at)?.[0].length ?? 0;
const jsonAtStart = (passage: Passage): Value | undefined =>
  /^[{[]/.test(passage.text) ? readJson(passage, 0) : undefined;

/** Finds how far a document that is not clean JSON goes, and reads as much of it as there is. */
export class Extents {
  /** Characters that may still be read in vain. It keeps a text full of false starts linear. */
  private allowance: number;
  private falseStarts = 0;
  private widths: Map<number, number> | undefined;

  constructor(private readonly passage: Passage) {
    this.allowance = 4 * passage.text.length + 1_000_000;
  }

  read(start: number, form: Form, line: Range): Outcome {
    const { passage } = this;
    const firstLine = slice(passage, start, contentEnd(passage.text, start, line.end));
    const first = new Attempt(firstLine, form);
    let outcome: Outcome | undefined;
    const endsEvent = matchAt(AFTER_DATA, passage.text, start) && matchAt(EVENT_END, passage.text, line.end);
    if (first.state !== 'whole' && !(endsEvent && first.state === 'open') && this.allowance > 0) {
      const lead = passage.text.slice(line.start, start);
      const margin = first.state === 'open' && sharedMargin(lead, passage.text.slice(line.end + 1));
      outcome = this.readFolded(start, form, line);
      outcome ??= margin
        ? this.readInMargin(start, form, margin)
        : this.readLong(slice(passage, start), form, indentAt(lead.slice(0, 200), 0), first);
    }
    outcome ??= first.value() ?? { end: first.reach };
    if (first.state !== 'whole' && outcome.end < CHARACTERS_A_START) this.countFalseStart(start);
    outcome.end = start + Math.max(outcome.end, 1);
    return outcome;
  }

  /** Each costs as much as thousands of characters of JSON, so a text of little else would take minutes. */
  private countFalseStart(start: number): void {
    if (++this.falseStarts <= LIMITS.falseStarts + start / CHARACTERS_A_START) return;
    const amount = formatNumber(LIMITS.falseStarts);
    throw new InputError(
      `This text has over ${amount} brackets or quotes that open nothing readable. Paste only the traffic.`,
    );
  }

  /** Two lines alone do not show a terminal at work: the break may be the very fault that is being debugged. */
  private readFolded(start: number, form: Form, line: Range): Value | undefined {
    const width = contentEnd(this.passage.text, line.start, line.end) - line.start;
    if (width < NARROWEST_TERMINAL || width > WIDEST_TERMINAL) return undefined;
    const { passage, lines } = unfolded(this.passage, line);
    const column = start - line.start;
    const rest = slice(passage, column);
    const attempt = lines > 2 || (lines === 2 && this.isTerminalWidth(width)) ? new Attempt(rest, form) : undefined;
    const value = attempt?.state === 'whole' ? (jsonAtStart(rest) ?? attempt.value()) : undefined;
    this.allowance -= passage.text.length - (value?.end ?? 0);
    return value && { ...value, end: passage.originalEnd(column + value.end) - column };
  }

  private isTerminalWidth(width: number): boolean {
    if (!this.widths) {
      this.widths = new Map();
      for (const [{ length }] of this.passage.text.matchAll(/[^\r\n]+/g))
        this.widths.set(length, (this.widths.get(length) ?? 0) + 1);
    }
    const amount = (length: number): number => this.widths!.get(length) ?? 0;
    return width === 80 || (amount(width) > 2 && amount(width + 1) === 0);
  }

  /** The margin may go on for the whole log, so it is taken off in growing windows until the document ends. */
  private readInMargin(start: number, form: Form, margin: RegExp): Outcome {
    for (let size = FIRST_WINDOW; ; size *= 4) {
      const { passage, isAll } = withoutMargin(this.passage, start, margin, size);
      let outcome: Outcome | undefined = jsonAtStart(passage);
      if (!outcome && !isAll && new Attempt(passage, form).state === 'open') continue;
      outcome ??= this.readLong(passage, form, 1);
      if (!outcome.node || outcome.damage?.length) this.allowance -= Math.max(passage.text.length - outcome.end, 0);
      return { ...outcome, end: passage.originalEnd(outcome.end) };
    }
  }

  /** `indent` is that of the first line. `first` is the reading of that line alone, where there was one. */
  private readLong(passage: Passage, form: Form, indent: number, first?: Attempt): Outcome {
    const { text } = passage;
    const isSettled = first && (first.state === 'failed' || skipSpace(text, lineEnd(text, 0)) === text.length);
    if (isSettled && first.state === 'open') return first.value() ?? { end: first.reach };
    const plain = isSettled ? first : new Attempt(passage, form);
    if (plain.state === 'whole') return plain.value() ?? { end: plain.reach };
    const isData = plain.reach > 80 || QUOTED_KEY.test(text.slice(0, 80));
    if (plain.state === 'failed' && !isData) return this.remnant(passage, form, plain.reach, false);
    const mended = plain.state === 'failed' ? new Attempt(passage, form, true) : plain;
    const limit = mended.state === 'whole' ? mended.reach : lastLineInside(text, indent, mended.reach);
    const cut = mended.state === 'whole' ? mended : new Attempt(slice(passage, 0, limit), form, true);
    const outcome = cut.value() ?? this.remnant(passage, form, plain.reach, true);
    this.allowance -= Math.max(mended.reach, limit, outcome.end) - outcome.end;
    return outcome;
  }

  /** What came before a fault that could not be passed over. */
  private remnant(passage: Passage, form: Form, fault: number, isData: boolean): Outcome {
    if (!isData && fault < SHORTEST_REMNANT) return { end: fault };
    const value = new Attempt(slice(passage, 0, fault), form).value();
    if (!value) return { end: fault };
    const damage = value.damage!.filter(({ kind }) => kind !== 'cut');
    return { ...value, end: fault, damage: isData ? [...damage, brokenAt(passage, fault, value.syntax)] : [] };
  }
}

/** Where a document that never closes ends, by its layout: before a fence, or a line that is back at the left. */
function lastLineInside(text: string, indent: number, reach: number): number {
  let end = lineEnd(text, 0);
  // Where the indentation was lost, the left edge tells nothing.
  const isFlat = !/[^\s[{(]/.test(text.slice(0, end)) && indentAt(text, end + 1) <= indent;
  while (end < reach && end < text.length) {
    const depth = indentAt(text, end + 1);
    const next = lineEnd(text, end + 1);
    if (text.startsWith('```', end + 1 + depth)) break;
    if (depth <= indent && (!isFlat || next >= reach) && !matchAt(STILL_INSIDE, text, end + 1 + depth)) break;
    end = next;
  }
  return text.slice(0, end).trimEnd().length;
}
