import type { Range } from '../../core/json/passage';
import { looksLikeSchema } from '../../core/panes/schema-slot';
import type { Analysis } from '../../core/rules/analysis';
import type { Severity } from '../../core/rules/finding';
import { describeSource, describeTotals, totalsOf, type Totals } from '../../core/rules/summary';
import type { SourceSummary } from '../../core/run/run';
import { count } from '../../core/text';
import type { Mark } from '../marks';
import { isFailing, rowViews, type RowView } from './list';
import { rowsOf, RUN_ROW } from './rows';

/** More underlines than this help nobody, and each costs a look-up in the text. */
const MOST_MARKS = 1000;
const FIRST_SCREEN = 60;

export interface SourceView {
  description: string;
  isKnown: boolean;
  marks: Mark[];
  skipped: Range[];
  /** For a source that is one JSON value and no traffic: what it looks like, so that a pane can be offered. */
  plainJson?: 'schema' | 'value';
}

export interface Overview {
  totals: Totals;
  summary: string;
  sources: SourceView[];
  toolNames: string[];
  rowCount: number;
  /** The row to open on: the first with an error, else with a warning. */
  firstRow: number;
  /** The first screen of the list, so that it appears along with the summary. */
  firstRows: Map<number, RowView>;
  runFindings: { count: number; maxSeverity?: Severity };
}

function loneKind({ readAs, unknown: [only, ...others] }: SourceSummary): SourceView['plainJson'] {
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
    isKnown: source.readAs.size > 0,
    marks: [],
    skipped: source.skipped.slice(0, MOST_MARKS),
    plainJson: loneKind(source),
  }));
  let room = MOST_MARKS - analysis.findings.length;
  for (const { place, otherPlaces = [], severity, message } of analysis.findings.slice(0, MOST_MARKS)) {
    const others = otherPlaces.slice(0, Math.max(room, 0));
    room -= others.length;
    for (const one of [place, ...others]) {
      const span = one?.span();
      if (span) sources[span.source]!.marks.push({ start: span.start, end: span.end, severity, message });
    }
  }
  const { rows, runFindings } = rowsOf(analysis);
  const totals = totalsOf(analysis);
  const toolNames = [...new Set(analysis.tools.map(({ name }) => name))];
  const isCatalog = totals.calls === 0 && toolNames.length > 0;
  return {
    totals,
    summary: (isCatalog ? `${count(toolNames.length, 'tool')} · ` : '') + describeTotals(totals),
    sources,
    toolNames,
    rowCount: rows.length,
    firstRow: firstRow(analysis),
    firstRows: rowViews(analysis, [...Array(FIRST_SCREEN).keys()]),
    runFindings: { count: runFindings.length, maxSeverity: runFindings[0]?.severity },
  };
}
