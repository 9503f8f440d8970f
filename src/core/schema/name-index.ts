import { getOrCreate } from '../collections';
import { closestNames, MAX_EDITS, MAX_NAME_LENGTH, normalizeName, toName, type Name } from './nearest-name';

/** For fewer names, comparing with each one is faster than building the index. */
const MIN_INDEXED_NAMES = 50;

function trigramsOf(text: string): string[] {
  const padded = `  ${text}  `;
  return Array.from({ length: text.length + 2 }, (_, at) => padded.slice(at, at + 3));
}

function indexByTrigram(names: readonly Name[]): Map<string, Name[]> {
  const index = new Map<string, Name[]>();
  for (const name of names)
    for (const trigram of new Set(trigramsOf(name.normalized))) getOrCreate(index, trigram, () => []).push(name);
  return index;
}

/** Gives the same answers as `nearestName`, but compares only with the names that have a rare part in common. */
export class NameIndex {
  private readonly names: Name[];
  private byTrigram: Map<string, Name[]> | undefined;

  constructor(names: Iterable<string>) {
    this.names = [...new Set(names)].map(toName);
  }

  nearest(name: string): string | undefined {
    if (name.length > MAX_NAME_LENGTH) return undefined;
    const [first, second] = this.closest(normalizeName(name));
    return second === undefined ? first : undefined;
  }

  private closest(normalized: string): string[] {
    if (this.names.length < MIN_INDEXED_NAMES) return closestNames(normalized, this.names, MAX_EDITS);
    const index = (this.byTrigram ??= indexByTrigram(this.names));
    const rarestFirst = trigramsOf(normalized)
      .map((trigram) => index.get(trigram) ?? [])
      .sort((a, b) => a.length - b.length);
    for (let edits = 0; edits <= MAX_EDITS; edits++) {
      // An edit changes at most three trigrams, and a swap four. So a match has at least one of any larger selection.
      const maxChanged = edits === 1 ? 4 : 3 * edits;
      const candidates = new Set<Name>();
      for (const names of rarestFirst.slice(0, maxChanged + 1)) for (const name of names) candidates.add(name);
      const closest = closestNames(normalized, candidates, edits);
      if (closest.length > 0) return closest;
    }
    return [];
  }
}
