import { OffsetMap, type Passage, type Range, type Span } from '../json/passage';

/**
 * Why a value is not in the paste. `elided`: the printer or a person left it out. `cut`: the text ends inside it.
 * `code`: a variable or an expression stands for it. `opaque`: it has no JSON form, like a function.
 */
export type GapKind = 'elided' | 'cut' | 'code' | 'opaque';

/** The range counts in the original text. */
export interface Gap extends Range {
  kind: GapKind;
}

interface Edit extends Range {
  text: string;
  gap: GapKind | undefined;
}

export interface Rewritten {
  passage: Passage;
  gaps: Gap[];
  /** Where each gap stands in the new text. */
  gapOffsets: number[];
}

/** Edits to a text, made from left to right. What no edit touches is copied, so the layout survives. */
export class Rewrite {
  private readonly edits: Edit[] = [];

  /** A point that `undo` can return to. */
  get mark(): number {
    return this.edits.length;
  }

  /** The edit's text may still be changed. That of a gap must not be empty. */
  replace(start: number, end: number, text: string, gap?: GapKind): { text: string } {
    const edit = { start, end, text, gap };
    this.edits.push(edit);
    return edit;
  }

  undo(mark: number): void {
    this.edits.length = mark;
  }

  /** The part of `original` from `start` to `end`, which must hold every edit, as edited. */
  apply(original: Passage, start: number, end: number): Rewritten {
    const [gaps, gapOffsets]: [Gap[], number[]] = [[], []];
    const pieces: string[] = [];
    const offsets = new TwoWayOffsets(start);
    let [from, length] = [start, 0];
    for (const edit of this.edits) {
      if (edit.start > from) pieces.push(original.text.slice(from, edit.start));
      pieces.push(edit.text);
      length += edit.start - from;
      if (edit.gap) {
        gaps.push({ kind: edit.gap, start: edit.start, end: edit.end });
        gapOffsets.push(length);
      }
      length += edit.text.length;
      from = edit.end;
      offsets.align(length, from, edit.text === '');
    }
    pieces.push(original.text.slice(from, end));
    return { passage: offsets.passage(pieces.join(''), original), gaps, gapOffsets };
  }
}

/** Where text was dropped, a range that starts there lies after it, and a range that ends there lies before it. */
class TwoWayOffsets {
  private readonly starts = new OffsetMap();
  private readonly ends = new OffsetMap();

  constructor(start: number) {
    this.align(0, start, false);
  }

  align(rewritten: number, original: number, isDropped: boolean): void {
    const step = isDropped ? 1 : 0;
    this.starts.align(rewritten, original);
    this.ends.align(rewritten + step, original + step);
  }

  passage(text: string, original: Passage): Passage {
    const span = (start: number, end: number): Span => {
      const from = Math.min(this.starts.toOriginal(start), original.text.length);
      return original.span(from, Math.max(from, Math.min(this.ends.toOriginal(end), original.text.length)));
    };
    return { text, span };
  }
}
