import { getOrCreate } from '../../collections';

const HASH_WINDOW = 4;
/** A shorter string is never found. */
export const MIN_SEARCH_LENGTH = HASH_WINDOW;
const SLOTS = 1 << 20;
/** A shorter secret could be part of an unrelated word or number, so it matches only as a complete word. */
const MIN_SUBSTRING_LENGTH = 12;

/** Rolling hash. Each character shifts five bits, so only the last `HASH_WINDOW` characters remain. */
const roll = (hash: number, code: number): number => ((hash << 5) ^ code) & (SLOTS - 1);

function hashAt(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + HASH_WINDOW; at++) hash = roll(hash, text.charCodeAt(at));
  return hash;
}

const isInWord = (text: string, at: number): boolean => at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));

/** Finds many strings in one pass over a text, however many there are. */
export class MultiSearch<T> {
  private readonly heads = new Uint8Array(SLOTS);
  private readonly tails = new Uint8Array(SLOTS);
  private readonly lengths = new Map<number, number[]>();

  constructor(private readonly wanted: ReadonlyMap<string, T>) {
    for (const text of wanted.keys()) {
      if (text.length < MIN_SEARCH_LENGTH) continue;
      const head = hashAt(text, 0);
      this.heads[head] = this.tails[hashAt(text, text.length - HASH_WINDOW)] = 1;
      const lengths = getOrCreate(this.lengths, head, () => []);
      if (!lengths.includes(text.length)) lengths.push(text.length);
    }
    for (const lengths of this.lengths.values()) lengths.sort((a, b) => b - a);
  }

  /** Of overlapping matches, returns the one that starts first, and then the longest. */
  findIn(text: string): [start: number, end: number, found: T][] {
    const places: [number, number, T][] = [];
    if (this.lengths.size === 0) return places;
    for (let at = 0, hash = 0, lastEnd = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      const start = at + 1 - HASH_WINDOW;
      const lengths = this.heads[hash] === 1 && start >= lastEnd && this.lengths.get(hash);
      if (!lengths) continue;
      for (const length of lengths) {
        const end = start + length;
        const found = this.tails[hashAt(text, end - HASH_WINDOW)] ? this.wanted.get(text.slice(start, end)) : undefined;
        if (found === undefined || end > text.length) continue;
        const isAfterPercent = text[start - 3] === '%';
        const isPartOfWord = (isInWord(text, start) && !isAfterPercent) || isInWord(text, end);
        if (length < MIN_SUBSTRING_LENGTH && isPartOfWord) continue;
        places.push([start, end, found]);
        lastEnd = end;
        break;
      }
    }
    return places;
  }
}
