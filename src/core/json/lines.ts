import { floorIndex } from '../collections';

/** Both start at 1. */
interface LineColumn {
  line: number;
  column: number;
}

/** Converts offsets in one text to lines and columns. */
export class Lines {
  private readonly starts: number[];

  constructor(text: string) {
    this.starts = [text.startsWith('\ufeff') ? 1 : 0];
    for (const lineBreak = /\r\n?|\n/g; lineBreak.test(text);) this.starts.push(lineBreak.lastIndex);
  }

  at(offset: number): LineColumn {
    const index = floorIndex(this.starts, offset);
    return { line: index + 1, column: Math.max(offset - this.starts[index]!, 0) + 1 };
  }
}
