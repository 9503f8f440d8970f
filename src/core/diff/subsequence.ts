import { diffArrays } from 'diff';
import { floorIndex } from '../collections';
import { combineHashes } from './hash';

/** An index into each of two lists. */
export type IndexPair = [a: number, b: number];

/** Myers' algorithm is quadratic in the number of edits. Above this number, the lists are first split at anchors. */
const MAX_EXACT_EDITS = 100;
/** Long enough that a window is probably unique, even in a list of zeros and ones. */
const WINDOW_SIZE = 24;

/** The longest chain in `pairs`, which are sorted by `b`. A chain is a list of pairs in which both indexes increase. */
export function longestChain(pairs: readonly IndexPair[]): IndexPair[] {
  // For each length, the chain that ends at the smallest `a`: that `a`, and the index of its last pair.
  const lastA = [-1];
  const lastPair: (number | undefined)[] = [undefined];
  const previous = pairs.map(({ 0: a }, index) => {
    const length = floorIndex(lastA, a - 1);
    lastA[length + 1] = a;
    lastPair[length + 1] = index;
    return lastPair[length];
  });
  const chain: IndexPair[] = [];
  for (let index = lastPair.at(-1); index !== undefined; index = previous[index]) chain.push(pairs[index]!);
  return chain.reverse();
}

/** Pairs the nth occurrence of each value in `a` with its nth occurrence in `b`. The result is sorted by `b`. */
export function pairByOccurrence<T>(a: readonly T[], b: readonly T[]): IndexPair[] {
  const first = new Map<T, number | undefined>();
  const next = new Int32Array(a.length);
  for (let index = a.length - 1; index >= 0; index--) {
    const value = a[index]!;
    next[index] = first.get(value) ?? -1;
    first.set(value, index);
  }
  const pairs: IndexPair[] = [];
  b.forEach((value, index) => {
    const partner = first.get(value) ?? -1;
    if (partner === -1) return;
    pairs.push([partner, index]);
    first.set(value, next[partner]);
  });
  return pairs;
}

/** The index of each value, or undefined if the value occurs more than once. */
export function uniqueIndexes(values: readonly number[]): Map<number, number | undefined> {
  const indexes = new Map<number, number | undefined>();
  values.forEach((value, index) => indexes.set(value, indexes.has(value) ? undefined : index));
  return indexes;
}

function pairUnique(a: readonly number[], b: readonly number[]): IndexPair[] {
  const inA = uniqueIndexes(a);
  const pairs: IndexPair[] = [];
  for (const [value, j] of uniqueIndexes(b)) {
    const i = inA.get(value);
    if (i !== undefined && j !== undefined) pairs.push([i, j]);
  }
  return pairs;
}

function pairWindows(a: readonly number[], b: readonly number[]): IndexPair[] {
  const windows = (values: readonly number[]): number[] =>
    values.slice(0, 1 - WINDOW_SIZE).map((first, start) => {
      let hash = 0;
      for (let at = start; at < start + WINDOW_SIZE; at++) hash = (Math.imul(hash, 0x01000193) + values[at]!) >>> 0;
      return combineHashes(hash, first);
    });
  return pairUnique(windows(a), windows(b));
}

/** Ways to find anchors (pairs at which to split the lists), the most reliable first. */
const ANCHOR_FINDERS = [pairUnique, pairWindows, pairByOccurrence<number>];

function pairExactly(a: number[], b: number[]): IndexPair[] | undefined {
  const changes = diffArrays(a, b, { maxEditLength: MAX_EXACT_EDITS });
  if (!changes) return undefined;
  const pairs: IndexPair[] = [];
  let [i, j] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (added) j += count;
    else if (removed) i += count;
    else for (let left = count; left > 0; left--) pairs.push([i++, j++]);
  }
  return pairs;
}

/** Extends a chain with the pairs that `pairGap` finds in each gap between two of its pairs. */
export function fillGaps<T>(
  chain: readonly IndexPair[],
  a: readonly T[],
  b: readonly T[],
  pairGap: (a: T[], b: T[]) => IndexPair[],
): IndexPair[] {
  const filled: IndexPair[] = [];
  let [i, j] = [0, 0];
  for (let link = 0; link <= chain.length; link++) {
    // No destructuring: it is slow before the JIT compiles this loop.
    const pair = chain[link];
    const endA = pair?.[0] ?? a.length;
    const endB = pair?.[1] ?? b.length;
    if (i < endA && j < endB) {
      for (const [x, y] of pairGap(a.slice(i, endA), b.slice(j, endB))) filled.push([i + x, j + y]);
    }
    if (pair) filled.push(pair);
    i = endA + 1;
    j = endB + 1;
  }
  return filled;
}

/** A common subsequence of both lists. Up to `MAX_EXACT_EDITS` edits it is the longest one. */
export function commonSubsequence(a: readonly number[], b: readonly number[], attempt = 0): IndexPair[] {
  const ends: IndexPair[] = [];
  const shorter = Math.min(a.length, b.length);
  while (ends.length < shorter && a[ends.length] === b[ends.length]) ends.push([ends.length, ends.length]);
  let tail = 0;
  while (ends.length + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  for (; tail > 0; tail--) ends.push([a.length - tail, b.length - tail]);

  return fillGaps(ends, a, b, (left, right) => {
    if (left.length === 1 && right.length === 1) return [];
    const exact = pairExactly(left, right);
    const findAnchors = ANCHOR_FINDERS[attempt];
    if (exact || !findAnchors) return exact ?? [];
    const anchors = longestChain(findAnchors(left, right));
    return fillGaps(anchors, left, right, (x, y) => commonSubsequence(x, y, attempt + 1));
  });
}
