import type { Range } from '../../core/json/passage';
import { looksLikeSchema } from '../../core/panes/schema-slot';
import type { Analysis } from '../../core/rules/analysis';
import { describeSource, isUnreadable } from '../../core/rules/describe-source';
import type { Severity } from '../../core/rules/finding';
import { describeTotals, statusOf, totalsOf, type RunStatus, type Totals } from '../../core/rules/totals';
import type { SourceSummary } from '../../core/run/run';
import { count } from '../../core/text';
import { locateFindings } from '../findings';
import type { Mark } from '../marks';
import { isFailing, rowViews, type RowView } from './list';
import { rowsOf, RUN_ROW } from './rows';

const MAX_DIMMED_RANGES = 1000;
const FIRST_SCREEN_ROWS = 60;

export interface SourceView {
  description: string;
  isKnown: boolean;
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
  /** The row to select at the start: the first with an error, or else with a warning. */
  firstRow: number;
  /** The first screen of the list, so that it appears along with the summary. */
  firstRows: Map<number, RowView>;
  runFindings: { count: number; maxSeverity?: Severity };
}

function plainJsonKind({ readAs, unknown: [only, ...others] }: SourceSummary): SourceView['plainJson'] {
  if (readAs.size > 0 || !only || others.length > 0) return undefined;
  return looksLikeSchema(only) ? 'schema' : 'value';
}

function firstRow(analysis: Analysis): number {
  const { rows, runFindings } = rowsOf(analysis);
  const withError = rows.findIndex(({ findings }) => findings[0]?.severity === 'error');
  if (withError !== -1 || runFindings[0]?.severity === 'error') return withError;
  const failing = rows.findIndex(isFailing);
  if (failing !== -1 || runFindings[0]?.severity === 'warning') return failing;
  return rows.length > 0 ? 0 : RUN_ROW;
}

export function overview(analysis: Analysis): Overview {
  const sources = analysis.sources.map((source): SourceView => ({
    description: describeSource(source),
    isKnown: !isUnreadable(source),
    marks: [],
    skipped: source.skipped.slice(0, MAX_DIMMED_RANGES),
    plainJson: plainJsonKind(source),
  }));
  for (const { finding, places } of locateFindings(analysis.findings)) {
    const { severity, message } = finding;
    for (const { source, start, end } of places) sources[source]?.marks.push({ start, end, severity, message });
  }
  const { rows, runFindings } = rowsOf(analysis);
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
    firstRow: firstRow(analysis),
    firstRows: rowViews(analysis, [...Array(FIRST_SCREEN_ROWS).keys()]),
    runFindings: { count: runFindings.length, maxSeverity: runFindings[0]?.severity },
  };
}
