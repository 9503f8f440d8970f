import type { RpcMessage } from '../../formats/mcp/mcp-events';
import { findMcpMismatch, pathFrom, type McpMismatch } from '../../formats/mcp/check-shape';
import { BODY, PARAMS, RESULTS, type McpShape } from '../../formats/mcp/message-shapes';
import { isToolDefinition } from '../../formats/mcp/shapes';
import type { JsonNode } from '../../json/node';
import type { JsonObject } from '../../json/value';
import { shorten } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, severityByResponse, type MessageCheck, type MessageProblem } from './messages';

const rule = 'mcp/shape';
type Check = MessageCheck<typeof rule>;

const RESPONSE_KEYS = new Set(['jsonrpc', 'id', 'result', 'error']);
const DROPPED = 'The official TypeScript clients drop the message and time out.';
const EFFECTS = new Map([
  ['initialize', 'The official TypeScript clients do not connect.'],
  ['tools/list', 'The official TypeScript clients throw in listTools, so no tool loads.'],
]);

function describe({ place, problem }: McpMismatch, { node }: RpcMessage): string {
  const tool = /^\/result\/tools\/\d+/.exec(place.pointerIn(node))?.[0];
  const name = tool && node.nearest(tool).string('name');
  return `has the wrong shape: ${pathFrom(node, place)}${name ? ` (in ${shorten(name)})` : ''} ${problem}`;
}

/** The Python SDK's own dumps have `meta` in place of `_meta`, and null for each field that is not set. */
function mismatchIn(body: JsonNode, shape: McpShape, { revision }: RpcMessage): McpMismatch | undefined {
  return findMcpMismatch(body, shape, { revision, isDump: body.has('meta') });
}

/** A result that is not final has other fields. */
const isInterim = (result: JsonNode): boolean =>
  (result.string('resultType') ?? 'complete') !== 'complete' || result.has('task');

const resultShape: Check = ({ message }) => {
  const result = message.kind === 'response' && !message.node.has('error') ? message.node.get('result') : undefined;
  if (!result) return undefined;
  const method = message.method ?? (result.items('tools').some(isToolDefinition) ? 'tools/list' : '');
  const shape = RESULTS.get(method);
  // `mcp/envelope` reports a list that has no array of tools.
  const lacksTools = method === 'tools/list' && result.value !== null && !Array.isArray(result.get('tools')?.value);
  if (!shape || lacksTools) return undefined;
  const inBody = mismatchIn(result, BODY, message);
  const mismatch = inBody ?? (isInterim(result) ? undefined : mismatchIn(result, shape, message));
  if (!mismatch) return undefined;
  const { kind, place } = mismatch;
  const isRejected = kind !== 'too-new' && message.sender === 'server';
  const effect = inBody ? DROPPED : (EFFECTS.get(method) ?? 'The official TypeScript clients throw on it.');
  const predicate = describe(mismatch, message) + (isRejected ? ` ${effect}` : '');
  return { rule, severity: kind === 'invalid' ? undefined : 'warning', predicate, place, isRejected };
};

const paramsShape: Check = ({ message, response }): MessageProblem<typeof rule> | undefined => {
  const shape = message.kind === 'response' ? undefined : PARAMS.get(message.method ?? '');
  const params = shape && message.node.object('params');
  const mismatch = params && (mismatchIn(params, BODY, message) ?? mismatchIn(params, shape, message));
  if (!mismatch) return undefined;
  return {
    rule,
    severity: severityByResponse(response),
    predicate: describe(mismatch, message),
    place: mismatch.place,
  };
};

const unknownKey: Check = ({ message: { kind, node, request, sender } }) => {
  if (kind !== 'response' || sender !== 'server' || !request) return undefined;
  for (const key in node.value as JsonObject) {
    // A key that the request has too was probably added by a logger.
    if (RESPONSE_KEYS.has(key) || request.node.has(key)) continue;
    const predicate = `has the key ${shorten(key)}, which JSON-RPC does not define. ${DROPPED} Remove it, unless a logger added it.`;
    return { rule, severity: 'warning', predicate, place: node.get(key), isRejected: true };
  }
  return undefined;
};

export const messageShapes = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { [rule]: { severity: 'error' } },
  check: (run) => checkMessages(run, [resultShape, paramsShape, unknownKey]),
});
