import { LIMITS } from '../limits';
import { inlineCode } from '../markdown';
import { count, formatNumber, shorten } from '../text';
import type { ReportedFault, SummaryReport } from './report';
import { formatCell, summaryTables, topValues, type Table } from './tables';

const MAX_TEXT_LENGTH = 200;
const CAUSE_COLUMNS = 6;

/** A table needs `|` escaped even in a code span. */
function code(text: string): string {
  return text.trim() === '' ? '' : inlineCode(shorten(text, MAX_TEXT_LENGTH)).replace(/(\\*)\|/g, '$1$1\\|');
}

function section(title: string, headings: string[], columns: string[], rows: string[][], hiddenRows: number): string {
  const alignments = [...headings.map(() => '---'), ...columns.map(() => '---:')];
  const lines = [[...headings, ...columns], alignments, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  return `### ${title}\n\n${lines.join('\n')}${hiddenRows > 0 ? `\n\nAnd ${count(hiddenRows, 'more row')}.` : ''}`;
}

function tableSection({ id, title, headings, columns, rows, hiddenRows }: Table): string {
  const texts = rows.map(({ names, cells }) => [
    ...(id === 'totals' ? names : names.map(code)),
    ...cells.map(formatCell),
  ]);
  // The heading of the groups is the name of a field in the input.
  if (id === 'groups') return section('Groups', headings.map(code), columns, texts, hiddenRows);
  return section(title, headings, columns, texts, hiddenRows);
}

function faultRow(fault: ReportedFault): string[] {
  const { values, rest = [] } = topValues(fault, LIMITS.listedFaultValues);
  const sent = values.map(({ value, count: times }) => `${formatNumber(times)}× ${code(value)}`).concat(rest);
  const { severity, tool = '', pointer = '', cause } = fault;
  return [severity, code(tool), code(pointer), code(cause), sent.join(', '), formatNumber(fault.count)];
}

/** The summary as GitHub-flavoured tables. Text from the input is always in a code span. */
export function summaryAsMarkdown(report: SummaryReport): string {
  const sections = summaryTables(report, { rows: LIMITS.summaryRows, causeColumns: CAUSE_COLUMNS }).map(tableSection);
  const faults = report.faults.slice(0, LIMITS.summaryRows).map(faultRow);
  if (faults.length > 0) {
    const headings = ['Severity', 'Tool', 'At', 'Cause', 'Values'];
    sections.push(section('Faults', headings, ['Count'], faults, report.faults.length - faults.length));
  }
  return `${sections.join('\n\n')}\n`;
}
