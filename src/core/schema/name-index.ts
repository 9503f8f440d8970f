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

/** The fewest edits that change all of these trigrams. One edit changes at most `width` consecutive ones. */
function editsToChange(positions: readonly number[], width: number): number {
  let [edits, end] = [0, 0];
  for (const position of positions.toSorted((a, b) => a - b))
    if (position >= end) [edits, end] = [edits + 1, position + width];
  return edits;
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
      .map((trigram, position) => ({ position, names: index.get(trigram) ?? [] }))
      .sort((a, b) => a.names.length - b.names.length);
    for (let edits = 0; edits <= MAX_EDITS; edits++) {
      // A swap of two letters counts as one edit, if it is the only one.
      const width = edits === 1 ? 4 : 3;
      const [candidates, positions] = [new Set<Name>(), [] as number[]];
      // When the edits cannot change all of the trigrams so far, every match has one of them.
      for (const { position, names } of rarestFirst) {
        for (const name of names) candidates.add(name);
        positions.push(position);
        if (editsToChange(positions, width) > edits) break;
      }
      const closest = closestNames(normalized, candidates, edits);
      if (closest.length > 0) return closest;
    }
    return [];
  }
}
