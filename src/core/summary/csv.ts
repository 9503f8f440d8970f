import type { SummaryReport } from './report';
import { describeFault, summaryTables, type Cell } from './tables';

const HEADER = 'table,name,detail,count,of,rate';

/** A spreadsheet runs such a cell as a formula, even if it is quoted. In some locales a semicolon starts a cell too. */
const FORMULA_START = /(?:^|;)(?=\s*[=+\-@＝＋－＠])/g;

/** Tabs and line breaks become spaces, because they start a new cell when the text is pasted into a spreadsheet. */
function textCell(text: string): string {
  return `"${text
    .replace(/\p{Cc}+/gu, ' ')
    .replace(FORMULA_START, "$&'")
    .replaceAll('"', '""')}"`;
}

function line(table: string, name: string, detail: string, { count, of }: Cell): string {
  const rate = of ? Number((count / of).toFixed(6)) : '';
  return [...[table, name, detail].map(textCell), count, of ?? '', rate].join(',');
}

/** Every number of the summary, one on each line, so that all lines have the same columns. */
export function summaryAsCsv(report: SummaryReport): string {
  const lines = [HEADER];
  for (const { id, title, columns, rows } of summaryTables(report, { rows: Infinity, causeColumns: Infinity }))
    for (const { names, cells } of rows) {
      const [name = '', cause] = names;
      cells.forEach((cell, index) =>
        lines.push(line(title, name, cause ?? (id === 'totals' ? '' : (columns[index] ?? '')), cell)),
      );
    }
  for (const fault of report.faults) {
    lines.push(line('Faults', describeFault(fault), fault.severity, fault));
    for (const { value, count } of fault.values)
      lines.push(line('Values', describeFault(fault), value, { count, of: fault.count }));
  }
  return `${lines.join('\r\n')}\r\n`;
}
