import { getOrCreate, groupBy } from '../../core/collections';
import type { McpResult } from '../../core/formats/mcp/mcp-events';
import type { Analysis } from '../../core/rules/analysis';
import type { Finding } from '../../core/rules/finding';
import { outcomeOf, type Outcome } from '../../core/rules/outcome';
import type { Answer, Call } from '../../core/run/run';
import { conversationAt, conversationRow, isConversationRow, RUN_ROW } from '../../core/session/row-id';

export { RUN_ROW };

type RowSubject =
  { kind: 'call' | 'builtin'; call: Call } | { kind: 'answer'; answer: Answer } | { kind: 'result'; result: McpResult };

/** One line of the call list, other than the Summary or a conversation. */
export type Row = RowSubject & { name: string; findings: Finding[]; conversation?: number };

/** The rows of one conversation, and its findings that belong to none of them. */
export interface Group {
  rows: number[];
  findings: Finding[];
}

export interface Rows {
  /** Calls come first, so a call's row is its index in the report. */
  rows: Row[];
  /** One for each conversation. Empty if there is only one, because the list is not grouped then. */
  groups: Group[];
  /** The row ids as they are listed: each conversation is followed by its rows. */
  order: Int32Array;
  /** The findings that belong to no row and no group. */
  runFindings: Finding[];
}

const UNPAIRED_RESULT = 'Result with no request';
const cache = new WeakMap<Analysis, Rows>();

function createRows(analysis: Analysis): Row[] {
  const { calls, textCalls, builtinCalls, answers, unpairedResults, conversations, findingsOf } = analysis;
  const owners = new Map(conversations.flatMap((one, index) => one.unpairedResults.map((result) => [result, index])));
  const callRow = (kind: 'call' | 'builtin', call: Call): Row => ({
    kind,
    call,
    name: call.name,
    findings: findingsOf.get(call) ?? [],
    conversation: call.conversation,
  });
  return [
    ...calls.map((call) => callRow('call', call)),
    ...answers.map((answer): Row => {
      const findings = findingsOf.get(answer) ?? [];
      return { kind: 'answer', answer, name: 'Final answer', findings, conversation: answer.conversation };
    }),
    ...builtinCalls.map((call) => callRow('builtin', call)),
    // Links of version 0.1 have the ids of the rows above.
    ...textCalls.map((call) => callRow('call', call)),
    ...unpairedResults.map((result): Row => ({
      kind: 'result',
      result,
      name: UNPAIRED_RESULT,
      findings: [],
      conversation: owners.get(result),
    })),
  ];
}

/** The ids of the rows, with calls that were written as text at their place among the other calls. */
function sortedIds(rows: Row[], { textCalls }: Analysis): number[] {
  const ids = [...rows.keys()];
  const positionOf = (row: Row | undefined): number =>
    row?.kind === 'call' ? (row.call.origin?.index ?? 0) : Number.MAX_SAFE_INTEGER;
  return textCalls.length === 0 ? ids : ids.sort((a, b) => positionOf(rows[a]) - positionOf(rows[b]));
}

export function rowsOf(analysis: Analysis): Rows {
  return getOrCreate(cache, analysis, () => {
    const rows = createRows(analysis);
    const ids = sortedIds(rows, analysis);
    const otherFindings = analysis.findingsOf.get(undefined) ?? [];
    if (analysis.conversations.length < 2)
      return { rows, groups: [], order: new Int32Array(ids), runFindings: otherFindings };

    const rowsBy = groupBy(ids, (id) => rows[id]?.conversation);
    const findingsBy = groupBy(otherFindings, ({ conversation }) => conversation);
    const groups = analysis.conversations.map((_, index): Group => ({
      rows: rowsBy.get(index) ?? [],
      findings: findingsBy.get(index) ?? [],
    }));
    const listed = rowsBy.get(undefined) ?? ([] as number[]);
    groups.forEach((group, index) => {
      listed.push(conversationRow(index));
      for (const id of group.rows) listed.push(id);
    });
    const order = new Int32Array(listed);
    return { rows, groups, order, runFindings: findingsBy.get(undefined) ?? [] };
  });
}

export function findingsIn(analysis: Analysis, id: number): Finding[] {
  const { rows, groups, runFindings } = rowsOf(analysis);
  if (id === RUN_ROW) return runFindings;
  return (isConversationRow(id) ? groups[conversationAt(id)] : rows[id])?.findings ?? [];
}

/** Undefined for a row that is not a call of one of the user's tools. */
export function rowOutcome(row: Row | undefined): Outcome | undefined {
  return row?.kind === 'call' ? outcomeOf(row.call) : undefined;
}

/** 3 for an error, 2 for a failed tool, 1 for a warning, and otherwise 0. */
export function failureRank(analysis: Analysis, id: number): number {
  const row = id >= 0 ? rowsOf(analysis).rows[id] : undefined;
  const severity = (row?.findings ?? findingsIn(analysis, id))[0]?.severity;
  if (severity === 'error') return 3;
  if (row?.kind === 'call' && analysis.failedCalls.has(row.call)) return 2;
  return severity === 'warning' ? 1 : 0;
}
