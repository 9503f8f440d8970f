import type { Analysis } from '../../rules/analysis';
import { errorText } from '../../rules/explain/error-text';
import { SEVERITIES, type Finding } from '../../rules/finding';
import { describeTotals, totalsOf } from '../../rules/totals';
import { labelsOf } from '../../run/labels';
import type { Call } from '../../run/run';
import { summarize } from '../../summary';
import { summaryAsMarkdown } from '../../summary/markdown';
import { toSummaryReport } from '../../summary/report';
import { shorten } from '../../text';
import { isCall, targetsOf } from '../excerpt/target';
import { conversationAt, RUN_ROW } from '../row-id';
import type { Session } from '../session';
import { code, findingBlocks, jsonBlocks, textBlocks, valueBlocks, type PaneReport } from './parts';

const errorsFirst = (findings: readonly Finding[]): Finding[] =>
  SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));

function resultBlocks(call: Call, findings: readonly Finding[]): string[] {
  const result = findings.some(({ part }) => part === 'result') && call.server?.result?.node;
  if (result) return jsonBlocks('Result', result.text);
  const error = errorText(call);
  return error ? textBlocks('The tool failed', error) : [];
}

function callReport(call: Call, findings: readonly Finding[]): PaneReport {
  return {
    subject: `the call ${shorten(call.name)}${call.id ? ` (id ${shorten(call.id)})` : ''}`,
    blocks: [
      `### Tool call ${code(call.name)}`,
      ...findingBlocks(findings),
      ...valueBlocks('Arguments', call.arguments),
      ...resultBlocks(call, findings),
    ],
  };
}

function summaryReport(analysis: Analysis, groupBy: string | undefined): PaneReport {
  const totals = totalsOf(analysis);
  const tables = totals.calls > 0 ? [summaryAsMarkdown(toSummaryReport(summarize(analysis, groupBy))).trim()] : [];
  return {
    subject: 'the Summary',
    blocks: [`### ${describeTotals(totals)}`, ...findingBlocks(errorsFirst(analysis.findings)), ...tables],
  };
}

/** The selected row of Calls: a call, an answer, a conversation or the Summary. */
export function callsReport(analysis: Analysis, { call: row = RUN_ROW, groupBy }: Session['view']): PaneReport {
  const target = targetsOf(analysis)[row];
  if (target) {
    const findings = analysis.findingsOf.get(target) ?? [];
    if (isCall(target)) return callReport(target, findings);
    const blocks = [
      '### Structured Output answer',
      ...findingBlocks(findings),
      ...valueBlocks('The answer', target.text),
    ];
    return { subject: 'the Structured Output answer', blocks };
  }
  const index = conversationAt(row);
  const label = labelsOf(analysis)[index]?.label;
  if (label === undefined) return summaryReport(analysis, groupBy);
  const findings = errorsFirst(analysis.findings.filter(({ conversation }) => conversation === index));
  return {
    subject: `the conversation ${shorten(label)}`,
    blocks: [`### Conversation ${code(label)}`, ...findingBlocks(findings)],
  };
}
