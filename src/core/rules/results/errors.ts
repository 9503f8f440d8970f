import type { McpResult } from '../../formats/events';
import { describeErrorCode, URL_ELICITATION } from '../../formats/mcp/codes';
import type { Call } from '../../run/run';
import { capitalize, shorten } from '../../text';
import type { CallChecks } from '../checks';
import { modelToolsLacking, serverToolsLacking } from '../explain/unknown-tools';
import { errorText, looksLikeError, reportsUnknownTool } from '../explain/error-text';
import type { Finding } from '../finding';
import { describeCall, quoteAtEnd } from '../explain/wording';
import type { Result } from './result';

const BAD_OUTPUT = /output validation error|structured content does not match|has an output schema but/i;
const BAD_INPUT = /input validation error|invalid arguments|\d validation errors? for \w+Arguments/i;

/** What an error's text shows that no check did. Undefined for a tool's ordinary failure. */
function hiddenCause(text: string, { inputSchema }: CallChecks): string | undefined {
  const opening = text.slice(0, 400);
  if (BAD_OUTPUT.test(opening))
    return "The server's own output failed its outputSchema, so the value never reached the wire.";
  if (reportsUnknownTool(opening)) return 'The server does not know the tool.';
  if (!BAD_INPUT.test(opening)) return undefined;
  return inputSchema.state === 'passed'
    ? 'The arguments pass inputSchema, so the server enforces a rule that it does not declare.'
    : 'The server refused the arguments. Paste its tools/list result to check them.';
}

export function describeFailure(outcome: McpResult, subject: string): Finding | undefined {
  const place = outcome.node;
  if (outcome.kind === 'protocol-error') {
    const message = `${subject} got no result but the protocol error${describeErrorCode(outcome.code)}${quoteAtEnd(outcome.text)}`;
    return {
      rule: 'results/protocol-error',
      severity: outcome.code === URL_ELICITATION ? 'note' : 'warning',
      message,
      place,
    };
  }
  if (outcome.kind !== 'result' || !outcome.isError) return undefined;
  const message = `${subject} failed, and the tool reported it with isError${quoteAtEnd(outcome.text)}`;
  return { rule: 'results/tool-error', severity: 'note', message, place };
}

/** A call's error, shown as what it is. It is only a note where another finding gives its cause. */
export function failure(call: Call, checks: CallChecks): Finding | undefined {
  const text = errorText(call);
  if (text === undefined) return undefined;
  const outcome = call.server?.result;
  if (!outcome) {
    const { isError, node } = call.model!.result!;
    const message = `${describeCall(call)} failed, and the model was told so${quoteAtEnd(text)}`;
    return isError ? { rule: 'results/tool-error', severity: 'note', message, call, place: node } : undefined;
  }
  const finding = { ...describeFailure(outcome, describeCall(call))!, call };
  const isExplained =
    checks.json.state === 'failed' ||
    checks.inputSchema.state === 'failed' ||
    modelToolsLacking(call) ||
    serverToolsLacking(call);
  if (isExplained) return { ...finding, severity: 'note' };
  const cause = hiddenCause(text, checks);
  if (cause) return { ...finding, severity: 'warning', message: `${finding.message} ${cause}` };
  if (outcome.kind !== 'result' || !outcome.structured || !call.serverTool?.output) return finding;
  return {
    ...finding,
    message: `${finding.message} outputSchema does not apply to an error, but TypeScript SDK 1 clients check its structuredContent all the same.`,
  };
}

export function unflaggedError({ outcome: { isError, text, node }, subject }: Result): Finding | undefined {
  if (isError || !looksLikeError(text)) return undefined;
  const message = `${capitalize(subject)} reads like an error but lacks isError: true, so hosts take it for a success${quoteAtEnd(text)}`;
  return { rule: 'results/unflagged-error', severity: 'note', message, place: node };
}

/** An `isError` that clients will not read. */
export function errorFlagFault({ outcome: { node }, subject }: Result): Finding | undefined {
  const flag = node.present('isError');
  if (!flag || typeof flag.value === 'boolean') return undefined;
  const message = `isError in ${subject} is ${shorten(flag.text, 40)}, but must be true or false. Clients refuse the result, or take it for a success.`;
  return { rule: 'results/unflagged-error', severity: 'error', message, place: flag };
}

/** Calls that the server passed over. At the end of a paste, a missing response shows nothing. */
export function* unanswered(calls: readonly Call[]): Generator<Finding> {
  const last = calls.findLastIndex(({ server }) => server?.result);
  for (const call of calls.slice(0, Math.max(0, last))) {
    if (!call.server || call.server.result) continue;
    const message = `${describeCall(call)} has no response, although a later call has one. It may have hung, or be left out of the paste.`;
    yield { rule: 'results/no-response', severity: 'note', message, call, place: call.server.invocation.node };
  }
}
