import { groupBy as groupItems, type NonEmptyArray } from '../collections';
import { toReportedFindings, type ReportedFinding } from '../report';
import type { Analysis } from '../rules/analysis';
import { CHECK_NAMES, verdictOf, type Check, type Verdict } from '../rules/checks';
import { describeSource, isUnreadable } from '../rules/describe-source';
import { SEVERITIES } from '../rules/finding';
import { outcomeOf, type Outcome } from '../rules/outcome';
import { totalsOf, type Totals } from '../rules/totals';
import { labelsOf, type ConversationLabel } from '../run/labels';
import { summarize } from '../summary';
import { toSummaryReport, type SummaryReport } from '../summary/report';

export interface SourceResult {
  name: string;
  /** What it was read as, or why it was not read. */
  description: string;
  isUnreadable: boolean;
}

export interface CallResult {
  tool: string;
  id?: string;
  /** As in a finding: an index into the report's `calls` or `textCalls`, and into `conversations`. */
  call?: number;
  textCall?: number;
  conversation: number;
  /** In the order of `CHECK_NAMES`. */
  checks: Check['state'][];
  verdict: Verdict;
  outcome: Outcome;
}

/** What the report writers need. It is plain data, so it can be posted to a thread or built from parts of a run. */
export interface RunResults {
  sources: SourceResult[];
  totals: Totals;
  conversations: ConversationLabel[];
  /** For one conversation, all calls. For many, only those that failed at the tool or were not checked. */
  calls: CallResult[];
  findings: ReportedFinding[];
  summary: SummaryReport;
}

export function callResults(
  { calls, checks, conversations }: Analysis,
  isOfMany = conversations.length > 1,
): CallResult[] {
  const results: CallResult[] = [];
  let index = -1;
  for (const [call, callChecks] of checks) {
    index++;
    const [verdict, outcome] = [verdictOf(call, callChecks), outcomeOf(call)];
    if (isOfMany && verdict !== 'unchecked' && outcome !== 'failed') continue;
    results.push({
      tool: call.name,
      id: call.id,
      ...(index < calls.length ? { call: index } : { textCall: index - calls.length }),
      conversation: call.conversation,
      checks: CHECK_NAMES.map((name) => callChecks[name].state),
      verdict,
      outcome,
    });
  }
  return results;
}

export function resultsOf(analysis: Analysis, groupBy?: string): RunResults {
  return {
    sources: analysis.sources.map((source) => ({
      name: source.name,
      description: describeSource(source),
      isUnreadable: isUnreadable(source),
    })),
    totals: totalsOf(analysis),
    conversations: labelsOf(analysis),
    calls: callResults(analysis),
    findings: toReportedFindings(analysis),
    summary: toSummaryReport(summarize(analysis, groupBy)),
  };
}

/** The same for a call and for its findings. Undefined for a finding that has no call. */
export function callKey({ call, textCall }: Pick<CallResult, 'call' | 'textCall'>): number | undefined {
  return textCall === undefined ? call : -1 - textCall;
}

/** Whether a report shows the summary in place of a list of calls. */
export function isSummarized({ totals, summary }: RunResults): boolean {
  return totals.conversations > 1 || summary.groupBy !== undefined;
}

/** "mcp.log:10:124", or an empty string if there is no place. */
export function formatLocation({ source, line, column }: Pick<ReportedFinding, 'source' | 'line' | 'column'>): string {
  return source === undefined ? '' : `${source}:${line}:${column}`;
}

/** Errors first, so that a list that is cut short keeps the most important findings. */
export function bySeverity(findings: readonly ReportedFinding[]): ReportedFinding[] {
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

/** Groups the findings that differ only in their place. Errors come first. */
export function groupEqualFindings(findings: readonly ReportedFinding[]): NonEmptyArray<ReportedFinding>[] {
  return [
    ...groupItems(bySeverity(findings), ({ severity, rule, message }) => `${severity} ${rule} ${message}`).values(),
  ];
}
