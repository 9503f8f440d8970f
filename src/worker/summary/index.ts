import { getOrCreate } from '../../core/collections';
import { LIMITS } from '../../core/limits';
import type { Analysis } from '../../core/rules/analysis';
import { checkedCalls } from '../../core/run/run';
import { summarize } from '../../core/summary';
import { faultKey, type FaultKind } from '../../core/summary/counts';
import { summaryAsCsv } from '../../core/summary/csv';
import { groupingsOf } from '../../core/summary/groups';
import { summaryAsMarkdown } from '../../core/summary/markdown';
import { toSummaryReport, type ReportedFault, type SummaryReport } from '../../core/summary/report';
import { select, type Selector } from '../../core/summary/select';
import { summaryTables, topValues, type Table } from '../../core/summary/tables';
import type { Subset } from '../calls/filter';

const MAX_VALUES = 8;
const CAUSE_COLUMNS = 6;

export interface FaultView extends FaultKind, ReturnType<typeof topValues> {
  key: string;
  count: number;
  /** Of the first occurrence. */
  message?: string;
}

export interface SummaryContents {
  conversationCount: number;
  /** What the run can be grouped by, and the choice that is in use. */
  groupings: string[];
  groupBy?: string;
  tables: Table[];
  faults: FaultView[];
  hiddenFaults: number;
}

const groupings = new WeakMap<Analysis, string[]>();
const latest = new WeakMap<Analysis, SummaryReport>();

function groupingsFor(analysis: Analysis): string[] {
  return getOrCreate(groupings, analysis, () => (analysis.conversations.length > 1 ? groupingsOf(analysis) : []));
}

/** A grouping that was chosen for another run is ignored. */
function reportOf(analysis: Analysis, chosen?: string): SummaryReport {
  const groupBy = groupingsFor(analysis).find((name) => name === chosen);
  let report = latest.get(analysis);
  if (!report || report.groupBy !== groupBy)
    latest.set(analysis, (report = toSummaryReport(summarize(analysis, groupBy))));
  return report;
}

function viewFault(fault: ReportedFault): FaultView {
  const { cause, severity, tool, pointer, count, examples } = fault;
  const message = examples[0]?.message;
  return { key: faultKey(fault), cause, severity, tool, pointer, count, message, ...topValues(fault, MAX_VALUES) };
}

export function contents(analysis: Analysis, groupBy?: string): SummaryContents {
  const report = reportOf(analysis, groupBy);
  const faults = report.faults.slice(0, LIMITS.summaryRows).map(viewFault);
  return {
    conversationCount: report.conversations,
    groupings: groupingsFor(analysis),
    groupBy: report.groupBy,
    tables: summaryTables(report, { rows: LIMITS.summaryRows, causeColumns: CAUSE_COLUMNS }),
    faults,
    hiddenFaults: report.faults.length - faults.length,
  };
}

/** The part of the call list that one number counts. */
export function subset(analysis: Analysis, selector: Selector): Subset {
  const { calls, conversations } = select(analysis, selector);
  const selected = new Set(calls);
  return { calls: checkedCalls(analysis).flatMap((call, index) => (selected.has(call) ? index : [])), conversations };
}

export const markdown = (analysis: Analysis, groupBy?: string): string =>
  summaryAsMarkdown(reportOf(analysis, groupBy));
export const csv = (analysis: Analysis, groupBy?: string): string => summaryAsCsv(reportOf(analysis, groupBy));
