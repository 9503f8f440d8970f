import { floorIndex } from '../collections';

export interface Range {
  start: number;
  end: number;
}

/** A range of one pasted text. `source` is that text's index in its run. */
export interface Span extends Range {
  source: number;
}

/** Text that maps back to the pasted text, even after it was sliced, unescaped, rewritten or joined. */
export interface Passage {
  readonly text: string;
  /** Maps a range of this text to a range of the pasted text. */
  span(start: number, end: number): Span;
}

/** `offset` is where the text starts in its source. */
export function sourcePassage(text: string, source = 0, offset = 0): Passage {
  return { text, span: (start, end) => ({ source, start: offset + start, end: offset + end }) };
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

/** Text that is not in the paste, such as `{}` for absent arguments. Every range maps to `owner`. */
export function impliedPassage(text: string, owner: { span(): Span }): Passage {
  return { text, span: () => owner.span() };
}

/** Concatenates passages, such as the fragments of a stream. There must be at least one. */
export function join(pieces: readonly Passage[]): Passage {
  if (pieces.length === 1 && pieces[0]) return pieces[0];
  const starts: number[] = [];
  let text = '';
  for (const piece of pieces) {
    starts.push(text.length);
    text += piece.text;
  }
  return {
    text,
    span(start, end) {
      const spanIn = (index: number): Span => {
        const [piece, offset] = [pieces[index]!, starts[index]!];
        return piece.span(Math.max(start - offset, 0), Math.min(end - offset, piece.text.length));
      };
      const first = floorIndex(starts, Math.min(start, text.length - 1));
      const last = floorIndex(starts, end - 1);
      const from = spanIn(first);
      const to = last > first ? spanIn(last) : from;
      return to.source === from.source && to.end > from.end ? { ...from, end: to.end } : from;
    },
  };
}

/** A passage between two texts that are not in the paste. They map to its start and its end. */
export function enclose(before: string, passage: Passage, after: string): Passage {
  const impliedAt = (text: string, at: number): Passage => impliedPassage(text, { span: () => passage.span(at, at) });
  return join([impliedAt(before, 0), passage, impliedAt(after, passage.text.length)]);
}

/** Maps offsets in a rewritten text to the original. Stores only the points where their difference changes. */
export class OffsetMap {
  private readonly rewritten: number[] = [0];
  private readonly original: number[] = [0];
  private difference = 0;

  /** Records that these two offsets correspond. Points must be added in ascending order. */
  align(rewritten: number, original: number): void {
    if (original - rewritten === this.difference) return;
    this.difference = original - rewritten;
    this.rewritten.push(rewritten);
    this.original.push(original);
  }

  toOriginal(offset: number): number {
    const point = floorIndex(this.rewritten, offset);
    return Math.min(this.original[point]! + offset - this.rewritten[point]!, this.original[point + 1] ?? Infinity);
  }
}
