import { getOrCreate, floorIndex } from '../../collections';
import type { Range } from '../../json/passage';
import { stringEnd } from '../../json/tokens';

const NUMBER = /^[\s,:[]-?\d+(?:\.\d+)?(?:e[+-]?\d+)?[\s,}\]]$/i;

/** Keeps masks from breaking JSON: inside a known document, a secret must be a number or part of one string. */
export class JsonBounds {
  private readonly documents: Range[];
  private readonly starts: number[];
  private readonly quotes = new Map<Range, number[]>();

  constructor(
    private readonly text: string,
    documents: Range[],
  ) {
    this.documents = documents.toSorted((a, b) => a.start - b.start);
    this.starts = this.documents.map(({ start }) => start);
  }

  /** The part of a range that can be a secret, if any. */
  clip(range: Range): Range | undefined {
    const { start, end } = range;
    const document = this.documents[floorIndex(this.starts, start)];
    if (!document || start <= document.start || start >= document.end) return range;
    const quotes = getOrCreate(this.quotes, document, () => this.quotesIn(document));
    const last = floorIndex(quotes, start - 1);
    const [opening, closing] = [quotes[last], quotes[last + 1]];
    const isInString = last % 2 === 0 && opening !== undefined && closing !== undefined && opening < start;
    if (!isInString) return NUMBER.test(this.text.slice(start - 1, end + 1)) ? range : undefined;
    return start < closing ? { start, end: Math.min(end, closing) } : undefined;
  }

  /** The offsets of the quotes that open and close its strings. */
  private quotesIn({ start, end }: Range): number[] {
    const json = this.text.slice(start, end);
    const quotes: number[] = [];
    for (let at = json.indexOf('"'); at !== -1;) {
      const after = stringEnd(json, at);
      quotes.push(start + at, start + after - 1);
      at = json.indexOf('"', after);
    }
    return quotes;
  }
}
