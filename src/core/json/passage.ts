import { floorIndex } from '../collections';

export interface Range {
  start: number;
  end: number;
}

/** A range of one pasted text. `source` is that text's index in its run. */
export interface Span extends Range {
  source: number;
}

/** Text that knows where it came from, however often it was cut out, unescaped, rewritten or joined. */
export interface Passage {
  readonly text: string;
  /** Where the characters from `start` to `end` stand in the text as pasted. */
  span(start: number, end: number): Span;
}

export function sourcePassage(text: string, source = 0): Passage {
  return { text, span: (start, end) => ({ source, start, end }) };
}

export function fullSpan(passage: Passage): Span {
  return passage.span(0, passage.text.length);
}

class Slice implements Passage {
  constructor(
    readonly text: string,
    private readonly parent: Passage,
    private readonly offset: number,
  ) {}

  span(start: number, end: number): Span {
    return this.parent.span(this.offset + start, this.offset + end);
  }
}

export function slice(parent: Passage, start: number, end = parent.text.length): Passage {
  return start === 0 && end === parent.text.length ? parent : new Slice(parent.text.slice(start, end), parent, start);
}

/** Text that the paste only implies, such as `{}` for absent arguments. All of it points at `owner`. */
export function impliedPassage(text: string, owner: { span(): Span }): Passage {
  return { text, span: () => owner.span() };
}

/** Pieces in a row, such as the fragments of a stream. There must be at least one. */
export function join(pieces: readonly Passage[]): Passage {
  if (pieces.length === 1) return pieces[0]!;
  const starts: number[] = [];
  let text = '';
  for (const piece of pieces) {
    starts.push(text.length);
    text += piece.text;
  }
  return {
    text,
    span(start, end) {
      const first = floorIndex(starts, Math.min(start, text.length - 1));
      const last = Math.max(first, floorIndex(starts, end - 1));
      const [head, tail] = [pieces[first]!, pieces[last]!];
      const from = head.span(start - starts[first]!, Math.min(end - starts[first]!, head.text.length));
      const to = first === last ? from : tail.span(0, end - starts[last]!);
      return to.source === from.source && to.end > from.end ? { ...from, end: to.end } : from;
    },
  };
}

/** Offsets of a rewritten text against its original. Only the points where the two shift apart are kept. */
export class OffsetMap {
  private readonly rewritten: number[] = [0];
  private readonly original: number[] = [0];

  /** From here on, the two texts run in step. Points must be added in order. */
  align(rewritten: number, original: number): void {
    const last = this.original.length - 1;
    if (original - rewritten === this.original[last]! - this.rewritten[last]!) return;
    this.rewritten.push(rewritten);
    this.original.push(original);
  }

  toOriginal(offset: number): number {
    const point = floorIndex(this.rewritten, offset);
    return Math.min(this.original[point]! + offset - this.rewritten[point]!, this.original[point + 1] ?? Infinity);
  }
}
