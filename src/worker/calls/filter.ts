import type { Analysis } from '../../core/rules/analysis';
import { isFailing, textOf } from './list';
import { rowsOf, type Row } from './rows';

/** A part of a run: these calls, and everything in these conversations. */
export interface Subset {
  /** Indexes into `Run.calls`. */
  calls?: readonly number[];
  /** Indexes into `Run.conversations`. */
  conversations?: readonly number[];
}

export interface RowFilter {
  text: string;
  isFailingOnly: boolean;
  subset?: Subset;
}

/** The rows whose name, id, arguments or findings contain the text. */
export function filterRows(analysis: Analysis, { text, isFailingOnly, subset }: RowFilter): Uint32Array {
  const needle = text.trim().toLowerCase();
  const contains = (haystack = ''): boolean => haystack.toLowerCase().includes(needle);
  const matches = (row: Row): boolean =>
    contains(row.name) ||
    ('call' in row && contains(row.call.id)) ||
    contains(textOf(row)) ||
    row.findings.some(({ message, rule }) => contains(message) || contains(rule));
  const [calls, conversations] = [new Set(subset?.calls), new Set(subset?.conversations)];
  const indexes: number[] = [];
  rowsOf(analysis).rows.forEach((row, index) => {
    if (subset && !calls.has(index) && !('call' in row && conversations.has(row.call.conversation))) return;
    if ((!isFailingOnly || isFailing(row)) && matches(row)) indexes.push(index);
  });
  return Uint32Array.from(indexes);
}
