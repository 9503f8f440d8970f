import type { JsonNode } from '../../json/node';
import { LIMITS } from '../../limits';
import type { Envelope } from '../../read/types';
import { Connection, rpcIdOf } from './connection';

/** The HTTP+SSE transport uses two paths for one server, and puts the session id in the query. */
const SSE_PATH = /\/(?:sse|messages?)\/?$/;
const SESSION_PARAMETER = /[?&]session_?id=([^&#]+)/i;

export function addressOf({ channel, url }: Envelope): string | undefined {
  return channel ?? url?.replace(/[?#].*/s, '').replace(SSE_PATH, '');
}

export function sessionIdOf({ headers, url, sessionId }: Envelope): string | undefined {
  return headers?.get('mcp-session-id') ?? (url && SESSION_PARAMETER.exec(url)?.[1]) ?? sessionId;
}

/** Finds the connection that a message belongs to: by the server's address and the session id, or else by position. */
export class Connections {
  private readonly byKey = new Map<string, Connection>();
  private readonly byRequestId = new Map<string | undefined, Connection>();
  /** The most recently used is last. */
  private readonly recent: Connection[] = [];
  private isAtSourceStart = false;
  private count = 0;

  startSource(): void {
    this.isAtSourceStart = true;
  }

  forRequest(node: JsonNode, envelope: Envelope, method: string): Connection {
    const known = this.byEnvelope(envelope);
    // A log that names its servers shows a restart of the same server. Otherwise it may be another one.
    if (method === 'initialize') return this.use(known?.isInUse && !envelope.channel ? undefined : known, envelope);
    const isNewList = method === 'tools/list' && !node.get('params')?.has('cursor') && known?.hasCompleteListing;
    const isOtherLog = this.isAtSourceStart && !addressOf(envelope) && (isNewList || known?.hasUsedId(node));
    return this.use(isOtherLog ? undefined : known, envelope);
  }

  forResponse(node: JsonNode, envelope: Envelope): Connection {
    const waiting = this.waitingFor(rpcIdOf(node), envelope);
    if (!waiting) return this.forExcerpt(envelope, Array.isArray(node.get('result')?.get('tools')?.value));
    // The response to `initialize` assigns the session id.
    const id = sessionIdOf(envelope);
    if (id !== undefined && waiting.session.id === undefined) {
      waiting.session.id = id;
      this.byKey.set(`${waiting.session.address} ${id}`, waiting);
    }
    return this.use(waiting, envelope);
  }

  /** For a listing or a result that answers no request. */
  forExcerpt(envelope: Envelope, isListing: boolean): Connection {
    const known = this.byEnvelope(envelope) ?? (addressOf(envelope) ? undefined : this.recent.at(-1));
    const isOtherServer = isListing && this.isAtSourceStart && !addressOf(envelope) && known?.hasCompleteListing;
    return this.use(isOtherServer ? undefined : known, envelope);
  }

  /** The connection with an open request of this id. A response often lacks the address or session of its request. */
  waitingFor(id: string, envelope: Envelope): Connection | undefined {
    const own = [this.byRequestId.get(envelope.requestId), this.byEnvelope(envelope)].find((one) => one?.isOpen(id));
    if (own) return own;
    // A URL that no request has may be the same server after a redirect or behind a proxy.
    const isKnown = envelope.channel || this.recent.some(({ session }) => session.address === addressOf(envelope));
    const [address, sessionId] = [isKnown ? addressOf(envelope) : undefined, sessionIdOf(envelope)];
    return this.recent.findLast(
      (connection) =>
        connection.isOpen(id) &&
        (address ?? connection.session.address) === (connection.session.address ?? address) &&
        (sessionId ?? connection.session.id) === (connection.session.id ?? sessionId),
    );
  }

  private byEnvelope(envelope: Envelope): Connection | undefined {
    return this.byKey.get(keyOf(envelope));
  }

  /** Starts a new connection if none is given. */
  private use(known: Connection | undefined, envelope: Envelope): Connection {
    this.isAtSourceStart = false;
    const connection =
      known ?? new Connection({ address: addressOf(envelope), id: sessionIdOf(envelope) }, () => this.count++);
    if (!known) this.byKey.set(keyOf(envelope), connection);
    if (envelope.requestId !== undefined) this.byRequestId.set(envelope.requestId, connection);
    if (this.recent.at(-1) === connection) return connection;
    if (this.recent.includes(connection)) this.recent.splice(this.recent.indexOf(connection), 1);
    if (this.recent.push(connection) > LIMITS.concurrentRequests) this.recent.shift();
    return connection;
  }
}

function keyOf(envelope: Envelope): string {
  const [address, id] = [addressOf(envelope), sessionIdOf(envelope)];
  return (address ?? id) === undefined ? '' : `${address} ${id}`;
}
