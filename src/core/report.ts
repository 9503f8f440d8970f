import type { Exact } from './json/exact';
import { labelsOf, type ConversationLabel } from './run/labels';
import { locate } from './run/locator';
import type { Call } from './run/run';
import type { Analysis } from './rules/analysis';
import { outputVerdictOf, verdictOf, type CallChecks, type OutputVerdict, type Verdict } from './rules/checks';
import type { Severity } from './rules/finding';
import { outcomeOf, type Outcome } from './rules/outcome';
import { summarize } from './summary';
import { toSummaryReport, type SummaryReport } from './summary/report';

interface ReportedCall {
  id: string | null;
  tool: string;
  /** Null when the arguments do not parse. */
  arguments: Exact;
  verdict: Verdict;
  output: OutputVerdict;
  outcome: Outcome;
  /** An index into `conversations`. */
  conversation: number;
}

export interface ReportedFinding {
  rule: string;
  severity: Severity;
  message: string;
  tool?: string;
  /** An index into `calls`. */
  call?: number;
  /** An index into `textCalls`. */
  textCall?: number;
  /** An index into `conversations`. */
  conversation?: number;
  pointer?: string;
  source?: string;
  line?: number;
  column?: number;
}

/** The public form of an analysis. Write it with `stringify`, which keeps wide numbers. */
export interface Report {
  version: 1;
  tools: { name: string }[];
  conversations: ConversationLabel[];
  calls: ReportedCall[];
  /** Calls that a model wrote into its text. */
  textCalls: ReportedCall[];
  findings: ReportedFinding[];
  summary: SummaryReport;
}

function reportCall(call: Call, checks: CallChecks): ReportedCall {
  return {
    id: call.id ?? null,
    tool: call.name,
    arguments:
      call.model?.step.kind === 'freeform' ? call.arguments.passage.text : (call.arguments.node?.exact ?? null),
    verdict: verdictOf(call, checks),
    output: outputVerdictOf(checks),
    outcome: outcomeOf(call),
    conversation: call.conversation,
  };
}

export function toReportedFindings({ calls, textCalls, findings, sources }: Analysis): ReportedFinding[] {
  const indexOf = new Map(calls.map((call, index) => [call, index]));
  const textIndexOf = new Map(textCalls.map((call, index) => [call, index]));
  return findings.map(({ rule, severity, message, tool, call, conversation, pointer, place }) => ({
    rule,
    severity,
    message,
    tool: tool ?? call?.name,
    call: call && indexOf.get(call),
    textCall: call && textIndexOf.get(call),
    conversation,
    pointer,
    ...locate(sources, place),
  }));
}

export function toReportedCalls({ calls, checks }: Analysis): Pick<Report, 'calls' | 'textCalls'> {
  const reported = [...checks].map(([call, callChecks]) => reportCall(call, callChecks));
  return { calls: reported.slice(0, calls.length), textCalls: reported.slice(calls.length) };
}

export function toReport(analysis: Analysis, groupBy?: string): Report {
  return {
    version: 1,
    tools: [...new Set(analysis.tools.map(({ name }) => name))].map((name) => ({ name })),
    conversations: labelsOf(analysis),
    ...toReportedCalls(analysis),
    findings: toReportedFindings(analysis),
    summary: toSummaryReport(summarize(analysis, groupBy)),
  };
}
