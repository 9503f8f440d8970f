import { getOrCreate } from '../../collections';
import type { RpcMessage } from '../../formats/mcp/mcp-events';
import { rpcIdOf } from '../../formats/mcp/connection';
import { CAPABILITIES_KEY, isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import { stringify } from '../../json/exact';
import { list, quote, shorten } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, type MessageCheck, type MessageProblem } from './messages';

const METHODS_THAT_MAY_ASK = ['tools/call', 'prompts/get', 'resources/read'];

const asksForInput = ({ node }: RpcMessage): boolean => node.get('result')?.string('resultType') === 'input_required';
const stateOf = ({ node }: RpcMessage): string | undefined => node.get('result')?.string('requestState');

const checkResult: MessageCheck<'mcp/input-required'> = ({ message }) => {
  const { node, method, request, revision } = message;
  const result = isAtLeast(revision, REVISIONS.stateless) && asksForInput(message) && node.object('result');
  if (!result) return undefined;
  const problem = { rule: 'mcp/input-required', place: result } as const;
  if (method !== undefined && !METHODS_THAT_MAY_ASK.includes(method))
    return { ...problem, predicate: `is input_required, which may answer only ${list(METHODS_THAT_MAY_ASK)}.` };
  if (!result.has('inputRequests') && !result.has('requestState')) {
    const predicate = 'is input_required with neither inputRequests nor requestState, so the client cannot continue.';
    return { ...problem, predicate };
  }
  const declared = request?.node.get('params')?.get('_meta')?.object(CAPABILITIES_KEY);
  for (const place of result.get('inputRequests')?.children() ?? []) {
    const capability = place.string('method')?.split('/')[0];
    if (!capability || !declared || declared.has(capability)) continue;
    const predicate = `asks for ${shorten(capability)}, a capability that the client did not declare.`;
    return { ...problem, predicate, place };
  }
  return undefined;
};

/** A retry has no reference to the first request, so the two are matched by their content. */
function requestKey({ node, connection }: RpcMessage): string {
  const params = node.get('params');
  const parts = [node.get('method'), params?.get('name'), params?.get('uri'), params?.get('arguments')];
  return [connection, ...parts.map((part) => stringify(part?.exact, true))].join();
}

/** `waiting` has the `input_required` responses that have had no retry yet, by `requestKey`. */
function checkRetry(message: RpcMessage, waiting: Map<string, RpcMessage[]>): MessageProblem<'mcp/retry'> | undefined {
  if (message.request && asksForInput(message))
    getOrCreate(waiting, requestKey(message.request), () => []).push(message);
  if (message.kind !== 'request' || waiting.size === 0) return undefined;
  const params = message.node.get('params');
  const state = params?.string('requestState');
  if (state === undefined && !params?.has('inputResponses')) return undefined;
  const candidates = waiting.get(requestKey(message)) ?? [];
  // With no equal state the index is -1, which takes the latest response.
  const index = candidates.findLastIndex((response) => stateOf(response) === state);
  const [response] = candidates.splice(index, 1);
  if (!response) return undefined;
  const rule = 'mcp/retry';
  const expected = stateOf(response);
  if (expected === state) {
    const predicate = 'keeps the id of the request that it retries. A retry needs a new one.';
    return rpcIdOf(response.node) === rpcIdOf(message.node) ? { rule, predicate } : undefined;
  }
  const place = params?.get('requestState');
  if (expected === undefined) return { rule, predicate: 'sends a requestState, although the server gave none.', place };
  const sent = state === undefined ? 'leaves out requestState' : `has the requestState ${quote(state)}`;
  return { rule, predicate: `${sent}, but must echo the server's ${quote(expected)} exactly.`, place };
}

export const inputRequired = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { 'mcp/input-required': { severity: 'error' }, 'mcp/retry': { severity: 'error' } },
  check(run) {
    const waiting = new Map<string, RpcMessage[]>();
    return checkMessages(run, [checkResult, ({ message }) => checkRetry(message, waiting)]);
  },
});
