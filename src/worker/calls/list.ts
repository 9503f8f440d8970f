import { formatJson } from '../../core/json/format';
import type { Analysis } from '../../core/rules/analysis';
import { CHECK_NAMES, type Check } from '../../core/rules/checks';
import type { Severity } from '../../core/rules/finding';
import { shorten } from '../../core/text';
import { rowsOf, type Row } from './rows';

const PREVIEW_LENGTH = 120;
const MAX_FORMATTED_LENGTH = 4000;

export interface RowView {
  kind: Row['kind'];
  name: string;
  preview: string;
  /** The four checks in order. Undefined where one does not apply to this kind of row. */
  states: (Check['state'] | undefined)[];
  maxSeverity?: Severity;
}

function statesOf({ checks, answerChecks }: Analysis, row: Row): RowView['states'] {
  if (row.kind === 'call') return CHECK_NAMES.map((name) => checks.get(row.call)?.[name].state);
  if (row.kind !== 'answer') return CHECK_NAMES.map(() => undefined);
  const { hasGap, syntaxError } = row.answer.text;
  const parsed = syntaxError ? 'failed' : 'passed';
  return [hasGap ? 'unchecked' : parsed, undefined, undefined, answerChecks.get(row.answer)?.state];
}

/** The row's value on one line, with `\u` escapes decoded if it is short. */
export function textOf(row: Row): string {
  if (row.kind === 'result') return 'text' in row.result ? row.result.text : '';
  const { passage, node } = row.kind === 'answer' ? row.answer.text : row.call.arguments;
  return node && passage.text.length < MAX_FORMATTED_LENGTH ? formatJson(passage.text, '') : passage.text;
}

/** Only the visible rows are sent, so a long list does not slow the page down. */
export function rowViews(analysis: Analysis, indexes: number[]): Map<number, RowView> {
  const { rows } = rowsOf(analysis);
  const views = new Map<number, RowView>();
  for (const index of indexes) {
    const row = rows[index];
    if (!row) continue;
    const { kind, name, findings } = row;
    const preview = shorten(textOf(row), PREVIEW_LENGTH);
    views.set(index, { kind, name, preview, states: statesOf(analysis, row), maxSeverity: findings[0]?.severity });
  }
  return views;
}

export function isFailing({ findings: [mostSevere] }: Row): boolean {
  return mostSevere !== undefined && mostSevere.severity !== 'note';
}
