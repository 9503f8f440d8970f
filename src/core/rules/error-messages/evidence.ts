import { groupBy } from '../../collections';
import { findErrorMessages, findProviderMessage } from '../../error-messages';
import type { ErrorMessage } from '../../error-messages/types';
import { findQuotedError } from '../../formats/errors/quoted';
import type { McpResult } from '../../formats/mcp/mcp-events';
import { readMcpError } from '../../formats/mcp/shapes';
import type { Place } from '../../json/node';
import { impliedPassage, sourcePassage } from '../../json/passage';
import type { Call, Run, Traffic } from '../../run/run';
import type { CallChecks, CheckedTraffic } from '../checks';
import { errorText, orphanErrorText, serverFailure } from '../explain/error-text';
import { withoutBareCopies } from './copies';
import { withoutEffects } from './effects';
import type { MessageEvidence } from './explain';
import { locateAll } from './locate';

/** Bounds the search for the call of a message in a log. */
const MAX_COMPARED_CALLS = 1000;

const isAboutArguments = ({ subject = 'arguments' }: ErrorMessage): boolean => subject === 'arguments';

/** Where the paste has the failed result, the rules on results report this. */
const isToolException = ({ fault }: ErrorMessage): boolean =>
  fault.kind === 'stated' && fault.problem === 'tool-exception';

/** Whether the call has the fault that the message describes. */
function hasFault(call: Call, message: ErrorMessage): boolean {
  const { fault, tool } = message;
  if (!isAboutArguments(message) || fault.kind === 'unknown-tool') return tool !== undefined;
  if (fault.kind === 'unspecified') return fault.check !== 'call-syntax' || call.isText === true;
  if (fault.kind === 'invalid-json') return call.arguments.syntaxError !== undefined;
  const { node } = call.arguments;
  return (
    fault.kind === 'invalid-value' && node !== undefined && locateAll(node, withoutEffects(fault.issues)) !== undefined
  );
}

async function messagesIn(text: string, place: Place): Promise<ErrorMessage[]> {
  return (await findErrorMessages(impliedPassage(text, place))).filter(
    (message) => message.subject !== 'stdout' && !isToolException(message),
  );
}

/** The messages in an MCP error, or in a result that has isError. */
async function messagesInFailure(result: McpResult): Promise<ErrorMessage[]> {
  const [text, place] = [serverFailure(result), result.node];
  if (text === undefined) return [];
  const error = findQuotedError(place);
  if (error) return [{ library: 'provider', fault: { kind: 'rejected-request', error }, place }];
  // The readers know the code in the form that clients print.
  return messagesIn(result.kind === 'protocol-error' ? `MCP error ${result.code}: ${text}` : text, place);
}

async function messagesInResult(call: Call): Promise<ErrorMessage[]> {
  const result = call.server?.result;
  if (result && serverFailure(result) !== undefined) return messagesInFailure(result);
  const [text, place] = [errorText(call), result?.node ?? call.model?.result?.node];
  return text && place ? messagesIn(text, place) : [];
}

async function* inResults(checks: ReadonlyMap<Call, CallChecks>): AsyncGenerator<MessageEvidence> {
  for (const call of checks.keys()) {
    for (const found of errorText(call) === undefined ? [] : await messagesInResult(call)) {
      if (found.fault.kind === 'stated' || found.fault.kind === 'rejected-request') {
        yield { message: found, call };
        continue;
      }
      // A tool may also fail on data of its own, so the message must say that it is about the call, or fit it.
      const isOwn = found.tool === undefined || call.name.endsWith(found.tool);
      if (!isOwn || (found.subject === undefined && !hasFault(call, found))) continue;
      const subject = found.subject ?? (found.fault.kind === 'unknown-tool' ? undefined : 'arguments');
      yield { message: { ...found, tool: call.name, subject }, call };
    }
  }
}

