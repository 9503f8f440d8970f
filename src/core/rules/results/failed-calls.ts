import type { McpResult } from '../../formats/mcp/mcp-events';
import { describeErrorCode, URL_ELICITATION } from '../../formats/mcp/codes';
import type { Call } from '../../run/run';
import type { CallChecks } from '../checks';
import { errorText } from '../explain/error-text';
import { reportsUnknownTool } from '../explain/error-wording';
import { modelToolsLacking, serverToolsLacking } from '../explain/unknown-tools';
import { describeCall, quoteAtEnd } from '../explain/wording';
import { defineRules, type Problem } from '../rule';

type Failure = Problem<'results/tool-error' | 'results/protocol-error'>;

const BAD_OUTPUT = /output validation error|structured content does not match|has an output schema but/i;
const BAD_INPUT = /input validation error|invalid arguments|\d validation errors? for \w+Arguments/i;

/** A cause that only the error's text shows. Undefined for an ordinary failure of the tool. */
function causeInText(text: string, { inputSchema }: CallChecks): string | undefined {
  const opening = text.slice(0, 400);
  if (BAD_OUTPUT.test(opening)) return "The server's own output failed its outputSchema, so the value was never sent.";
  if (reportsUnknownTool(opening)) return 'The server does not know the tool.';
  if (!BAD_INPUT.test(opening)) return undefined;
  return inputSchema.state === 'passed'
    ? 'The arguments pass inputSchema, so the server enforces a rule that it does not declare.'
    : 'The server rejected the arguments. Paste its tools/list result to check them.';
}

function failureOf(result: McpResult, label: string): Failure | undefined {
  const place = result.node;
  if (result.kind === 'protocol-error') {
    const message = `${label} got no result but the protocol error${describeErrorCode(result.code)}${quoteAtEnd(result.text)}`;
    return {
      rule: 'results/protocol-error',
      severity: result.code === URL_ELICITATION ? 'note' : undefined,
      message,
      place,
    };
  }
  if (result.kind === 'task-failed')
    return {
      rule: 'results/tool-error',
      message: `${label} became a task, which failed${quoteAtEnd(result.text)}`,
      place,
    };
  if (result.kind !== 'result' || !result.isError) return undefined;
  const message = `${label} failed, and the tool reported it with isError${quoteAtEnd(result.text)}`;
  return { rule: 'results/tool-error', message, place };
}

function checkCall(call: Call, checks: CallChecks, text: string): Failure | undefined {
  const result = call.server?.result;
  if (!result) {
    const message = `${describeCall(call)} failed, and the model was given the error${quoteAtEnd(text)}`;
    const step = call.model?.result;
    return step?.isError ? { rule: 'results/tool-error', message, place: step.node } : undefined;
  }
  const failure = failureOf(result, describeCall(call));
  if (!failure) return undefined;
  // When the call itself is wrong, its failure is only an effect.
  const hasBadArguments = checks.json.state === 'failed' || checks.inputSchema.state === 'failed';
  if (hasBadArguments || modelToolsLacking(call) || serverToolsLacking(call)) return { ...failure, severity: 'note' };
  const cause = causeInText(text, checks);
  if (cause) return { ...failure, severity: 'warning', message: `${failure.message} ${cause}` };
  if (result.kind !== 'result' || !result.structured || !call.serverTool?.output) return failure;
  const message = `${failure.message} outputSchema does not apply to an error, but TypeScript SDK 1 clients still check its structuredContent.`;
  return { ...failure, message };
}

export const failedCalls = defineRules({
  phase: 'result',
  rules: {
    'results/tool-error': { severity: 'note', onlyQuotesError: true },
    'results/protocol-error': { severity: 'warning', onlyQuotesError: true },
  },
  *check({ checks, unpairedResults }) {
    for (const [call, callChecks] of checks) {
      const text = errorText(call);
      const failure = text !== undefined && checkCall(call, callChecks, text);
      if (failure) yield { ...failure, call };
    }
    for (const result of unpairedResults) {
      const failure = failureOf(result, 'A call whose request is not in the paste');
      if (failure) yield failure;
    }
  },
});
