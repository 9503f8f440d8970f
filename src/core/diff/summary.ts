import { formatJson } from '../json/format';
import type { JsonNode } from '../json/node';
import { count, shorten } from '../text';
import { countInParts, type ComparedPair, type Diff, type DiffEntry } from './entry';

const STATUSES = ['changed', 'moved', 'added', 'removed', 'same'] as const;

export const TREND_LABELS = { fixed: 'fixed', 'newly-failing': 'newly fails' };

/** An entry, or a pair of conversations. */
type Compared = Pick<DiffEntry, 'status' | 'trend'>;

export function differs({ status, trend }: Compared): boolean {
  return status !== 'same' || trend !== undefined;
}

/** The index of the first call that differs, or else of the first entry that differs, or else -1. */
export function firstDivergence({ entries }: Diff): number {
  const call = entries.findIndex((entry) => entry.kind === 'call' && differs(entry));
  return call === -1 ? entries.findIndex(differs) : call;
}

export interface DiffTotals {
  /** For runs, the number of entries that differ. For two values, the number of single differences. */
  changes: number;
  hidden: number;
}

export function diffTotals({ compares, entries, hiddenEntries = [], pairs = [] }: Diff): DiffTotals {
  const sum = (field: keyof DiffTotals): number =>
    entries.reduce((total, { parts }) => total + countInParts(parts, field), 0);
  // A conversation can newly fail for a reason that no entry shows, such as a missing result.
  const silentPairs = pairs.filter((pair) => differs(pair) && !pair.entries.some(differs));
  return {
    changes: compares === 'values' ? sum('changes') : entries.filter(differs).length + silentPairs.length,
    hidden: hiddenEntries.reduce(
      (total, entry) => total + Math.max(countInParts(entry.parts, 'hidden'), Number(differs(entry))),
      sum('hidden'),
    ),
  };
}

/** "2 changed, 1 added, 11 same". */
export function describeStatuses(entries: readonly Compared[]): string {
  return STATUSES.map((word) => ({ word, amount: entries.filter(({ status }) => status === word).length }))
    .flatMap(({ word, amount }) => (amount > 0 ? count(amount, word, word) : []))
    .join(', ');
}

/** "Calls: 2 changed, 11 same · 1 fixed · 1 other difference". */
export function describeDiff(diff: Diff): string {
  const { changes, hidden } = diffTotals(diff);
  if (changes === 0 && hidden > 0) return `No differences · ${count(hidden, 'hidden', 'hidden')}`;
  if (changes === 0) return diff.leftOut ? `No differences, apart from ${diff.leftOut}` : 'No differences';
  if (diff.compares === 'values') return count(changes, 'difference');
  const { entries, pairs } = diff;
  const listed: Compared[] = pairs ?? entries.filter(({ kind }) => kind === 'call');
  const countTrend = (wanted: DiffEntry['trend']): number => listed.filter(({ trend }) => trend === wanted).length;
  const [fixed, failing] = [countTrend('fixed'), countTrend('newly-failing')];
  const others = entries.filter(
    (entry) => differs(entry) && (pairs ? entry.kind === 'tool' : entry.kind !== 'call'),
  ).length;
  return [
    listed.length > 0 && `${pairs ? 'Conversations' : 'Calls'}: ${describeStatuses(listed)}`,
    fixed > 0 && count(fixed, 'fixed', 'fixed'),
    failing > 0 && count(failing, 'newly fails', 'newly fail'),
    others > 0 && count(others, listed.length > 0 ? 'other difference' : 'difference'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** "The calls first differ at call 8, list_depots." Undefined if no call differs. */
export function describeDivergence(diff: Diff): string | undefined {
  const entry = diff.entries[firstDivergence(diff)];
  if (entry?.kind !== 'call') return undefined;
  const { a, b, name } = entry;
  const run = b === undefined ? 'A' : 'B';
  return `The calls first differ at call ${(b ?? a)! + 1}${a === b ? '' : ` of ${run}`}, ${shorten(name)}.`;
}

/** Why a call is fixed or newly fails, or why a change to a tool is breaking. */
export function explainEntry({ trend, failure, impact }: DiffEntry): string[] {
  if (!failure) return impact?.reasons ?? [];
  return [`In ${trend === 'fixed' ? 'A' : 'B'}: ${failure}`];
}

/** "case-7", or "old.jsonl:3 → new.jsonl:5" if the labels differ. */
export function pairLabel({ labelA, labelB }: ComparedPair): string {
  return [...new Set([labelA, labelB])].filter((label) => label !== undefined).join(' → ');
}

/** A value as it was written, on one line. */
export function previewValue(node: JsonNode, length: number): string {
  const { text } = node;
  // Only the start is shown, so a long value is not worth formatting.
  if (text.length <= 40 * length) return shorten(formatJson(text, ''), length);
  return shorten(text.slice(0, 40 * length).replace(/\s*\n\s*/g, ''), length);
}
