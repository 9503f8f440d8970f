import { combineHashes } from './hash';
import { pairSimilar } from './similarity';
import { commonSubsequence, fillGaps, longestChain, pairByOccurrence, type IndexPair } from './subsequence';

/** Two items that are at least this similar count as one changed item, at any position. */
const MIN_SIMILARITY = 0.5;

/** One of the two lists to align, described by hashes. */
export interface Sequence {
  /** Equal items have equal hashes. */
  hashes: number[];
  /** Hashes that cover more data. They decide which of several equal items was added or removed. */
  detailedHashes?: () => number[];
  /** Only items of the same kind are paired. */
  kind(index: number): number;
  features(index: number): number[];
  /** A repeated scalar, such as 0, is more probably edited than moved. */
  isRepeatedScalar?(index: number): boolean;
}

/** An item's index in each list that contains it. */
export interface AlignedItem {
  a?: number;
  b?: number;
  isMoved: boolean;
}

/** If chains have the same length, prefers unchanged positions, then equal details. Those are easier to read. */
function equalItemsInOrder(a: Sequence, b: Sequence): IndexPair[] {
  const plain = commonSubsequence(a.hashes, b.hashes);
  if (a.hashes.length === b.hashes.length) {
    const inPlace = [...a.hashes.keys()].filter((i) => a.hashes[i] === b.hashes[i]);
    if (inPlace.length >= plain.length) return inPlace.map((i) => [i, i]);
  }
  if (!a.detailedHashes || !b.detailedHashes) return plain;
  if ([a, b].every(({ hashes }) => new Set(hashes).size === hashes.length)) return plain;
  const closest = commonSubsequence(a.detailedHashes(), b.detailedHashes());
  const refined = fillGaps(closest, a.hashes, b.hashes, commonSubsequence);
  return refined.length >= plain.length ? refined : plain;
}

/** Which item of `a` each item of `b` is paired with so far. */
class Pairing {
  private readonly partners: Int32Array;
  private readonly isTaken: Uint8Array;

  constructor(
    private readonly a: number[],
    private readonly b: number[],
  ) {
    this.partners = new Int32Array(b.length).fill(-1);
    this.isTaken = new Uint8Array(a.length);
  }

  add(pairs: IndexPair[]): void {
    for (const { 0: i, 1: j } of pairs) {
      this.partners[j] = i;
      this.isTaken[i] = 1;
    }
  }

  /** Applies `pair` to the unpaired items of a range. Returns the new pairs, relative to the start of the range. */
  pairFree(pair: (a: number[], b: number[]) => IndexPair[], a = this.a, b = this.b): IndexPair[] {
    const [freeA, freeB] = [a.filter((i) => !this.isTaken[i]), b.filter((j) => this.partners[j] === -1)];
    if (freeA.length === 0 || freeB.length === 0) return [];
    const pairs = pair(freeA, freeB).map(([x, y]): IndexPair => [freeA[x]!, freeB[y]!]);
    this.add(pairs);
    return pairs.map(([i, j]) => [i - a[0]!, j - b[0]!]);
  }

  /** Runs `pairFree` in each gap of a chain. `pair` must keep the order, so that the result is also a chain. */
  extend(chain: IndexPair[], pair: (a: number[], b: number[]) => IndexPair[]): IndexPair[] {
    return fillGaps(chain, this.a, this.b, (a, b) => this.pairFree(pair, a, b));
  }

  chain(): IndexPair[] {
    return longestChain(Array.from(this.partners, (i, j): IndexPair => [i, j]).filter((pair) => pair[0] !== -1));
  }

  /** All items in the order of `b`, with removed items at their old position. A pair outside the chain has moved. */
  toItems(chain: IndexPair[]): AlignedItem[] {
    const items: AlignedItem[] = [];
    let [i, j] = [0, 0];
    for (const { 0: a, 1: b } of [...chain, [this.a.length, this.b.length] as IndexPair]) {
      for (; i < a; i++) if (!this.isTaken[i]) items.push({ a: i, b: undefined, isMoved: false });
      for (; j < b; j++) {
        const isMoved = this.partners[j] !== -1;
        items.push({ a: isMoved ? this.partners[j] : undefined, b: j, isMoved });
      }
      items.push({ a: i++, b: j++, isMoved: false });
    }
    items.pop(); // The last pair only marked the end of both lists.
    return items;
  }
}

/** Aligns two lists in nearly linear time: by equality, then by similarity, then by position. */
export function align(a: Sequence, b: Sequence): AlignedItem[] {
  const pairing = new Pairing([...a.hashes.keys()], [...b.hashes.keys()]);
  const hashesOf = (side: Sequence, items: number[]): number[] => items.map((index) => side.hashes[index]!);
  const kindsOf = (side: Sequence, items: number[]): number[] => items.map((index) => side.kind(index));
  const featuresOf = (side: Sequence, items: number[]): number[][] =>
    items.map((index) => {
      const kind = side.kind(index);
      return side.features(index).map((feature) => combineHashes(kind, feature));
    });
  const pairByPosition = (x: number[], y: number[]): IndexPair[] =>
    x.length === y.length && x.every((i, n) => a.kind(i) === b.kind(y[n]!)) ? x.map((_, n) => [n, n]) : [];

  const unchanged = equalItemsInOrder(a, b);
  pairing.add(unchanged);
  pairing.extend(unchanged, (x, y) => (x.length === 1 && a.isRepeatedScalar?.(x[0]!) ? pairByPosition(x, y) : []));
  pairing.pairFree((x, y) => pairByOccurrence(hashesOf(a, x), hashesOf(b, y)));
  pairing.pairFree((x, y) => pairSimilar(featuresOf(a, x), featuresOf(b, y), MIN_SIMILARITY));

  let chain = pairing.extend(pairing.chain(), pairByPosition);
  chain = pairing.extend(chain, (x, y) => longestChain(pairSimilar(featuresOf(a, x), featuresOf(b, y), 0)));
  chain = pairing.extend(chain, (x, y) => commonSubsequence(kindsOf(a, x), kindsOf(b, y)));
  return pairing.toItems(chain);
}
