import { groupBy as groupItems } from '../core/collections';
import { LIMITS } from '../core/limits';
import { formatLocation } from '../core/reports/results';
import type { FaultExample } from '../core/summary/counts';
import type { ReportedFault, SummaryReport } from '../core/summary/report';
import { describeFault, summaryTables, topValues } from '../core/summary/tables';
import { count, formatNumber } from '../core/text';
import { SEVERITY_LABELS } from './findings';
import { formatTable } from './tables';
import { colorize, printable } from './terminal';

/** A terminal is too narrow for a column for each cause. The table "What fails" has them. */
const TABLE_LIMITS = { rows: 30, causeColumns: 0 };

function formatPlace(example: FaultExample): string {
  const { conversation = '' } = example;
  const location = formatLocation(example);
  // The label of a conversation with no id is its file and line.
  return location.startsWith(`${conversation}:`) ? location : `${location}  ${conversation}`.trim();
}

function formatFault(fault: ReportedFault): string[] {
  const { values, rest = [] } = topValues(fault, LIMITS.listedFaultValues);
  const moreCount = fault.count - fault.examples.length;
  const details = [
    ...values.map(({ value, count: times }) => printable(`${formatNumber(times)}× ${value}`)),
    ...[rest].flat(),
    ...[...groupItems(fault.examples, ({ message }) => message)].flatMap(([message, examples]) => [
      printable(message),
      ...examples.map((example) => colorize('dim', `  ${printable(formatPlace(example))}`)),
    ]),
    ...(moreCount > 0 ? [colorize('dim', `  and ${formatNumber(moreCount)} more`)] : []),
  ];
  const title = colorize('bold', printable(describeFault(fault)));
  return [
    `${formatNumber(fault.count)}× ${SEVERITY_LABELS[fault.severity]}  ${title}`,
    ...details.map((line) => `    ${line}`),
  ];
}

/** The paragraphs for a run of many conversations: its findings, with equal ones grouped, and then the tables. */
export function formatSummary(report: SummaryReport): string[][] {
  const hiddenFaults = report.faults.length - LIMITS.listedFindings;
  return [
    ...report.faults.slice(0, LIMITS.listedFindings).map(formatFault),
    hiddenFaults > 0 ? [`And ${count(hiddenFaults, 'more fault')}. --json lists all.`] : [],
    ...summaryTables(report, TABLE_LIMITS).map(formatTable),
  ];
}
