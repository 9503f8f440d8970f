import { groupBy } from '../core/collections';
import { callKey, isSummarized, type RunResults } from '../core/reports/results';
import { describeTotals } from '../core/rules/totals';
import { formatFinding } from './findings';
import { formatSummary } from './summary';
import { colorize, joinParagraphs, printable } from './terminal';

const MARKS = { passed: colorize('green', '✓'), failed: colorize('red', '✗'), unchecked: colorize('dim', '–') };
const LEGEND = 'Checks: JSON, parameters, inputSchema, outputSchema (✓ passed, ✗ failed, – not checked)';

/** Each call with its checks and findings, and then the findings that belong to no call. */
function formatCalls({ calls, findings }: RunResults): string[][] {
  const byCall = groupBy(findings, callKey);
  const findingLines = (key: number | undefined): string[] => byCall.get(key)?.map(formatFinding) ?? [];
  const lines = calls.flatMap((call, index) => {
    const marks = call.checks.map((state) => MARKS[state]).join(' ');
    const id = colorize('dim', call.textCall === undefined ? printable(call.id ?? '') : 'written as text');
    return [`${marks}  ${index + 1}. ${colorize('bold', printable(call.tool))} ${id}`, ...findingLines(callKey(call))];
  });
  return [lines.length > 0 ? [colorize('dim', LEGEND), ...lines] : [], findingLines(undefined)];
}

/** Leaves out what the text does not show, so that it need not be masked. The summary has the other findings. */
export function shownInText(results: RunResults): RunResults {
  if (!isSummarized(results)) {
    const summary = { ...results.summary, tools: [], faults: [], stopReasons: [] };
    return { ...results, conversations: [], summary };
  }
  const findings = results.findings.filter(({ conversation }) => conversation === undefined);
  return { ...results, conversations: [], calls: [], findings };
}

/** The report for a terminal. It takes the result of `shownInText`. */
export function writeText(results: RunResults): string {
  const { sources, findings, summary, totals } = results;
  return joinParagraphs([
    sources.map(({ name, description }) => colorize('dim', printable(`${name}: ${description}`))),
    ...(isSummarized(results) ? [findings.map(formatFinding), ...formatSummary(summary)] : formatCalls(results)),
    [describeTotals(totals)],
  ]);
}
