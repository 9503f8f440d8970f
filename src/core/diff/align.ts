import { mix } from './fingerprint';
import { pairAlike } from './likeness';
import { commonSubsequence, fillGaps, longestChain, pairInTurn, type Pair } from './subsequence';

/** The likeness at which two items are one item, changed, wherever they stand. */
const ALIKE = 0.5;

/** One side of an alignment, as hashes. */
export interface Sequence {
  /** The same for items that are equal. */
  prints: number[];
  /** Settles which of several equal items is the extra one. */
  details?: () => number[];
  /** Only items of one kind are paired. */
  kind(index: number): number;
  traits(index: number): number[];
  /** Whether an item is too common to be followed to another place, as a 0 among numbers is. */
  isCommonplace?(index: number): boolean;
}

/** An item of either list, or of both. */
export interface Slot {
  a?: number;
  b?: number;
  isMoved: boolean;
}

/** The equal items that kept their order. Of chains of one length, the first here is the easiest to read. */
function steadyChain(a: Sequence, b: Sequence): Pair[] {
  const plain = commonSubsequence(a.prints, b.prints);
  if (a.prints.length === b.prints.length) {
    const inPlace = [...a.prints.keys()].filter((i) => a.prints[i] === b.prints[i]);
    if (inPlace.length >= plain.length) return inPlace.map((i) => [i, i]);
  }
  if (!a.details || !b.details || new Set(a.prints).size + new Set(b.prints).size === a.prints.length + b.prints.length)
    return plain;
  const detailed = (prints: number[], details: number[]): number[] => prints.map((print, i) => mix(print, details[i]!));
  const closest = commonSubsequence(detailed(a.prints, a.details()), detailed(b.prints, b.details()));
  const refined = fillGaps(closest, a.prints, b.prints, commonSubsequence);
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

  add(pairs: Pair[]): void {
    for (const { 0: i, 1: j } of pairs) {
      this.partners[j] = i;
      this.isTaken[i] = 1;
    }
  }

  /** Lets `pair` choose among the free items, and gives its choice as positions in `a` and `b`. */
  pairFree(pair: (a: number[], b: number[]) => Pair[], a = this.a, b = this.b): Pair[] {
    const [freeA, freeB] = [a.filter((i) => !this.isTaken[i]), b.filter((j) => this.partners[j] === -1)];
    if (freeA.length === 0 || freeB.length === 0) return [];
    const pairs = pair(freeA, freeB).map(([x, y]): Pair => [freeA[x]!, freeB[y]!]);
    this.add(pairs);
    return pairs.map(([i, j]) => [i - a[0]!, j - b[0]!]);
  }

  /** Like `pairFree`, within each gap of a chain. `pair` must keep the order, so that the result is a chain too. */
  extend(chain: Pair[], pair: (a: number[], b: number[]) => Pair[]): Pair[] {
    return fillGaps(chain, this.a, this.b, (a, b) => this.pairFree(pair, a, b));
  }

  chain(): Pair[] {
    return longestChain(this.b.filter((j) => this.partners[j] !== -1).map((j) => [this.partners[j]!, j]));
  }

  /** In the order of `b`, with each removed item where it was. What is paired outside the chain has moved. */
  slots(chain: Pair[]): Slot[] {
    const slots: Slot[] = [];
    let [i, j] = [0, 0];
    for (const { 0: a, 1: b } of [...chain, [this.a.length, this.b.length] as Pair]) {
      for (; i < a; i++) if (!this.isTaken[i]) slots.push({ a: i, b: undefined, isMoved: false });
      for (; j < b; j++) {
        const isMoved = this.partners[j] !== -1;
        slots.push({ a: isMoved ? this.partners[j] : undefined, b: j, isMoved });
      }
      slots.push({ a: i++, b: j++, isMoved: false });
    }
    slots.pop();
    return slots;
  }
}

/** Lines up two lists, in time close to linear: by equality, then by likeness, then by place. */
export function align(a: Sequence, b: Sequence): Slot[] {
  const pairing = new Pairing([...a.prints.keys()], [...b.prints.keys()]);
  const printsOf = (side: Sequence, items: number[]): number[] => items.map((index) => side.prints[index]!);
  const kindsOf = (side: Sequence, items: number[]): number[] => items.map((index) => side.kind(index));
  const traitsOf = (side: Sequence, items: number[]): number[][] =>
    items.map((index) => {
      const kind = side.kind(index);
      return side.traits(index).map((trait) => mix(kind, trait));
    });
  /** Pairs stretches that hold the same kinds in the same order. */
  const byPlace = (x: number[], y: number[]): Pair[] =>
    x.length === y.length && x.every((i, n) => a.kind(i) === b.kind(y[n]!)) ? x.map((_, n) => [n, n]) : [];

  const steady = steadyChain(a, b);
  pairing.add(steady);
  pairing.extend(steady, (x, y) => (x.length === 1 && a.isCommonplace?.(x[0]!) ? byPlace(x, y) : []));
  pairing.pairFree((x, y) => pairInTurn(printsOf(a, x), printsOf(b, y)));
  pairing.pairFree((x, y) => pairAlike(traitsOf(a, x), traitsOf(b, y), ALIKE));

  let chain = pairing.extend(pairing.chain(), byPlace);
  chain = pairing.extend(chain, (x, y) => longestChain(pairAlike(traitsOf(a, x), traitsOf(b, y), 0)));
  chain = pairing.extend(chain, (x, y) => commonSubsequence(kindsOf(a, x), kindsOf(b, y)));
  return pairing.slots(chain);
}
