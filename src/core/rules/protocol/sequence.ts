import { getOrCreate } from '../../collections';
import type { RpcMessage } from '../../formats/events';
import { rpcIdOf } from '../../formats/mcp/connection';
import { isBefore, isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import { equal, stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { quote, shorten } from '../../text';
import type { Breach } from './breach';

/** The rules that look back over the messages of one connection. */
export class Sequence {
  private readonly latest = { client: new Map<string, RpcMessage>(), server: new Map<string, RpcMessage>() };
  private readonly answered = new Set<RpcMessage>();
  /** `input_required` responses that await their retry, by the call that they answer. */
  private readonly asking = new Map<string, RpcMessage[]>();
  private isSeenFromStart = false;
  private lastFromClient: RpcMessage | undefined;

  constructor(private readonly responses: ReadonlyMap<RpcMessage, RpcMessage>) {}

  next(message: RpcMessage): Breach | undefined {
    if (message.kind === 'notification') return undefined;
    if (message.kind === 'response') return this.response(message);
    if (message.method === 'initialize') this.isSeenFromStart = true;
    if (message.sender === 'client') this.lastFromClient = message;
    const id = rpcIdOf(message.node);
    const earlier = this.latest[message.sender].get(id);
    this.latest[message.sender].set(id, message);
    return (earlier && this.reusedId(message, earlier)) ?? (this.asking.size > 0 ? this.retry(message) : undefined);
  }

  private reusedId({ node, revision, method, envelope }: RpcMessage, earlier: RpcMessage): Breach | undefined {
    // Without direction marks, a ping may be the other side's.
    if (!envelope.sender && (method === 'ping' || earlier.method === 'ping')) return undefined;
    const breach = { rule: 'mcp/id-reused', severity: 'warning', place: node.get('id') } as const;
    if (this.answered.has(earlier)) {
      if (!this.isSeenFromStart || !isBefore(revision, REVISIONS.stateless)) return undefined;
      return {
        ...breach,
        predicate: `repeats the id of an earlier request, which MCP ${revision} forbids within a connection.`,
      };
    }
    if (!this.responses.has(earlier) || equal(node.exact, earlier.node.exact)) return undefined;
    return {
      ...breach,
      predicate: 'repeats the id of a request that is still open, so their responses cannot be told apart.',
    };
  }

  private response(message: RpcMessage): Breach | undefined {
    const { node, request, sender } = message;
    if (request) {
      this.answered.add(request);
      if (node.get('result')?.string('resultType') === 'input_required')
        getOrCreate(this.asking, callKey(request.node), () => []).push(message);
      return undefined;
    }
    const id = node.present('id');
    if (!id)
      return node.has('result')
        ? { rule: 'mcp/response-id', severity: 'error', predicate: 'has no id, so it answers no request.' }
        : undefined;
    const breach = { rule: 'mcp/response-id', place: id } as const;
    const asked = this.latest[sender === 'client' ? 'server' : 'client'];
    const twin = asked.get(typeof id.value === 'string' ? id.value : JSON.stringify(id.text));
    if (twin && !this.responses.has(twin))
      return {
        ...breach,
        severity: 'error',
        predicate: `does not match its request's id, ${shorten(rpcIdOf(twin.node))}: a string and a number differ, so the client goes on waiting.`,
      };
    if (!this.isSeenFromStart || sender === 'client') return undefined;
    const earlier = this.responses.get(asked.get(rpcIdOf(node))!);
    if (earlier)
      return equal(earlier.node.exact, node.exact)
        ? undefined
        : { ...breach, severity: 'warning', predicate: 'is a second answer to one request.' };
    const waiting = this.lastFromClient;
    if (!waiting || this.responses.has(waiting)) return undefined;
    return {
      ...breach,
      severity: 'warning',
      predicate: `answers no request, while the request with id ${shorten(rpcIdOf(waiting.node))} is never answered.`,
    };
  }

  private retry({ node }: RpcMessage): Breach | undefined {
    const params = node.get('params');
    const state = params?.string('requestState');
    if (state === undefined && !params?.has('inputResponses')) return undefined;
    const waiting = this.asking.get(callKey(node)) ?? [];
    const stateOf = (response: RpcMessage): string | undefined => response.node.get('result')!.string('requestState');
    const [asked] = waiting.splice(
      waiting.findLastIndex((response) => stateOf(response) === state),
      1,
    );
    if (!asked) return undefined;
    const breach = { rule: 'mcp/retry', severity: 'error' } as const;
    const given = stateOf(asked);
    if (given !== state) {
      const predicate =
        given === undefined
          ? 'sends a requestState, although the server gave none.'
          : `${state === undefined ? 'leaves out requestState' : `has the requestState ${quote(state)}`}, but must echo the server's ${quote(given)} exactly.`;
      return { ...breach, predicate, place: params!.get('requestState') };
    }
    return rpcIdOf(asked.node) === rpcIdOf(node)
      ? { ...breach, predicate: 'keeps the id of the request that it retries. A retry needs a new one.' }
      : undefined;
  }
}

/** No field of a retry points at the first try, so it is known by what it asks. */
function callKey(request: JsonNode): string {
  const params = request.get('params');
  return [request.get('method'), params?.get('name'), params?.get('uri'), params?.get('arguments')]
    .map((part) => stringify(part?.exact, true))
    .join();
}

/**
 * Batches where the revision has none. An array is also how people save a log, so it counts only where it is
 * one document among others and holds the messages of one side.
 */
export function batchBreaches(messages: readonly RpcMessage[]): Map<RpcMessage, Breach> {
  const batches = new Map<JsonNode, RpcMessage[]>();
  for (const message of messages) {
    const { parent } = message.node;
    if (parent && !parent.parent && Array.isArray(parent.value)) getOrCreate(batches, parent, () => []).push(message);
  }
  const breaches = new Map<RpcMessage, Breach>();
  for (const [place, batch] of batches) {
    const first = batch[0]!;
    if (batch.length === messages.length || batch.some(({ kind }) => kind === 'response')) continue;
    const isGone =
      isAtLeast(first.revision, REVISIONS.structuredContent) || isBefore(first.revision, REVISIONS.batches);
    if (!isGone && !batch.some(({ method }) => method === 'initialize')) continue;
    const predicate = `is sent in a batch${isGone ? `, which MCP ${first.revision} does not allow` : ' with initialize, which must stand alone'}. Send the messages one by one.`;
    breaches.set(first, { rule: 'mcp/batch', severity: 'warning', predicate, place });
  }
  return breaches;
}
