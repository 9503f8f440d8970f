import type { Range } from '../../core/json/passage';
import { looksLikeSchema } from '../../core/panes/schema-slot';
import type { Analysis } from '../../core/rules/analysis';
import { describeSource, isUnreadable } from '../../core/rules/describe-source';
import type { Severity } from '../../core/rules/finding';
import { describeTotals, statusOf, totalsOf, type RunStatus, type Totals } from '../../core/rules/totals';
import type { Exchange, SourceSummary } from '../../core/run/run';
import { count } from '../../core/text';
import { locateFindings } from '../findings';
import type { Mark } from '../marks';
import { coverageOf, type CheckName } from './checks';
import { firstRowsBySource } from './first-row';
import { rowViews } from './list';
import { RUN_ROW } from '../../core/session/row-id';
import { rowsOf } from './rows';

const MAX_DIMMED_RANGES = 1000;
const FIRST_SCREEN_ROWS = 60;

export interface SourceView {
  description: string;
  isKnown: boolean;
  /** The row to open if this source and the later ones were just added. */
  firstRow: number;
  marks: Mark[];
  skipped: Range[];
  /** Set for a source that is one JSON value and not traffic, so that the page can suggest another pane. */
  plainJson?: 'schema' | 'value';
}

export interface Overview {
  totals: Totals;
  status: RunStatus;
  summary: string;
  sources: SourceView[];
  toolNames: string[];
  rowCount: number;
  /** Whether the conversation view has anything to show. */
  hasTurns: boolean;
  /** The number of conversations, or 0 if the list is not grouped. */
  groupCount: number;
  /** The ids of all rows, as they are listed. */
  order: Int32Array;
  /** The checks that have a column. */
  checks: CheckName[];
  /** Whether there are calls, and none has its MCP definition. */
  needsListing: boolean;
  /** The first calls, so that they appear along with the status line. */
  firstRows: ReturnType<typeof rowViews>;
  runFindings: { count: number; maxSeverity?: Severity };
}

const hasMessages = ({ request, replies }: Exchange): boolean => replies.length > 0 || Boolean(request?.steps.length);

function plainJsonKind({ readAs, unknown: [only, ...others] }: SourceSummary): SourceView['plainJson'] {
  if (readAs.size > 0 || !only || others.length > 0) return undefined;
  return looksLikeSchema(only) ? 'schema' : 'value';
}

export function overview(analysis: Analysis): Overview {
  const firstRows = firstRowsBySource(analysis);
  const sources = analysis.sources.map((source, index): SourceView => ({
    description: describeSource(source),
    isKnown: !isUnreadable(source),
    // Definitions have no row, but they decide the verdicts of earlier calls. The Summary explains unknown text.
    firstRow: firstRows[index] ?? (isUnreadable(source) ? undefined : firstRows[0]) ?? RUN_ROW,
    marks: [],
    skipped: source.skipped.slice(0, MAX_DIMMED_RANGES),
    plainJson: plainJsonKind(source),
  }));
  for (const { finding, places } of locateFindings(analysis.findings)) {
    const { severity, message } = finding;
    for (const { source, start, end } of places) sources[source]?.marks.push({ start, end, severity, message });
  }
  const { rows, groups, order, runFindings } = rowsOf(analysis);
  const { checks, hasListing } = coverageOf(analysis);
  const totals = totalsOf(analysis);
  const toolNames = [...new Set(analysis.tools.map(({ name }) => name))];
  const hasOnlyTools = totals.calls === 0 && toolNames.length > 0;
  return {
    totals,
    status: statusOf(totals),
    summary: (hasOnlyTools ? `${count(toolNames.length, 'tool')} · ` : '') + describeTotals(totals),
    sources,
    toolNames,
    rowCount: rows.length,
    hasTurns: rows.length > 0 || analysis.exchanges.some(hasMessages),
    groupCount: groups.length,
    order,
    checks,
    needsListing: totals.calls > 0 && !hasListing,
    firstRows: rowViews(analysis, [...Array(FIRST_SCREEN_ROWS).keys()]),
    runFindings: { count: runFindings.length, maxSeverity: runFindings[0]?.severity },
  };
}
