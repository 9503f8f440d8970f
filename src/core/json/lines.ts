import { floorIndex } from '../collections';

/** Converts offsets in one text to lines and columns, which both start at 1. */
export class Lines {
  private readonly starts: number[];

  constructor(text: string) {
    this.starts = [text.startsWith('\ufeff') ? 1 : 0];
    // A search for one character is many times faster than a pattern.
    if (!text.includes('\r')) for (let at = 0; (at = text.indexOf('\n', at) + 1) > 0;) this.starts.push(at);
    else for (const lineBreak = /\r\n?|\n/g; lineBreak.test(text);) this.starts.push(lineBreak.lastIndex);
  }

  at(offset: number): { line: number; column: number } {
    const index = floorIndex(this.starts, offset);
    return { line: index + 1, column: Math.max(offset - this.starts[index]!, 0) + 1 };
  }
}
