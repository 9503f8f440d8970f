import { getOrCreate } from '../../collections';
import type { JsonNode } from '../../json/node';
import { LIMITS } from '../../limits';
import type { Envelope } from '../../read/types';
import type { McpEvent, RpcMessage } from './mcp-events';
import type { Located, Origin } from '../origin';
import { rpcIdOf } from './connection';
import { addressOf, sessionIdOf } from './connections';
import { McpReader } from './reader';
import { isToolResult } from './shapes';

/** The first event of a document, which is its JSON-RPC message if it has one. */
type Document = Located<McpEvent>;

/** The methods whose results can be recognised by their shape. */
const RESULT_SHAPES: [RegExp, (result: JsonNode) => boolean][] = [
  [/^(?:initialize|server\/discover)$/, (result) => result.has('capabilities')],
  [/^tools\/list$/, (result) => result.has('tools')],
  [/^(?:tools\/call|tasks\/result)$/, isToolResult],
];

const isUnpaired = (event: McpEvent): event is RpcMessage =>
  event.type === 'rpc' && event.kind === 'response' && !event.request && event.node.has('id');

const agree = (a: string | undefined, b: string | undefined): boolean => (a ?? b) === (b ?? a);

/** The HTTP+SSE transport may use any two paths of one host. */
const hostOf = (envelope: Envelope): string | undefined => addressOf(envelope)?.replace(/(\/\/[^/]*).*/s, '$1');

/** Excerpts often repeat an id, so the sender, the server and the shape of the result must also fit. */
function mayAnswer(response: RpcMessage, request: RpcMessage): boolean {
  const result = response.node.present('result');
  return (
    response.sender !== request.sender &&
    agree(hostOf(response.envelope), hostOf(request.envelope)) &&
    agree(sessionIdOf(response.envelope), sessionIdOf(request.envelope)) &&
    (!result || RESULT_SHAPES.every(([method, fits]) => method.test(request.method ?? '') === fits(result)))
  );
}

/** For each response that comes before its request, that request. */
function findLateRequests(messages: readonly RpcMessage[]): Map<McpEvent, RpcMessage> {
  const answered = new Set(messages.map(({ request }) => request));
  const waiting = new Map<string, RpcMessage[]>();
  const requestOf = new Map<McpEvent, RpcMessage>();
  for (const message of messages) {
    const { kind, method, node, envelope } = message;
    if (kind === 'request' && answered.has(message)) {
      // A session that is logged in order starts here, so earlier responses belong to another one.
      if (method === 'initialize') waiting.clear();
    } else if (kind === 'request') {
      const queue = waiting.get(rpcIdOf(node)) ?? [];
      const candidates = queue.slice(0, LIMITS.concurrentRequests).filter((early) => mayAnswer(early, message));
      const response = candidates.find((early) => addressOf(early.envelope) === addressOf(envelope)) ?? candidates[0];
      if (!response) continue;
      queue.splice(queue.indexOf(response), 1);
      requestOf.set(response, message);
    } else if (isUnpaired(message)) getOrCreate(waiting, rpcIdOf(node), () => []).push(message);
  }
  return requestOf;
}

/** The documents to read after each request: its response, and the messages that the server sent just before that. */
function findMoves(documents: readonly Document[], requestOf: Map<McpEvent, RpcMessage>): Map<McpEvent, Document[]> {
  const moves = new Map<McpEvent, Document[]>();
  let preceding: Document[] = [];
  for (const document of documents) {
    const { event } = document;
    const request = requestOf.get(event);
    if (request) moves.set(request, request.sender === 'client' ? [...preceding, document] : [document]);
    if (event.type === 'rpc' && event.kind === 'notification' && event.sender === 'server') preceding.push(document);
    else preceding = [];
  }
  return moves;
}

function readInOrder(documents: readonly Document[], moves: Map<McpEvent, Document[]>): Located<McpEvent>[] {
  const events: Located<McpEvent>[] = [];
  const emitted: McpEvent[] = [];
  const reader = new McpReader((event) => emitted.push(event));
  const read = (origin: Origin): void => {
    reader.read(origin.path.node, origin.envelope);
    for (const event of emitted.splice(0)) events.push({ event, origin });
  };
  const moved = new Set([...moves.values()].flat());
  let source: number | undefined;
  for (const { event, origin } of documents.filter((document) => !moved.has(document))) {
    if (origin.source !== (source ?? origin.source)) reader.flush();
    source = origin.source;
    read(origin);
    for (const { origin: early } of moves.get(event) ?? []) {
      // Only the request's URL names the session.
      const envelope = { ...early.envelope, url: origin.envelope.url ?? early.envelope.url };
      read({ ...early, index: origin.index, envelope });
    }
  }
  return events;
}

/**
 * Responses come before their requests when the two directions were captured separately, or in a HAR file whose event
 * stream was opened first. Events are immutable, so the documents are then read again, each response after its request.
 */
export function pairEarlyResponses(events: readonly Located<McpEvent>[]): readonly Located<McpEvent>[] {
  if (!events.some(({ event }) => isUnpaired(event))) return events;
  const requestOf = findLateRequests(events.flatMap(({ event }) => (event.type === 'rpc' ? event : [])));
  if (requestOf.size === 0) return events;
  const documents = events.filter(({ origin }, i) => origin.path !== events[i - 1]?.origin.path);
  return readInOrder(documents, findMoves(documents, requestOf));
}
