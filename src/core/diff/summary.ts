import { formatJson } from '../json/format';
import type { JsonNode } from '../json/node';
import { count, shorten } from '../text';
import { tally, type Diff, type Status, type Subject } from './subject';

const DIFFERENT: Status[] = ['changed', 'moved', 'added', 'removed'];

export const TREND_WORDS = { fixed: 'fixed', 'newly-failing': 'newly fails' };

export function differs({ status, trend }: Subject): boolean {
  return status !== 'same' || trend !== undefined;
}

/** Where the runs parted: the first call that differs, or else the first of anything. -1 when nothing does. */
export function firstDivergence({ subjects }: Diff): number {
  const call = subjects.findIndex((subject) => subject.kind === 'call' && differs(subject));
  return call === -1 ? subjects.findIndex(differs) : call;
}

export interface DiffTotals {
  /** Subjects that differ; for two values, single differences. */
  changes: number;
  hidden: number;
}

export function diffTotals({ compares, subjects }: Diff): DiffTotals {
  return {
    changes: compares === 'values' ? tally(subjects[0]!.parts, 'changes') : subjects.filter(differs).length,
    hidden: subjects.reduce((sum, { parts }) => sum + tally(parts, 'hidden'), 0),
  };
}

/** "2 changed, 1 added, 11 same". */
export function describeStatuses(subjects: readonly Subject[]): string {
  return [...DIFFERENT, 'same']
    .map((word) => ({ word, amount: subjects.filter(({ status }) => status === word).length }))
    .flatMap(({ word, amount }) => (amount > 0 ? count(amount, word, word) : []))
    .join(', ');
}

/** "Calls: 2 changed, 11 same · 1 fixed · 1 other difference". */
export function describeDiff(diff: Diff): string {
  const { changes } = diffTotals(diff);
  if (changes === 0) return 'No differences';
  if (diff.compares === 'values') return count(changes, 'difference');
  const calls = diff.subjects.filter(({ kind }) => kind === 'call');
  const having = (wanted: Subject['trend']): number => calls.filter(({ trend }) => trend === wanted).length;
  const [fixed, failing, others] = [having('fixed'), having('newly-failing'), changes - calls.filter(differs).length];
  return [
    calls.length > 0 && `Calls: ${describeStatuses(calls)}`,
    fixed > 0 && count(fixed, 'fixed', 'fixed'),
    failing > 0 && count(failing, 'newly fails', 'newly fail'),
    others > 0 && count(others, calls.length > 0 ? 'other difference' : 'difference'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** "The runs part at call 8, list_depots." Undefined when their calls do not differ. */
export function describeDivergence(diff: Diff): string | undefined {
  const subject = diff.subjects[firstDivergence(diff)];
  if (subject?.kind !== 'call') return undefined;
  const { a, b, name } = subject;
  const side = a === b ? '' : b === undefined ? ' of A' : ' of B';
  return `The runs part at call ${(b ?? a)! + 1}${side}, ${shorten(name)}.`;
}

/** Why a call is fixed or newly fails, or why a tool's change breaks. */
export function reasonsOf({ trend, failure, impact }: Subject): string[] {
  return failure ? [`In ${trend === 'fixed' ? 'A' : 'B'}: ${failure}`] : (impact?.reasons ?? []);
}

/** A value as it was written, on one line. */
export function preview(node: JsonNode, length: number): string {
  const { text } = node;
  if (text.length <= 40 * length) return shorten(formatJson(text, ''), length);
  return shorten(text.slice(0, 40 * length).replace(/\s*\n\s*/g, ''), length);
}
