import type { Analyzer } from '../core/analyzer';
import { getOrCreate } from '../core/collections';
import { stringify } from '../core/json/exact';
import type { Source } from '../core/read/types';
import type { Analysis } from '../core/rules/analysis';
import { CHECK_NAMES } from '../core/rules/checks';
import { describeSource, isUnreadable } from '../core/rules/describe-source';
import { toReport } from '../core/report';
import { describeTotals, totalsOf } from '../core/rules/totals';
import { assertGrouping } from '../core/summary/groups';
import { formatFinding } from './findings';
import { formatSummary } from './summary';
import { colorize, joinParagraphs, printable } from './terminal';
import type { CheckJob, JobResult } from './job';

const MARKS = { passed: colorize('green', '✓'), failed: colorize('red', '✗'), unchecked: colorize('dim', '–') };

export async function check(analyzer: Analyzer, sources: Source[], { asJson, groupBy }: CheckJob): Promise<JobResult> {
  const analysis = await analyzer.analyze(sources);
  if (groupBy !== undefined) assertGrouping(analysis, groupBy);
  const output = asJson ? printable(stringify(toReport(analysis, groupBy))) : formatAnalysis(analysis, groupBy);
  const unreadable = analysis.sources.filter(isUnreadable);
  if (unreadable.length === 0) return { output, status: totalsOf(analysis).errors > 0 ? 1 : 0 };
  const inputError = unreadable.map((source) => `${source.name}: ${describeSource(source)}`).join(' ');
  return { output, status: 2, inputError };
}

/** Each call with its checks and findings, and then the findings that belong to no call. */
function formatCalls(analysis: Analysis): string[][] {
  const byCall = new Map<number | undefined, string[]>();
  for (const finding of toReport(analysis).findings) {
    const index = finding.textCall === undefined ? finding.call : analysis.calls.length + finding.textCall;
    getOrCreate(byCall, index, () => []).push(formatFinding(finding));
  }
  const calls = [...analysis.checks].flatMap(([call, checks], index) => {
    const marks = CHECK_NAMES.map((name) => MARKS[checks[name].state]).join(' ');
    const id = colorize('dim', call.isText ? 'written as text' : printable(call.id ?? ''));
    return [`${marks}  ${index + 1}. ${colorize('bold', printable(call.name))} ${id}`, ...(byCall.get(index) ?? [])];
  });
  const legend = colorize(
    'dim',
    'Checks: JSON, parameters, inputSchema, outputSchema (✓ passed, ✗ failed, – not checked)',
  );
  return [calls.length > 0 ? [legend, ...calls] : [], byCall.get(undefined) ?? []];
}

function formatAnalysis(analysis: Analysis, groupBy: string | undefined): string {
  const sources = analysis.sources.map((source) =>
    colorize('dim', printable(`${source.name}: ${describeSource(source)}`)),
  );
  const isSummarized = analysis.conversations.length > 1 || groupBy !== undefined;
  const body = isSummarized ? formatSummary(analysis, groupBy) : formatCalls(analysis);
  return joinParagraphs([sources, ...body, [describeTotals(totalsOf(analysis))]]);
}
