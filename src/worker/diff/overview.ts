import type { Diff, DiffEntry } from '../../core/diff/entry';
import { filterHint, unusedFilters } from '../../core/diff/filters';
import type { Filters } from '../../core/diff/scope';
import * as summary from '../../core/diff/summary';
import { LIMITS } from '../../core/limits';

export interface DiffOverview extends summary.DiffTotals, Pick<Diff, 'compares' | 'caveats' | 'rates'> {
  /** Set for two runs of many conversations. */
  pairCount?: number;
  summary: string;
  /** The filters that hide nothing, and advice on writing one. */
  unused: Filters;
  filterHint: string;
  divergence?: string;
  tools: string;
  /** The index of the entry to select first. */
  first: number;
  /** The indexes of all entries except unchanged tools. */
  listed: Uint32Array;
  differing: Uint32Array;
}

export function overviewOf(diff: Diff): DiffOverview {
  const { compares, caveats, entries, pairs, rates } = diff;
  const indexesOf = (test: (entry: DiffEntry) => boolean): Uint32Array =>
    Uint32Array.from(entries.flatMap((entry, index) => (test(entry) ? index : [])));
  const listed = indexesOf(
    ({ kind, status, parts }) => kind !== 'tool' || status !== 'same' || parts[0].delta.hidden > 0,
  );
  const first = summary.firstDivergence(diff);
  return {
    ...summary.diffTotals(diff),
    compares,
    caveats,
    pairCount: pairs?.length,
    rates: rates?.slice(0, LIMITS.summaryRows),
    summary: summary.describeDiff(diff),
    unused: unusedFilters(diff),
    filterHint: filterHint(diff),
    divergence: summary.describeDivergence(diff),
    tools: summary.describeStatuses(entries.filter(({ kind }) => kind === 'tool')),
    first: first === -1 ? (listed[0] ?? 0) : first,
    listed,
    differing: indexesOf(summary.differs),
  };
}
