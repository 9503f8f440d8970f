import { formatCell, type Table } from '../core/summary/tables';
import { count, shorten } from '../core/text';
import { colorize, printable } from './terminal';

/** Pads each column to one width. The first `textColumns` are aligned left, and the numbers after them right. */
export function alignColumns(rows: string[][], textColumns: number): string[] {
  const texts = rows.map((row) => row.map((text) => printable(shorten(text))));
  const widths = (texts[0] ?? []).map((_, column) => Math.max(...texts.map((row) => row[column]?.length ?? 0)));
  const pad = (text: string, column: number): string =>
    column < textColumns ? text.padEnd(widths[column] ?? 0) : text.padStart(widths[column] ?? 0);
  return texts.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

export function formatTable({ id, title, headings, columns, rows, hiddenRows }: Table): string[] {
  const body = rows.map(({ names, cells }) => [...names, ...cells.map(formatCell)]);
  const [head = '', ...lines] = alignColumns([[...headings, ...columns], ...body], headings.length);
  return [
    colorize('bold', printable(title)),
    ...(id === 'totals' ? [] : [colorize('dim', head)]),
    ...lines,
    ...(hiddenRows > 0 ? [`  and ${count(hiddenRows, 'more row')}`] : []),
  ];
}
