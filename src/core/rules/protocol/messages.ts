import { cacheLatest, getOrCreate, groupBy } from '../../collections';
import type { RpcMessage } from '../../formats/mcp/mcp-events';
import type { JsonNode } from '../../json/node';
import type { Call } from '../../run/run';
import { count, shorten } from '../../text';
import type { CheckedTraffic } from '../checks';
import type { Severity } from '../finding';
import type { Problem } from '../rule';

/** A JSON-RPC message with what the rest of the run adds to it. */
export interface CheckedMessage {
  message: RpcMessage;
  /** For a request, its response. */
  response?: RpcMessage;
  /** The call that the message makes or answers. */
  call?: Call;
}

export interface MessageProblem<Id extends string> {
  rule: Id;
  severity?: Severity;
  /** The rest of a sentence that starts with the message's name. */
  predicate: string;
  /** The default is the complete message. */
  place?: JsonNode;
  /** An official client fails on the message. */
  isRejected?: boolean;
}

export type MessageCheck<Id extends string> = (
  checked: CheckedMessage,
  run: CheckedTraffic,
) => MessageProblem<Id> | undefined;

/** Only messages as they were sent. An SDK's printed object or a copied part need not follow the protocol. */
export const messagesOf = cacheLatest((run: CheckedTraffic): CheckedMessage[] => {
  const responses = new Map<RpcMessage, RpcMessage>();
  for (const message of run.messages) if (message.request) responses.set(message.request, message);
  const calls = new Map<RpcMessage | undefined, Call>();
  for (const call of run.calls) if (call.server) calls.set(call.server.invocation.message, call);
  return run.messages
    .filter(({ node, envelope }) => node.has('jsonrpc') && !envelope.isDump && !node.hasGap())
    .map((message) => ({ message, response: responses.get(message), call: calls.get(message.request ?? message) }));
});

/** "The tools/call request of tide (id 4)". */
export function describeMessage({ kind, method, node, request }: RpcMessage): string {
  const id = node.get('id');
  const tool = method === 'tools/call' ? (request?.node ?? node).get('params')?.string('name') : undefined;
  const words = [
    method && shorten(method),
    kind === 'notification' ? 'message' : kind,
    tool && `of ${shorten(tool, 130)}`,
    id && `(id ${shorten(id.text)})`,
  ];
  return `The ${words.filter(Boolean).join(' ')}`;
}

/** Runs the checks on every message. Equal problems are reported once, because a sender usually repeats its mistake. */
export function checkMessages<Id extends string>(
  run: CheckedTraffic,
  checks: readonly MessageCheck<Id>[],
): Problem<Id>[] {
  const groups = new Map<string, { first: Problem<Id>; size: number; rejected: CheckedMessage[] }>();
  for (const checked of messagesOf(run)) {
    const { message, call } = checked;
    for (const check of checks) {
      const problem = check(checked, run);
      if (!problem) continue;
      const { rule, severity, predicate, place = message.node } = problem;
      const group = getOrCreate(groups, `${rule} ${severity} ${predicate}`, () => ({
        first: { rule, severity, message: `${describeMessage(message)} ${predicate}`, call, place },
        size: 0,
        rejected: [],
      }));
      group.size++;
      if (problem.isRejected) group.rejected.push(checked);
    }
  }
  return [...groups.values()].map(({ first, size, rejected }) => {
    const repeats = size > 1 ? ` The same applies to ${count(size - 1, 'later message')}.` : '';
    return { ...first, message: first.message + repeats, rejectedCalls: callsAffectedBy(rejected, run) };
  });
}

const callsByConnection = cacheLatest(({ calls }: CheckedTraffic) =>
  groupBy(calls, ({ server }) => server?.invocation.message.connection),
);

/** A client that fails on the handshake or on a listing makes none of the calls of that connection. */
function callsAffectedBy(rejected: readonly CheckedMessage[], run: CheckedTraffic): Call[] | undefined {
  if (rejected.length === 0) return undefined;
  const byConnection = callsByConnection(run);
  const setup = rejected.filter(
    ({ message: { method, node } }) => method === 'initialize' || node.get('result')?.has('tools'),
  );
  const connections = [...new Set(setup.map(({ message }) => message.connection))];
  return [...rejected.flatMap(({ call }) => call ?? []), ...connections.flatMap((one) => byConnection.get(one) ?? [])];
}

/** A request's problem is an error if the request was rejected, and only a note if it was served. */
export function severityByResponse(response: RpcMessage | undefined): Severity {
  if (!response) return 'warning';
  return response.node.present('error') ? 'error' : 'note';
}
