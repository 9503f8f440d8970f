import { floorIndex } from '../collections';
import type { Passage, Range, Span } from '../json/passage';

/**
 * Why a value is not in the paste. `elided`: a program or a person omitted it. `cut`: the text ends inside it.
 * `code`: it is a variable or an expression. `opaque`: it has no JSON form, like a function, or is malformed.
 */
export type GapKind = 'elided' | 'cut' | 'code' | 'opaque';

/** The range is in the original text, and `offset` is in the new text. */
export interface Gap extends Range {
  kind: GapKind;
  offset: number;
}

/** A point that `undo` can return to. */
type Checkpoint = [length: number, copiedUpTo: number, shifts: number, gaps: number];

/** Pairs of corresponding offsets, at each point where the difference between the two texts changes. */
interface Shifts {
  rewritten: number[];
  original: number[];
  /** `dropped`: text was removed just before the point. `quoted`: each `"` up to the next point got a backslash. */
  kinds: ('plain' | 'dropped' | 'quoted')[];
}

const CHUNK = 8192;
const GROWTH = 16;
const NO_CODES = new Uint16Array(0);
/** The last finished rewrite's buffer. It is reused because allocating one for each line of a log is slow. */
let spareBuffer = NO_CODES;

/**
 * Edits a text from left to right. Unedited text is copied, so the layout is preserved.
 * Each edit is applied at once, because a Python dump needs too many edits to store them.
 */
export class Rewrite {
  readonly gaps: Gap[] = [];
  private codes = spareBuffer;
  private length = 0;
  private readonly shifts: Shifts;

  constructor(
    private readonly text: string,
    private copiedUpTo = 0,
  ) {
    spareBuffer = NO_CODES;
    this.shifts = { rewritten: [0], original: [copiedUpTo], kinds: ['plain'] };
  }

  get checkpoint(): Checkpoint {
    return [this.length, this.copiedUpTo, this.shifts.kinds.length, this.gaps.length];
  }

  undo(checkpoint: Checkpoint): void {
    const { rewritten, original, kinds } = this.shifts;
    [this.length, this.copiedUpTo, kinds.length, this.gaps.length] = checkpoint;
    rewritten.length = original.length = kinds.length;
  }

  /** Returns the offset of `text` in the new text. For a gap, `text` must not be empty. */
  replace(start: number, end: number, text: string, gap?: GapKind): number {
    this.write(this.text, this.copiedUpTo, start);
    const offset = this.length;
    this.write(text, 0, text.length);
    this.copiedUpTo = end;
    if (gap) this.gaps.push({ kind: gap, start, end, offset });
    if (text.length !== end - start) this.shift(text === '' ? 'dropped' : 'plain');
    return offset;
  }

  /** Escapes each `"` in a short range without backslashes. One edit is faster, as JSON in a string has many quotes. */
  escapeQuotes(start: number, end: number): void {
    this.replace(start, start, '');
    this.shift('quoted');
    this.replace(start, end, this.text.slice(start, end).replaceAll('"', '\\"'));
  }

  /** Turns a character already written into a space. */
  blank(offset: number): void {
    this.codes[offset] = 0x20;
  }

  /** Returns the new text, up to offset `end` of `original`. No edit may follow. */
  finish(original: Passage, end: number): Rewritten {
    this.replace(end, end, '');
    const chunks: string[] = [];
    for (let at = 0; at < this.length; at += CHUNK) {
      const codes = this.codes.subarray(at, Math.min(at + CHUNK, this.length));
      chunks.push(Reflect.apply(String.fromCharCode, undefined, codes) as string);
    }
    if (this.codes.length <= CHUNK) spareBuffer = this.codes;
    this.codes = NO_CODES;
    return new Rewritten(chunks.join(''), original, this.shifts);
  }

  private shift(kind: Shifts['kinds'][number]): void {
    this.shifts.rewritten.push(this.length);
    this.shifts.original.push(this.copiedUpTo);
    this.shifts.kinds.push(kind);
  }

  private write(text: string, start: number, end: number): void {
    const needed = this.length + end - start;
    if (needed > this.codes.length) {
      // Grow in large steps: unused capacity takes no physical memory, but each discarded buffer does.
      const codes = new Uint16Array(Math.min(GROWTH * needed, 2 * Math.max(needed, this.text.length)));
      codes.set(this.codes);
      this.codes = codes;
    }
    const { codes } = this;
    for (let from = start, to = this.length; from < end;) codes[to++] = text.charCodeAt(from++);
    this.length = needed;
  }
}

/** The result of a rewrite. A span excludes any text that was removed at its start or end. */
export class Rewritten implements Passage {
  constructor(
    readonly text: string,
    private readonly original: Passage,
    private readonly shifts: Shifts,
  ) {}

  span(start: number, end: number): Span {
    const from = this.toOriginal(start, floorIndex(this.shifts.rewritten, start));
    return this.original.span(from, Math.max(from, this.originalEnd(end)));
  }

  /** Maps the end of a range to an offset in the original's text. */
  originalEnd(end: number): number {
    const { rewritten, kinds } = this.shifts;
    let point = floorIndex(rewritten, end);
    while (rewritten[point - 1] === end || (rewritten[point] === end && kinds[point] === 'dropped')) point--;
    return this.toOriginal(end, point);
  }

  private toOriginal(offset: number, point: number): number {
    const { rewritten, original, kinds } = this.shifts;
    const added = kinds[point] === 'quoted' ? this.text.slice(rewritten[point], offset).split('\\').length - 1 : 0;
    const inStep = original[point]! + offset - rewritten[point]! - added;
    return Math.min(inStep, original[point + 1] ?? this.original.text.length);
  }
}

/** A passage with each match of a global pattern replaced. */
export function replaceAll(
  passage: Passage,
  pattern: RegExp,
  replacement: (match: string, index: number) => string = () => '',
): Rewritten {
  const rewrite = new Rewrite(passage.text);
  for (const { index, 0: match } of passage.text.matchAll(pattern)) {
    rewrite.replace(index, index + match.length, replacement(match, index));
  }
  return rewrite.finish(passage, passage.text.length);
}
