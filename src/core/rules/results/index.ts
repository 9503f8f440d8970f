import type { McpResult, Tool } from '../../formats/events';
import { Payload } from '../../json/payload';
import { isObject } from '../../json/value';
import type { Validator } from '../../schema/validator';
import { checkValue, type CheckedRun } from '../checks';
import type { Finding } from '../finding';
import { describeCall } from '../explain/wording';
import { explainCheck } from '../explain/values/explain';
import { contentFault } from './content';
import { describeFailure, errorFlagFault, failure, unanswered, unflaggedError } from './errors';
import type { Result } from './result';
import { staleMirror, checkStructuredContent } from './structured';
import { defineRules } from '../rule';

async function ofResult(result: Result): Promise<Finding[]> {
  const fault = needsLook(result) ? await checkStructuredContent(result) : undefined;
  // What is missing has been told, with its likely cause.
  if (fault && !result.outcome.structured && !result.outcome.node.has('content')) return [fault];
  const found = fault ? [fault] : [staleMirror(result), unflaggedError(result)];
  return [...found, errorFlagFault(result), contentFault(result)].filter((one) => one !== undefined);
}

function needsLook({ outcome: { structured, isError }, check }: Result): boolean {
  return !isError && (structured ? !isObject(structured.value) : check?.state === 'failed');
}

/** A result pasted without its request can only be placed where one tool is listed. */
async function ofLoose(outcome: McpResult, tool: Tool | undefined, validator: Validator): Promise<Finding[]> {
  const failed = describeFailure(outcome, 'A call whose request is not in the paste');
  if (outcome.kind !== 'result' || failed) return failed ? [failed] : [];
  const { structured, node } = outcome;
  const schema = node.hasGap() ? undefined : tool?.output && validator.bind(tool.output);
  if (!tool || !schema) return ofResult({ outcome, subject: 'a result with no request' });
  const check = structured
    ? await checkValue(Payload.inline(structured), schema)
    : ({ state: 'failed', violations: [], schema } as const);
  const found = await ofResult({ outcome, subject: `the result of ${tool.name}`, check });
  const isExplained = found.some(({ rule }) => rule.startsWith('results/structured'));
  return [...found, ...(isExplained ? [] : explainCheck(check, 'output', tool.name))].map((finding) => ({
    ...finding,
    tool: tool.name,
    severity: finding.severity === 'error' ? 'warning' : finding.severity,
    message: `${finding.message} (The result has no request; ${tool.name} is the only tool listed.)`,
  }));
}

async function find({ calls, checks, unpairedResults, tools, validator }: CheckedRun): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [call, callChecks] of checks) {
    const failed = failure(call, callChecks);
    if (failed) findings.push(failed);
    const { result: outcome, invocation } = call.server ?? {};
    if (outcome?.kind !== 'result') continue;
    const { revision } = invocation!.message;
    const result = {
      outcome,
      revision,
      check: callChecks.outputSchema,
      subject: `the result of ${describeCall(call)}`,
    };
    for (const finding of await ofResult(result)) findings.push({ ...finding, call, part: 'result' });
  }
  for (const finding of unanswered(calls)) findings.push(finding);
  const listed = tools.filter(({ side }) => side === 'server');
  for (const outcome of unpairedResults)
    findings.push(...(await ofLoose(outcome, listed.length === 1 ? listed[0] : undefined, validator)));
  return findings;
}

export const results = defineRules<string>({
  phase: 'result',
  rules: {
    'results/structured-missing': { severity: 'error' },
    'results/structured-string': { severity: 'error' },
    'results/structured-not-object': { severity: 'error' },
    'results/text-mirror': { severity: 'note' },
    'results/content': { severity: 'error' },
    'results/tool-error': { severity: 'note' },
    'results/protocol-error': { severity: 'warning' },
    'results/unflagged-error': { severity: 'note' },
    'results/no-response': { severity: 'note' },
  },
  check: find,
});
