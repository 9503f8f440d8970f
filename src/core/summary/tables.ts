import { count, formatNumber } from '../text';
import type { Counts, FaultKind } from './counts';
import type { CauseCount, ReportedFault, SummaryReport } from './report';
import type { Selector } from './select';

// The page, the terminal, Markdown and CSV all render these tables.

export interface Cell {
  count: number;
  /** The total that `count` is a part of. */
  of?: number;
  /** Undefined if the number counts neither calls nor conversations. */
  selector?: Selector;
}

export interface TableRow {
  /** One text for each of the table's `headings`. */
  names: string[];
  cells: Cell[];
}

export interface Table {
  id: 'totals' | 'causes' | 'groups' | 'tools' | 'stops';
  title: string;
  /** The titles of the text columns, which come first. */
  headings: string[];
  /** The titles of the number columns. */
  columns: string[];
  rows: TableRow[];
  /** The number of rows past the limit. */
  hiddenRows: number;
}

export interface TableLimits {
  rows: number;
  /** The most frequent causes get a column each in the tables of tools and groups. */
  causeColumns: number;
}

export const MEASURES: Record<keyof Counts, { title: string; of?: keyof Counts; isTokens?: boolean }> = {
  conversations: { title: 'Conversations' },
  failingConversations: { title: 'Failing conversations', of: 'conversations' },
  conversationsWithNoCall: { title: 'Conversations with no call', of: 'conversations' },
  calls: { title: 'Calls' },
  failingCalls: { title: 'Failing calls', of: 'calls' },
  callsWithError: { title: 'Calls with an error', of: 'calls' },
  failedAtTool: { title: 'Failed at the tool', of: 'calls' },
  unchecked: { title: 'Not checked', of: 'calls' },
  replies: { title: 'Replies' },
  repliesWithNoCall: { title: 'Replies with no call', of: 'replies' },
  inputTokens: { title: 'Tokens in', isTokens: true },
  cachedTokens: { title: 'Tokens from cache', of: 'inputTokens', isTokens: true },
  outputTokens: { title: 'Tokens out', isTokens: true },
};

type Measure = keyof Counts;
const ALL_MEASURES = Object.keys(MEASURES) as Measure[];
const GROUP_MEASURES: Measure[] = ['conversations', 'failingConversations', 'calls', 'failingCalls'];
const OTHER_GROUP_MEASURES: Measure[] = ['unchecked', 'repliesWithNoCall', 'inputTokens', 'outputTokens'];

export function measureCell(counts: Partial<Counts>, measure: Measure, scope?: Selector): Cell {
  const { of, isTokens } = MEASURES[measure];
  return { count: counts[measure] ?? 0, of: of && counts[of], selector: isTokens ? undefined : { ...scope, measure } };
}

function totalsTable(report: SummaryReport): Omit<Table, 'hiddenRows'> {
  const isShown = (measure: Measure): boolean =>
    report[measure] > 0 && measure !== 'failingCalls' && (report.conversations > 1 || !/conversations/i.test(measure));
  const rows = ALL_MEASURES.filter(isShown).map((measure) => ({
    names: [MEASURES[measure].title],
    cells: [measureCell(report, measure)],
  }));
  return { id: 'totals', title: 'Totals', headings: ['Measure'], columns: ['Count'], rows };
}

export function causesTable({ tools, conversationCauses, conversations }: SummaryReport): Omit<Table, 'hiddenRows'> {
  const ofTools = tools.flatMap(({ name, calls, causes }) =>
    causes.map(({ cause, count }): TableRow => ({
      names: [name, cause],
      cells: [{ count, of: calls, selector: { tool: name, cause } }],
    })),
  );
  const ofConversations = conversationCauses.map(({ cause, count }): TableRow => ({
    names: ['(conversation)', cause],
    cells: [{ count, of: conversations, selector: { conversationCause: cause } }],
  }));
  const rows = [...ofTools, ...ofConversations].sort((a, b) => (b.cells[0]?.count ?? 0) - (a.cells[0]?.count ?? 0));
  return { id: 'causes', title: 'What fails', headings: ['Tool', 'Cause'], columns: ['Count'], rows };
}

