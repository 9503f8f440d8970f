import { getOrCreate } from '../../collections';
import type { RpcMessage } from '../../formats/mcp/mcp-events';
import { rpcIdOf } from '../../formats/mcp/connection';
import { isBefore, REVISIONS } from '../../formats/mcp/revisions';
import { equal } from '../../json/exact';
import { shorten } from '../../text';
import { defineRules } from '../rule';
import { checkMessages, type CheckedMessage, type MessageCheck, type MessageProblem } from './messages';

type IdProblem = MessageProblem<'mcp/id-reused' | 'mcp/response-id'>;

/** Follows the request ids of one connection, message by message. */
class IdTracker {
  private readonly latest = { client: new Map<string, CheckedMessage>(), server: new Map<string, CheckedMessage>() };
  private readonly answered = new Set<RpcMessage>();
  private hasInitialize = false;
  private lastFromClient: CheckedMessage | undefined;

  checkRequest(request: CheckedMessage): IdProblem | undefined {
    const { node, revision, method, envelope, sender, session } = request.message;
    if (method === 'initialize') this.hasInitialize = true;
    if (sender === 'client') this.lastFromClient = request;
    const id = rpcIdOf(node);
    const earlier = this.latest[sender].get(id);
    this.latest[sender].set(id, request);
    // Where the log does not show the sender, a ping may come from the other side.
    if (!earlier || (!envelope.sender && (method === 'ping' || earlier.message.method === 'ping'))) return undefined;
    // Without sessions, two HTTP requests may come from different clients, and each has a response of its own.
    if (envelope.url && envelope.requestId && session.id === undefined) return undefined;
    const problem = (predicate: string): IdProblem => ({ rule: 'mcp/id-reused', predicate, place: node.get('id') });
    if (this.answered.has(earlier.message)) {
      if (!this.hasInitialize || !isBefore(revision, REVISIONS.stateless)) return undefined;
      return problem(`repeats the id of an earlier request, which MCP ${revision} forbids within a connection.`);
    }
    if (!earlier.response || equal(node.exact, earlier.message.node.exact)) return undefined;
    return problem('repeats the id of a request that is still open, so their responses cannot be distinguished.');
  }

  checkResponse({ node, request, sender }: RpcMessage): IdProblem | undefined {
    const rule = 'mcp/response-id';
    const id = node.present('id');
    if (request) {
      this.answered.add(request);
      if (!id || typeof id.value === typeof request.node.get('id')?.value) return undefined;
      const predicate =
        "has its request's id as a string, and a string and a number differ. The official TypeScript and Python clients match them anyway, but other clients may not. Send the number.";
      return { rule, severity: 'warning', predicate, place: id };
    }
    if (!id) return node.has('result') ? { rule, predicate: 'has no id, so it answers no request.' } : undefined;
    const requests = this.latest[sender === 'client' ? 'server' : 'client'];
    const withOtherType = typeof id.value === 'number' && requests.get(JSON.stringify(id.text));
    if (withOtherType && !withOtherType.response) {
      const predicate = `does not match its request's id, ${shorten(rpcIdOf(withOtherType.message.node))}: a string and a number differ, so a client that compares ids exactly gets no answer.`;
      return { rule, predicate, place: id };
    }
    if (!this.hasInitialize || sender === 'client') return undefined;
    const warning = (predicate: string): IdProblem => ({ rule, severity: 'warning', predicate, place: id });
    const earlier = requests.get(rpcIdOf(node))?.response;
    if (earlier)
      return equal(earlier.node.exact, node.exact) ? undefined : warning('is a second answer to one request.');
    if (!this.lastFromClient || this.lastFromClient.response) return undefined;
    const waitingId = shorten(rpcIdOf(this.lastFromClient.message.node));
    return warning(`answers no request, while the request with id ${waitingId} is never answered.`);
  }
}

export const requestIds = defineRules({
  phase: 'protocol',
  needs: 'mcp',
  rules: { 'mcp/id-reused': { severity: 'warning' }, 'mcp/response-id': { severity: 'error' } },
  check(run) {
    const trackers = new Map<number, IdTracker>();
    const checkId: MessageCheck<IdProblem['rule']> = (checked) => {
      const { kind, connection } = checked.message;
      if (kind === 'notification') return undefined;
      const tracker = getOrCreate(trackers, connection, () => new IdTracker());
      return kind === 'request' ? tracker.checkRequest(checked) : tracker.checkResponse(checked.message);
    };
    return checkMessages(run, [checkId]);
  },
});