/** The failures that belong to no call: results without their request, and errors of other requests. */
async function* inOtherFailures({
  unpairedResults,
  messages,
  calls,
  exchanges,
}: Traffic): AsyncGenerator<MessageEvidence> {
  const isAboutTool = ({ tool, subject }: ErrorMessage): boolean => (tool ?? subject) !== undefined;
  for (const result of unpairedResults)
    for (const message of await messagesInFailure(result))
      if (isAboutTool(message) || !message.needsContext) yield { message, failure: result.node };
  for (const { kind, method, node } of messages) {
    const failure = kind === 'response' && method !== 'tools/call' ? node.present('error') : undefined;
    for (const message of failure ? await messagesInFailure(readMcpError(failure)) : [])
      if (isAboutTool(message) || !message.fault.kind.startsWith('invalid-')) yield { message, failure };
  }
  // In a conversation with calls, a result in a history is read with its call.
  for (const step of calls.length > 0 ? [] : exchanges.flatMap(({ request }) => request?.steps ?? [])) {
    const text = step.type === 'result' && orphanErrorText(step);
    for (const message of text ? await messagesIn(text, step.node) : []) if (isAboutTool(message)) yield { message };
  }
}

/** A server's error may quote a parser or a validator. Without a subject, it may be about any part of the request. */
async function* inProviderErrors({ exchanges }: Traffic): AsyncGenerator<MessageEvidence> {
  for (const { error } of exchanges) {
    if (!error || error.causes.length > 0) continue;
    for (const message of await messagesIn(error.message, error.place))
      if (message.subject ?? message.tool) yield { message, providerError: error };
  }
}

/** Line prefixes or wrapping may separate an error that was pasted alone from the words that give its cause. */
export async function findSeparatedCause({ exchanges, sources }: Run): Promise<MessageEvidence[]> {
  const { error, request } = exchanges[0] ?? {};
  if (!error || request || exchanges.length > 1 || error.causes.length > 0) return [];
  const { source } = error.place.span();
  const messages = await findProviderMessage(sourcePassage(sources[source]?.text ?? '', source));
  return messages.map((message) => ({ message, providerError: error }));
}

/** The last call before the message that has its fault, or else the first one after it. */
function callOf(message: ErrorMessage, calls: readonly Call[]): Call | undefined {
  const candidates = calls.slice(-MAX_COMPARED_CALLS).filter((call) => hasFault(call, message));
  if (candidates.length < 2) return candidates[0];
  const { source, start } = message.place.span();
  const isBefore = (call: Call): boolean => {
    const span = call.arguments.span();
    return span.source < source || (span.source === source && span.start < start);
  };
  return candidates.findLast(isBefore) ?? candidates[0];
}

/** The error messages in the text around the traffic, such as the other lines of a log. */
export function* findSourceEvidence(
  { sources }: Run,
  checks: ReadonlyMap<Call, CallChecks>,
): Generator<MessageEvidence> {
  const messages = withoutBareCopies(sources.flatMap(({ errorMessages = [] }) => errorMessages));
  const calls = messages.length > 0 ? [...checks.keys()] : [];
  const callsByName = groupBy(calls, ({ name }) => name);
  for (const message of messages) {
    if (calls.length > 0 && isToolException(message)) continue;
    const { tool, subject, fault } = message;
    const call = callOf(message, tool === undefined ? calls : (callsByName.get(tool) ?? []));
    if (!call) yield { message };
    else if (fault.kind === 'unknown-tool') yield { message, call };
    else yield { message: { ...message, tool: call.name, subject: subject ?? 'arguments' }, call };
  }
}

/** A quick test before `findTrafficEvidence`, which costs too much to run for each of 100,000 conversations. */
export function mayHaveEvidence({ checks, calls, exchanges, unpairedResults, messages }: CheckedTraffic): boolean {
  if (calls.length === 0 || unpairedResults.length > 0 || exchanges.some(({ error }) => error)) return true;
  for (const call of checks.keys()) if (errorText(call) !== undefined) return true;
  return messages.some(({ node }) => node.has('error'));
}

/** The error messages in the results and provider errors of one conversation. */
export async function* findTrafficEvidence(traffic: CheckedTraffic): AsyncGenerator<MessageEvidence> {
  yield* inResults(traffic.checks);
  yield* inProviderErrors(traffic);
  yield* inOtherFailures(traffic);
}
