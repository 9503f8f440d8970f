import { getOrCreate } from '../collections';
import type { Pair } from './subsequence';

/** A trait that more items have than this does not help to find an item's partner. */
const RARE = 12;
const MOST_CANDIDATES = 24;

interface Holders {
  inA: number[];
  inB: number;
  /** The last item of `b` that was seen to have the trait. */
  seenIn: number;
}

/**
 * Pairs items by the traits that they share, the most alike first, where likeness (0 to 1) is at least `least`.
 * A rare trait, such as an id, weighs more than a common one. The pairs ascend in `b`.
 */
export function pairAlike(a: readonly number[][], b: readonly number[][], least: number): Pair[] {
  const index = new Map<number, Holders>();
  const holdersOf = (trait: number): Holders => getOrCreate(index, trait, () => ({ inA: [], inB: 0, seenIn: -1 }));
  const [left, right] = [a.map((traits) => traits.map(holdersOf)), b.map((traits) => traits.map(holdersOf))];
  left.forEach((traits, i) => traits.forEach(({ inA }) => inA.push(i)));
  for (const traits of right) for (const holders of traits) holders.inB++;
  const weight = ({ inA, inB }: Holders): number => 1 / Math.max(inA.length, inB);
  const total = (traits: Holders[]): number => traits.reduce((sum, holders) => sum + weight(holders), 0);
  const totals = left.map(total);

  const scored: { i: number; j: number; likeness: number }[] = [];
  right.forEach((traits, j) => {
    const candidates = new Set<number>();
    for (const holders of traits) holders.seenIn = j;
    for (const { inA } of traits.filter((one) => one.inA.length <= RARE).sort((x, y) => weight(y) - weight(x))) {
      if (candidates.size < MOST_CANDIDATES) for (const i of inA) candidates.add(i);
    }
    const own = total(traits);
    for (const i of candidates) {
      const shared = left[i]!.reduce((sum, holders) => (holders.seenIn === j ? sum + weight(holders) : sum), 0);
      // Rounded, so that the order of the additions breaks no tie.
      const likeness = Math.round((2000 * shared) / (own + totals[i]!)) / 1000;
      if (likeness >= least) scored.push({ i, j, likeness });
    }
  });

  scored.sort((x, y) => y.likeness - x.likeness || Math.abs(x.i - x.j) - Math.abs(y.i - y.j));
  const [takenA, takenB] = [new Uint8Array(a.length), new Uint8Array(b.length)];
  const pairs: Pair[] = [];
  for (const { i, j } of scored) {
    if (takenA[i] || takenB[j]) continue;
    takenA[i] = takenB[j] = 1;
    pairs.push([i, j]);
  }
  return pairs.sort((x, y) => x[1] - y[1]);
}
