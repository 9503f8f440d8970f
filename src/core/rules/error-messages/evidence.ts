import { groupBy } from '../../collections';
import { findErrorMessages } from '../../error-messages';
import type { ErrorMessage } from '../../error-messages/types';
import type { McpResult } from '../../formats/events';
import type { Place } from '../../json/node';
import { impliedPassage } from '../../json/passage';
import type { Call, Run } from '../../run/run';
import type { CallChecks } from '../checks';
import { errorText } from '../explain/error-text';
import { withoutBareCopies } from './copies';
import { withoutEffects } from './effects';
import type { Evidence } from './explain';
import { locateAll } from './locate';

/** Bounds the search for the call of a message in a log. */
const MAX_COMPARED_CALLS = 1000;

const isAboutArguments = ({ subject = 'arguments' }: ErrorMessage): boolean => subject === 'arguments';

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

function messagesIn(text: string, place: Place): ErrorMessage[] {
  return [...findErrorMessages(impliedPassage(text, place))].filter(({ subject }) => subject !== 'stdout');
}

function* inResults(checks: ReadonlyMap<Call, CallChecks>): Generator<Evidence> {
  for (const call of checks.keys()) {
    const text = errorText(call);
    const place = call.server?.result?.node ?? call.model?.result?.node;
    for (const found of text && place ? messagesIn(text, place) : []) {
      // A tool may also fail on data of its own, so the message must say that it is about the call, or fit it.
      const isOwn = found.tool === undefined || call.name.endsWith(found.tool);
      if (!isOwn || (found.subject === undefined && !hasFault(call, found))) continue;
      const subject = found.subject ?? (found.fault.kind === 'unknown-tool' ? undefined : 'arguments');
      yield { message: { ...found, tool: call.name, subject }, call };
    }
  }
}

function* inUnpairedResult(result: McpResult): Generator<Evidence> {
  if (result.kind === 'protocol-error' || (result.kind === 'result' && result.isError))
    for (const message of messagesIn(result.text, result.node))
      yield { message, isInDoubt: !message.subject && !message.tool };
}

/** A server's error may quote a parser or a validator. Without a subject, it may be about any part of the request. */
function* inProviderErrors({ exchanges }: Run): Generator<Evidence> {
  for (const { error } of exchanges) {
    if (!error || error.causes.length > 0) continue;
    for (const message of messagesIn(error.message, error.place))
      if (message.subject ?? message.tool) yield { message, providerError: error };
  }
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

function* inSources({ sources }: Run, checks: ReadonlyMap<Call, CallChecks>): Generator<Evidence> {
  const messages = withoutBareCopies(sources.flatMap(({ errorMessages = [] }) => errorMessages));
  const calls = messages.length > 0 ? [...checks.keys()] : [];
  const callsByName = groupBy(calls, ({ name }) => name);
  for (const message of messages) {
    const { tool, subject, fault } = message;
    const call = callOf(message, tool === undefined ? calls : (callsByName.get(tool) ?? []));
    if (!call) yield { message, isInDoubt: calls.length > 0 && !tool && !subject };
    else if (fault.kind === 'unknown-tool') yield { message, call };
    else yield { message: { ...message, tool: call.name, subject: subject ?? 'arguments' }, call };
  }
}

/** The error messages of a run: in the results of its calls, and in the text around its traffic. */
export function* findEvidence(run: Run, checks: ReadonlyMap<Call, CallChecks>): Generator<Evidence> {
  yield* inSources(run, checks);
  yield* inResults(checks);
  yield* inProviderErrors(run);
  for (const result of run.unpairedResults) yield* inUnpairedResult(result);
}
