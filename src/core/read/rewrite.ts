import { OffsetMap, type Passage, type Range, type Span } from '../json/passage';

/**
 * Why a value is not in the paste. `elided`: the printer or a person left it out. `cut`: the text ends inside it.
 * `code`: a variable or an expression stands for it. `opaque`: it has no JSON form, like a function, or is garbled.
 */
export type GapKind = 'elided' | 'cut' | 'code' | 'opaque';

/** The range counts in the original text, and `offset` in the new one. */
export interface Gap extends Range {
  kind: GapKind;
  offset: number;
}

/** A point that `undo` can return to. */
export type Mark = [length: number, copiedUpTo: number, shifts: number, gaps: number];

const CHUNK = 8192;
const NO_CODES = new Uint16Array(0);
/** The buffer of the last rewrite that finished. A log has a document a line, and a new buffer for each is slow. */
let spare = NO_CODES;

/**
 * Edits to a text, made from left to right. What no edit touches is copied, so the layout survives.
 * The new text is written as it goes: a Python dump has an edit every few characters, too many to keep.
 */
export class Rewrite {
  readonly gaps: Gap[] = [];
  private codes = spare;
  private length = 0;
  /** Pairs of offsets, new and original, from which the texts run in step. The second is negated where text was dropped. */
  private readonly shifts: number[] = [];

  constructor(
    private readonly text: string,
    private copiedUpTo = 0,
  ) {
    spare = NO_CODES;
    this.shifts.push(0, copiedUpTo);
  }

  get mark(): Mark {
    return [this.length, this.copiedUpTo, this.shifts.length, this.gaps.length];
  }

  undo(mark: Mark): void {
    [this.length, this.copiedUpTo, this.shifts.length, this.gaps.length] = mark;
  }

  /** Returns where `text` starts in the new text. That of a gap must not be empty. */
  replace(start: number, end: number, text: string, gap?: GapKind): number {
    this.write(this.text, this.copiedUpTo, start);
    const offset = this.length;
    this.write(text, 0, text.length);
    this.copiedUpTo = end;
    if (gap) this.gaps.push({ kind: gap, start, end, offset });
    if (text.length !== end - start) this.shifts.push(this.length, text === '' ? -end : end);
    return offset;
  }

  /** Turns a character already written into a space. */
  blank(offset: number): void {
    this.codes[offset] = 0x20;
  }

  /** The new text, up to `end` of `original`, whose text this was made from. No edit may follow. */
  finish(original: Passage, end: number): Rewritten {
    this.replace(end, end, '');
    const chunks: string[] = [];
    for (let at = 0; at < this.length; at += CHUNK) {
      const codes = this.codes.subarray(at, Math.min(at + CHUNK, this.length));
      chunks.push(Reflect.apply(String.fromCharCode, undefined, codes) as string);
    }
    if (this.codes.length <= CHUNK) spare = this.codes;
    this.codes = NO_CODES;
    return new Rewritten(chunks.join(''), original, this.shifts.slice());
  }

  private write(text: string, start: number, end: number): void {
    const needed = this.length + end - start;
    if (needed > this.codes.length) {
      const codes = new Uint16Array(Math.max(needed, 32, this.codes.length * 2));
      codes.set(this.codes);
      this.codes = codes;
    }
    const { codes } = this;
    for (let from = start, to = this.length; from < end;) codes[to++] = text.charCodeAt(from++);
    this.length = needed;
  }
}

/** Where text was dropped, a range that starts there lies after it, and a range that ends there lies before it. */
export class Rewritten implements Passage {
  private maps: { starts: OffsetMap; ends: OffsetMap } | undefined;

  constructor(
    readonly text: string,
    private readonly original: Passage,
    private readonly shifts: readonly number[],
  ) {}

  span(start: number, end: number): Span {
    const from = Math.min(this.offsets.starts.toOriginal(start), this.original.text.length);
    return this.original.span(from, Math.max(from, this.originalEnd(end)));
  }

  /** Where a range that ends at `end` ends in the original's text. */
  originalEnd(end: number): number {
    return Math.min(this.offsets.ends.toOriginal(end), this.original.text.length);
  }

  private get offsets(): { starts: OffsetMap; ends: OffsetMap } {
    if (this.maps) return this.maps;
    const [starts, ends] = [new OffsetMap(), new OffsetMap()];
    for (let index = 0; index < this.shifts.length; index += 2) {
      const [rewritten, original] = [this.shifts[index]!, this.shifts[index + 1]!];
      const step = Number(original < 0);
      starts.align(rewritten, Math.abs(original));
      ends.align(rewritten + step, Math.abs(original) + step);
    }
    return (this.maps = { starts, ends });
  }
}

/** A passage with each match of a global pattern replaced. */
export function replaceAll(
  passage: Passage,
  pattern: RegExp,
  replacement: (match: string) => string = () => '',
): Rewritten {
  const rewrite = new Rewrite(passage.text);
  for (const { index, 0: match } of passage.text.matchAll(pattern)) {
    rewrite.replace(index, index + match.length, replacement(match));
  }
  return rewrite.finish(passage, passage.text.length);
}
