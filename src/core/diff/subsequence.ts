import { diffArrays } from 'diff';
import { mix } from './fingerprint';

/** An index into each of two lists. */
export type Pair = [a: number, b: number];

/** Myers' algorithm is exact, and quadratic in the number of edits, so it gets no more than these. */
const MOST_EDITS = 100;
/** Long enough that a window of noughts and ones is likely to occur only once. */
const WINDOW = 24;

/** The longest chain of pairs that ascends in `a`, from pairs that ascend in `b`. */
export function longestChain(pairs: readonly Pair[]): Pair[] {
  const tails: number[] = [];
  const previous = new Int32Array(pairs.length);
  pairs.forEach(({ 0: a }, index) => {
    let low = 0;
    for (let high = tails.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (pairs[tails[middle]!]![0] < a) low = middle + 1;
      else high = middle;
    }
    previous[index] = low > 0 ? tails[low - 1]! : -1;
    tails[low] = index;
  });
  const chain: Pair[] = [];
  for (let index = tails.at(-1) ?? -1; index !== -1; index = previous[index]!) chain.push(pairs[index]!);
  return chain.reverse();
}

/** The first of each value in `a` with the first in `b`, the second with the second, and so on. Ascends in `b`. */
export function pairInTurn<T>(a: readonly T[], b: readonly T[]): Pair[] {
  const first = new Map<T, number>();
  const next = new Int32Array(a.length);
  for (let index = a.length - 1; index >= 0; index--) {
    next[index] = first.get(a[index]!) ?? -1;
    first.set(a[index]!, index);
  }
  const pairs: Pair[] = [];
  b.forEach((value, index) => {
    const partner = first.get(value) ?? -1;
    if (partner === -1) return;
    pairs.push([partner, index]);
    first.set(value, next[partner]!);
  });
  return pairs;
}

function pairUnique(a: readonly number[], b: readonly number[]): Pair[] {
  const [inA, inB] = [a, b].map((values) => {
    const places = new Map<number, number>();
    values.forEach((value, index) => places.set(value, places.has(value) ? -1 : index));
    return places;
  }) as [Map<number, number>, Map<number, number>];
  const pairs: Pair[] = [];
  for (const [value, index] of inB) if (index >= 0 && (inA.get(value) ?? -1) >= 0) pairs.push([inA.get(value)!, index]);
  return pairs;
}

function pairWindows(a: readonly number[], b: readonly number[]): Pair[] {
  const windows = (values: readonly number[]): number[] =>
    values.slice(WINDOW - 1).map((_, start) => {
      let hash = 0;
      for (let at = start; at < start + WINDOW; at++) hash = (Math.imul(hash, 0x01000193) + values[at]!) >>> 0;
      return mix(hash, values[start]!);
    });
  return pairUnique(windows(a), windows(b));
}

/** Ways to find landmarks in lists that differ too much for Myers, the surest first. */
const LANDMARKS = [pairUnique, pairWindows, pairInTurn<number>];

function pairExactly(a: number[], b: number[]): Pair[] | undefined {
  const changes = diffArrays(a, b, { maxEditLength: MOST_EDITS });
  if (!changes) return undefined;
  const pairs: Pair[] = [];
  let [i, j] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (added) j += count;
    else if (removed) i += count;
    else for (let left = count; left > 0; left--) pairs.push([i++, j++]);
  }
  return pairs;
}

/** Adds to a chain what `pairGap` finds in each stretch of both lists between two of its pairs. */
export function fillGaps<T>(
  chain: readonly Pair[],
  a: readonly T[],
  b: readonly T[],
  pairGap: (a: T[], b: T[]) => Pair[],
): Pair[] {
  const filled: Pair[] = [];
  let [i, j] = [0, 0];
  for (let link = 0; link <= chain.length; link++) {
    // This runs for every item several times, mostly before it is compiled, and destructuring is slow until then.
    const endA = chain[link]?.[0] ?? a.length;
    const endB = chain[link]?.[1] ?? b.length;
    if (i < endA && j < endB) {
      for (const [x, y] of pairGap(a.slice(i, endA), b.slice(j, endB))) filled.push([i + x, j + y]);
    }
    if (link < chain.length) filled.push(chain[link]!);
    i = endA + 1;
    j = endB + 1;
  }
  return filled;
}

/** Equal values that stand in the same order in both lists: all of them after few edits, and most after many. */
export function commonSubsequence(a: readonly number[], b: readonly number[], attempt = 0): Pair[] {
  const ends: Pair[] = [];
  const shorter = Math.min(a.length, b.length);
  while (ends.length < shorter && a[ends.length] === b[ends.length]) ends.push([ends.length, ends.length]);
  let tail = 0;
  while (ends.length + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  for (; tail > 0; tail--) ends.push([a.length - tail, b.length - tail]);

  return fillGaps(ends, a, b, (left, right) => {
    if (left.length === 1 && right.length === 1) return [];
    const exact = pairExactly(left, right);
    const findLandmarks = LANDMARKS[attempt];
    if (exact || !findLandmarks) return exact ?? [];
    const landmarks = longestChain(findLandmarks(left, right));
    return fillGaps(landmarks, left, right, (x, y) => commonSubsequence(x, y, attempt + 1));
  });
}
