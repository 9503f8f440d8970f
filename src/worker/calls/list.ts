import { formatJson } from '../../core/json/format';
import type { Analysis } from '../../core/rules/analysis';
import { CHECK_NAMES } from '../../core/rules/checks';
import type { Severity } from '../../core/rules/finding';
import type { Outcome } from '../../core/rules/outcome';
import { shorten } from '../../core/text';
import { rejectionShownFor, type CheckName, type CheckState } from './checks';
import { viewConversation, type ConversationView } from './conversation';
import { conversationAt, isConversationRow } from '../../core/session/row-id';
import { rowOutcome, rowsOf, type Row } from './rows';

const PREVIEW_LENGTH = 240;
const MAX_FORMATTED_LENGTH = 4000;

export interface RowView {
  kind: Row['kind'] | 'text';
  name: string;
  preview: string;
  /** A check that does not apply to this kind of row is missing. */
  states: Partial<Record<CheckName, CheckState>>;
  outcome?: Outcome;
  maxSeverity?: Severity;
}

function statesOf(analysis: Analysis, row: Row): RowView['states'] {
  const { checks, answerChecks } = analysis;
  if ('call' in row) {
    const states = Object.fromEntries(CHECK_NAMES.map((name) => [name, checks.get(row.call)?.[name].state]));
    return rejectionShownFor(analysis, row.call) ? { ...states, outputSchema: 'rejected' } : states;
  }
  if (row.kind !== 'answer') return {};
  const { hasGap, syntaxError } = row.answer.text;
  const parsed = syntaxError ? 'failed' : 'passed';
  return { json: hasGap ? 'unchecked' : parsed, outputSchema: answerChecks.get(row.answer)?.state };
}

/** The row's value on one line, with `\u` escapes decoded if it is short. */
export function textOf(row: Row): string {
  if (row.kind === 'result') return 'text' in row.result ? row.result.text : '';
  const { passage, node } = row.kind === 'answer' ? row.answer.text : row.call.arguments;
  return node && passage.text.length < MAX_FORMATTED_LENGTH ? formatJson(passage.text, '') : passage.text;
}

function viewRow(analysis: Analysis, row: Row): RowView {
  return {
    kind: 'call' in row && row.call.isText ? 'text' : row.kind,
    name: row.name,
    preview: shorten(textOf(row), PREVIEW_LENGTH),
    states: statesOf(analysis, row),
    outcome: rowOutcome(row),
    maxSeverity: row.findings[0]?.severity,
  };
}

/** Only the visible rows are sent, so a long list does not slow the page down. */
export function rowViews(analysis: Analysis, ids: number[]): Map<number, RowView | ConversationView> {
  const { rows } = rowsOf(analysis);
  const views = new Map<number, RowView | ConversationView>();
  for (const id of ids) {
    const row = rows[id];
    const view = isConversationRow(id) ? viewConversation(analysis, conversationAt(id)) : row && viewRow(analysis, row);
    if (view) views.set(id, view);
  }
  return views;
}
