import { getOrCreate } from '../../core/collections';
import { diffRuns, diffValues } from '../../core/diff';
import { readValue, type PlainValue } from '../../core/diff/read-value';
import type { Filters } from '../../core/diff/scope';
import type { Diff } from '../../core/diff/entry';
import type { Analysis } from '../../core/rules/analysis';
import type { CachedText } from '../text-cache';

type DiffInput = Analysis | CachedText;

/** Every request includes these, so that a restarted worker can answer it. */
export type DiffInputs = [a: DiffInput, b: DiffInput, filters: Filters];

const values = new WeakMap<CachedText, PlainValue>();
/** Keyed weakly by both inputs, so that a diff is freed when either input is replaced. */
const diffs = new WeakMap<DiffInput, WeakMap<DiffInput, { filtersKey: string; diff: Promise<Diff> }>>();

function valueOf(input: CachedText, name: string): PlainValue {
  return getOrCreate(values, input, () => readValue({ name, text: input.cachedText }));
}

async function compute(...[a, b, filters]: DiffInputs): Promise<Diff> {
  if (!('cachedText' in a)) return diffRuns(a, b as Analysis, filters);
  return diffValues(valueOf(a, 'A'), valueOf(b as CachedText, 'B'), filters);
}

export function diffOf(...[a, b, filters]: DiffInputs): Promise<Diff> {
  const byB = getOrCreate(diffs, a, () => new WeakMap());
  const filtersKey = JSON.stringify(filters);
  let cached = byB.get(b);
  if (cached?.filtersKey !== filtersKey) byB.set(b, (cached = { filtersKey, diff: compute(a, b, filters) }));
  return cached.diff;
}
