import { getOrCreate } from '../../collections';

const HASH_WINDOW = 4;
const SLOTS = 1 << 20;
/** Shorter secrets could be part of an innocent word or number, so they count only when they stand alone. */
const MIN_SUBSTRING_LENGTH = 12;

/** Five bits a character, so the oldest of `HEAD` characters falls out by itself. */
const roll = (hash: number, code: number): number => ((hash << 5) ^ code) & (SLOTS - 1);

function hashAt(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + HASH_WINDOW; at++) hash = roll(hash, text.charCodeAt(at));
  return hash;
}

const isJoined = (text: string, at: number): boolean => at > 0 && /^\w\w$/.test(text.slice(at - 1, at + 1));

/** Finds many strings in one pass over a text, however many there are. */
export class MultiSearch<T> {
  private readonly heads = new Uint8Array(SLOTS);
  private readonly tails = new Uint8Array(SLOTS);
  private readonly lengths = new Map<number, number[]>();

  /** Strings of fewer than four characters are never found. */
  constructor(private readonly wanted: ReadonlyMap<string, T>) {
    for (const text of wanted.keys()) {
      if (text.length < HASH_WINDOW) continue;
      const head = hashAt(text, 0);
      this.heads[head] = this.tails[hashAt(text, text.length - HASH_WINDOW)] = 1;
      const lengths = getOrCreate(this.lengths, head, () => []);
      if (!lengths.includes(text.length)) lengths.push(text.length);
    }
    for (const lengths of this.lengths.values()) lengths.sort((a, b) => b - a);
  }

  /** Where strings overlap, the one that starts first, and of those the longest. */
  findIn(text: string): [start: number, end: number, found: T][] {
    const places: [number, number, T][] = [];
    if (this.lengths.size === 0) return places;
    for (let at = 0, hash = 0, free = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      const start = at + 1 - HASH_WINDOW;
      if (this.heads[hash] === 0 || start < free) continue;
      for (const length of this.lengths.get(hash)!) {
        const end = start + length;
        const found = this.tails[hashAt(text, end - HASH_WINDOW)] ? this.wanted.get(text.slice(start, end)) : undefined;
        if (found === undefined || end > text.length) continue;
        const isAfterPercent = text[start - 3] === '%';
        if (length < MIN_SUBSTRING_LENGTH && ((isJoined(text, start) && !isAfterPercent) || isJoined(text, end)))
          continue;
        places.push([start, (free = end), found]);
        break;
      }
    }
    return places;
  }
}
