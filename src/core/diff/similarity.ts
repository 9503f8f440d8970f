import { getOrCreate } from '../collections';
import type { IndexPair } from './subsequence';

/** A feature that more items have is too common to suggest a match. */
const MAX_ITEMS_PER_FEATURE = 12;
const MAX_CANDIDATES = 24;

interface Feature {
  itemsInA: Item[];
  countInB: number;
  /** The index of the last item of `b` that had this feature. It avoids one set per item. */
  lastSeenInB: number;
}

interface Item {
  index: number;
  features: Feature[];
}

/** A rare feature, such as an id, weighs more than a common one. */
const weight = ({ itemsInA, countInB }: Feature): number => 1 / Math.max(itemsInA.length, countInB);

/** Weighted Dice coefficient, from 0 to 1. It is rounded so that floating-point error does not break ties. */
function similarityOf(itemInA: Item, indexInB: number, weightInB: number): number {
  let total = weightInB;
  let shared = 0;
  for (const feature of itemInA.features) {
    total += weight(feature);
    if (feature.lastSeenInB === indexInB) shared += weight(feature);
  }
  return Math.round((2000 * shared) / total) / 1000;
}

/** Pairs items by their shared features, the most similar first. The result is sorted by the index in `b`. */
export function pairSimilar(a: readonly number[][], b: readonly number[][], minSimilarity: number): IndexPair[] {
  const byHash = new Map<number, Feature>();
  const featureOf = (hash: number): Feature =>
    getOrCreate(byHash, hash, () => ({ itemsInA: [], countInB: 0, lastSeenInB: -1 }));
  a.forEach((hashes, index) => {
    const item = { index, features: hashes.map(featureOf) };
    for (const { itemsInA } of item.features) itemsInA.push(item);
  });
  const featuresInB = b.map((hashes) => hashes.map(featureOf));
  for (const features of featuresInB) for (const feature of features) feature.countInB++;

  const scored: { i: number; j: number; similarity: number }[] = [];
  featuresInB.forEach((features, j) => {
    for (const feature of features) feature.lastSeenInB = j;
    const rare = features.filter(({ itemsInA }) => itemsInA.length <= MAX_ITEMS_PER_FEATURE);
    const candidates = new Set<Item>();
    for (const { itemsInA } of rare.sort((x, y) => weight(y) - weight(x))) {
      if (candidates.size < MAX_CANDIDATES) for (const item of itemsInA) candidates.add(item);
    }
    const weightInB = features.reduce((sum, feature) => sum + weight(feature), 0);
    for (const item of candidates) {
      const similarity = similarityOf(item, j, weightInB);
      if (similarity >= minSimilarity) scored.push({ i: item.index, j, similarity });
    }
  });

  scored.sort((x, y) => y.similarity - x.similarity || Math.abs(x.i - x.j) - Math.abs(y.i - y.j));
  const [takenA, takenB] = [new Uint8Array(a.length), new Uint8Array(b.length)];
  const pairs: IndexPair[] = [];
  for (const { i, j } of scored) {
    if (takenA[i] || takenB[j]) continue;
    takenA[i] = takenB[j] = 1;
    pairs.push([i, j]);
  }
  return pairs.sort((x, y) => x[1] - y[1]);
}
