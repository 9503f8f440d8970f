import { getOrCreate } from '../../core/collections';
import { diffValues } from '../../core/diff';
import { compareRuns, type RunDiffOptions } from '../../core/diff/choose';
import { readValue, type PlainValue } from '../../core/diff/read-value';
import type { Diff } from '../../core/diff/entry';
import type { Analysis } from '../../core/rules/analysis';
import type { CachedText } from '../text-cache';

type DiffInput = Analysis | CachedText;

/** Every request includes these, so that a restarted worker can answer it. */
export type DiffInputs = [a: DiffInput, b: DiffInput, options: RunDiffOptions];

/** The latest diff of each is kept, so that opening a pair does not drop the diff of the whole runs. */
type DiffScope = 'whole' | 'conversations';

const values = new WeakMap<CachedText, PlainValue>();
/** Keyed weakly by both inputs, so that a diff is freed when either input is replaced. */
const diffs = new WeakMap<DiffInput, WeakMap<DiffInput, Map<DiffScope, { optionsKey: string; diff: Promise<Diff> }>>>();

function valueOf(input: CachedText, name: string): PlainValue {
  return getOrCreate(values, input, () => readValue({ name, text: input.cachedText }));
}

async function compute(...[a, b, options]: DiffInputs): Promise<Diff> {
  if (!('cachedText' in a)) return compareRuns(a, b as Analysis, options);
  return diffValues(valueOf(a, 'A'), valueOf(b as CachedText, 'B'), options);
}

export function diffOf(...[a, b, options]: DiffInputs): Promise<Diff> {
  const byB = getOrCreate(diffs, a, () => new WeakMap());
  const byScope = getOrCreate(byB, b, () => new Map());
  const scope: DiffScope = (options.conversationA ?? options.conversationB) === undefined ? 'whole' : 'conversations';
  const optionsKey = JSON.stringify(options);
  let cached = byScope.get(scope);
  if (cached?.optionsKey !== optionsKey) byScope.set(scope, (cached = { optionsKey, diff: compute(a, b, options) }));
  return cached.diff;
}
