import type { Analyzer } from '../core/analyzer';
import { getOrCreate } from '../core/collections';
import { stringify } from '../core/json/exact';
import type { Source } from '../core/read/types';
import type { Analysis } from '../core/rules/analysis';
import { CHECK_NAMES } from '../core/rules/checks';
import { describeSource, isUnreadable } from '../core/rules/describe-source';
import { toReport, type ReportedFinding } from '../core/rules/report';
import { describeTotals, totalsOf } from '../core/rules/totals';
import { colorize, joinParagraphs, printable } from './terminal';
import type { JobResult } from './job';

const MARKS = { passed: colorize('green', '✓'), failed: colorize('red', '✗'), unchecked: colorize('dim', '–') };
const LABELS = {
  error: colorize('red', 'error'),
  warning: colorize('yellow', 'warning'),
  note: colorize('dim', 'note'),
};

export async function check(analyzer: Analyzer, sources: Source[], asJson: boolean): Promise<JobResult> {
  const analysis = await analyzer.analyze(sources);
  const output = asJson ? printable(stringify(toReport(analysis))) : formatAnalysis(analysis);
  const unreadable = analysis.sources.filter(isUnreadable);
  if (unreadable.length === 0) return { output, status: totalsOf(analysis).errors > 0 ? 1 : 0 };
  const inputError = unreadable.map((source) => `${source.name}: ${describeSource(source)}`).join(' ');
  return { output, status: 2, inputError };
}

function formatAnalysis(analysis: Analysis): string {
  const byCall = new Map<number | undefined, string[]>();
  for (const finding of toReport(analysis).findings) {
    const index = finding.textCall === undefined ? finding.call : analysis.calls.length + finding.textCall;
    getOrCreate(byCall, index, () => []).push(formatFinding(finding));
  }
  const sources = analysis.sources.map((source) =>
    colorize('dim', printable(`${source.name}: ${describeSource(source)}`)),
  );
  const calls = [...analysis.checks].flatMap(([call, checks], index) => {
    const marks = CHECK_NAMES.map((name) => MARKS[checks[name].state]).join(' ');
    const id = colorize('dim', call.isText ? 'written as text' : printable(call.id ?? ''));
    return [`${marks}  ${index + 1}. ${colorize('bold', printable(call.name))} ${id}`, ...(byCall.get(index) ?? [])];
  });
  const legend = colorize(
    'dim',
    'Checks: JSON, parameters, inputSchema, outputSchema (✓ passed, ✗ failed, – not checked)',
  );
  return joinParagraphs([
    sources,
    calls.length > 0 ? [legend, ...calls] : [],
    byCall.get(undefined) ?? [],
    [describeTotals(totalsOf(analysis))],
  ]);
}

function formatFinding({ severity, message, rule, source, line, column }: ReportedFinding): string {
  const place = source === undefined ? '' : `${source}:${line}:${column}  `;
  return `    ${LABELS[severity]}: ${printable(message)}\n      ${colorize('dim', printable(place + rule))}`;
}
