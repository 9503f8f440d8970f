import { getOrCreate } from '../../core/collections';
import type { McpResult } from '../../core/formats/events';
import type { Analysis } from '../../core/rules/analysis';
import type { Finding } from '../../core/rules/finding';
import { checkedCalls, type Answer, type Call } from '../../core/run/run';

/** One line of the call list. Calls come first, so a call's row is its index in the report. */
export type Row = { name: string; findings: Finding[] } & (
  { kind: 'call' | 'builtin'; call: Call } | { kind: 'answer'; answer: Answer } | { kind: 'result'; result: McpResult }
);

/** The row index of the run itself, for findings that belong to no call. */
export const RUN_ROW = -1;

export interface Rows {
  rows: Row[];
  /** The findings that belong to no row. */
  runFindings: Finding[];
}

const UNPAIRED_RESULT = 'Result with no request';
const cache = new WeakMap<Analysis, Rows>();

export function rowsOf(analysis: Analysis): Rows {
  return getOrCreate(cache, analysis, () => {
    const { builtinCalls, answers, unpairedResults, findingsOf } = analysis;
    const findingsOn = (owner?: Call | Answer): Finding[] => findingsOf.get(owner) ?? [];
    const rows = [
      ...checkedCalls(analysis).map((call): Row => ({
        kind: 'call',
        call,
        name: call.name,
        findings: findingsOn(call),
      })),
      ...answers.map((answer): Row => ({ kind: 'answer', answer, name: 'Final answer', findings: findingsOn(answer) })),
      ...builtinCalls.map((call): Row => ({ kind: 'builtin', call, name: call.name, findings: findingsOn(call) })),
      ...unpairedResults.map((result): Row => ({ kind: 'result', result, name: UNPAIRED_RESULT, findings: [] })),
    ];
    return { rows, runFindings: findingsOn() };
  });
}

export function findingsIn(analysis: Analysis, row: number): Finding[] {
  const { rows, runFindings } = rowsOf(analysis);
  return row === RUN_ROW ? runFindings : (rows[row]?.findings ?? []);
}
