import { formatJson } from '../../core/json/format';
import type { Payload } from '../../core/json/payload';
import type { Analysis } from '../../core/rules/analysis';
import { CHECK_NAMES, type Check } from '../../core/rules/checks';
import type { Severity } from '../../core/rules/finding';
import { shorten } from '../../core/text';
import { rowsOf, type Row } from './rows';

const PREVIEW_LENGTH = 120;
const FORMATTED_UP_TO = 4000;

export interface RowView {
  kind: Row['kind'];
  name: string;
  preview: string;
  /** The four checks in order. Undefined where one does not apply to this kind of row. */
  states: (Check['state'] | undefined)[];
  maxSeverity?: Severity;
}

interface RowFilter {
  text: string;
  isFailingOnly: boolean;
}

function payloadOf(row: Row): Payload | undefined {
  return row.kind === 'result' ? undefined : row.kind === 'answer' ? row.answer.text : row.call.arguments;
}

function statesOf({ checks, answerChecks }: Analysis, row: Row): RowView['states'] {
  if (row.kind === 'call') return CHECK_NAMES.map((name) => checks.get(row.call)![name].state);
  if (row.kind !== 'answer') return CHECK_NAMES.map(() => undefined);
  const { hasGap, syntaxError } = row.answer.text;
  return [
    hasGap ? 'unchecked' : syntaxError ? 'failed' : 'passed',
    undefined,
    undefined,
    answerChecks.get(row.answer)!.state,
  ];
}

/** The row's value on one line, with `\u` escapes written out where that is cheap. */
function textOf(row: Row): string {
  if (row.kind === 'result') return 'text' in row.outcome ? row.outcome.text : '';
  const { passage, node } = payloadOf(row)!;
  return node && passage.text.length < FORMATTED_UP_TO ? formatJson(passage.text, '') : passage.text;
}

/** Only the rows in view are sent, so the list costs the page the same at any length. */
export function rowViews(analysis: Analysis, indexes: number[]): Map<number, RowView> {
  const { rows } = rowsOf(analysis);
  const views = new Map<number, RowView>();
  for (const index of indexes) {
    const row = rows[index];
    if (!row) continue;
    const preview = shorten(textOf(row), PREVIEW_LENGTH);
    views.set(index, {
      kind: row.kind,
      name: row.name,
      preview,
      states: statesOf(analysis, row),
      maxSeverity: row.findings[0]?.severity,
    });
  }
  return views;
}

export function isFailing({ findings: [gravest] }: Row): boolean {
  return gravest !== undefined && gravest.severity !== 'note';
}

/** The rows whose name, id, arguments or findings hold the text. */
export function filterRows(analysis: Analysis, { text, isFailingOnly }: RowFilter): Uint32Array {
  const needle = text.trim().toLowerCase();
  const holds = (haystack = ''): boolean => haystack.toLowerCase().includes(needle);
  const matches = (row: Row): boolean =>
    holds(row.name) ||
    ('call' in row && holds(row.call.id)) ||
    holds(textOf(row)) ||
    row.findings.some(({ message, rule }) => holds(message) || holds(rule));
  const { rows } = rowsOf(analysis);
  return Uint32Array.from(rows.keys()).filter((i) => (!isFailingOnly || isFailing(rows[i]!)) && matches(rows[i]!));
}