function stopsTable({ stopReasons, replies }: SummaryReport): Omit<Table, 'hiddenRows'> {
  const rows = stopReasons.map(({ reason, count }) => ({
    names: [reason],
    cells: [{ count, of: replies, selector: { stop: reason } }],
  }));
  return { id: 'stops', title: 'Stop reasons', headings: ['Reason'], columns: ['Replies'], rows };
}

/** A table with a row for each tool or group. Its columns are `first`, the causes, and those of `last` that occur. */
function breakdown(
  report: SummaryReport,
  tallies: (Partial<Counts> & { name: string; causes: CauseCount[] })[],
  scopeOf: (name: string) => Selector,
  [first, last]: [first: Measure[], last: Measure[]],
  limits: TableLimits,
): Pick<Table, 'columns' | 'rows' | 'hiddenRows'> {
  const causes = report.causes.slice(0, limits.causeColumns).map(({ cause }) => cause);
  const others = last.filter((measure) => report[measure] > 0);
  const rows = tallies.slice(0, limits.rows).map((tally): TableRow => {
    const scope = scopeOf(tally.name);
    const cellOf = (measure: Measure): Cell => measureCell(tally, measure, scope);
    const causeCell = (cause: string): Cell => ({
      count: tally.causes.find((counted) => counted.cause === cause)?.count ?? 0,
      of: tally.calls,
      selector: { ...scope, cause },
    });
    return { names: [tally.name], cells: [...first.map(cellOf), ...causes.map(causeCell), ...others.map(cellOf)] };
  });
  const titleOf = (measure: Measure): string => MEASURES[measure].title;
  const columns = [...first.map(titleOf), ...causes, ...others.map(titleOf)];
  return { columns, rows, hiddenRows: tallies.length - rows.length };
}

/** The tables that have rows. */
export function summaryTables(report: SummaryReport, limits: TableLimits): Table[] {
  const { tools, groups = [], groupBy: by = '' } = report;
  const limited = (table: Omit<Table, 'hiddenRows'>): Table => ({
    ...table,
    rows: table.rows.slice(0, limits.rows),
    hiddenRows: Math.max(table.rows.length - limits.rows, 0),
  });
  const tables: Table[] = [
    { ...totalsTable(report), hiddenRows: 0 },
    limited(causesTable(report)),
    {
      id: 'groups',
      title: `By ${by}`,
      headings: [by],
      ...breakdown(report, groups, (name) => ({ group: { by, name } }), [GROUP_MEASURES, OTHER_GROUP_MEASURES], limits),
    },
    {
      id: 'tools',
      title: 'Tools',
      headings: ['Tool'],
      ...breakdown(report, tools, (tool) => ({ tool }), [['calls', 'failingCalls'], ['unchecked']], limits),
    },
    limited(stopsTable(report)),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

/** "6.3%". Only none is 0%, and only all is 100%. */
export function formatRate({ count, of }: Cell): string {
  if (!of) return '';
  const percent = Math.round((1000 * count) / of) / 10;
  if (percent === 0 && count > 0) return '<0.1%';
  return percent === 100 && count < of ? '>99.9%' : `${percent}%`;
}

/** "3 (6.3%)". */
export function formatCell(cell: Cell): string {
  return cell.of && cell.count > 0 ? `${formatNumber(cell.count)} (${formatRate(cell)})` : formatNumber(cell.count);
}

/** "find_orders /status: arguments/enum". */
export function describeFault({ tool, pointer, cause }: FaultKind): string {
  return [[tool, pointer].filter(Boolean).join(' '), cause].filter(Boolean).join(': ');
}

/** The most frequent values of a fault, and a note on the rest. */
export function topValues(fault: ReportedFault, max: number): { values: ReportedFault['values']; rest?: string } {
  const values = fault.values.slice(0, max);
  const rest = values.reduce((left, value) => left - value.count, fault.count);
  return { values, rest: values.length > 0 && rest > 0 ? count(rest, 'other') : undefined };
}
