import { getOrCreate } from '../../core/collections';
import { diffRuns, diffValues } from '../../core/diff';
import { readValue, type PlainValue } from '../../core/diff/read-value';
import type { Filters } from '../../core/diff/scope';
import type { Diff } from '../../core/diff/entry';
import type { Analysis } from '../../core/rules/analysis';
import type { CachedText } from '../text-cache';

export type DiffInput = Analysis | CachedText;

/** Every question starts with these, so that a new worker can answer any of them. */
export type DiffInputs = [a: DiffInput, b: DiffInput, filters: Filters];

const values = new WeakMap<CachedText, PlainValue>();
/** Keyed by both inputs, so that a diff goes when either does. */
const diffs = new WeakMap<DiffInput, WeakMap<DiffInput, { filters: string; diff: Promise<Diff> }>>();

function valueOf(held: CachedText, name: string): PlainValue {
  return getOrCreate(values, held, () => readValue({ name, text: held.cachedText }));
}

async function compute(...[a, b, filters]: DiffInputs): Promise<Diff> {
  if (!('cachedText' in a)) return diffRuns(a, b as Analysis, filters);
  return diffValues(valueOf(a, 'A'), valueOf(b as CachedText, 'B'), filters);
}

export function diffOf(...inputs: DiffInputs): Promise<Diff> {
  const [a, b] = inputs;
  const filters = JSON.stringify(inputs[2]);
  const known = getOrCreate(diffs, a, () => new WeakMap());
  if (known.get(b)?.filters !== filters) known.set(b, { filters, diff: compute(...inputs) });
  return known.get(b)!.diff;
}
