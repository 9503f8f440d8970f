import { getOrCreate } from '../../collections';
import { stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import type { Envelope } from '../../read/types';
import type { McpSession, RpcMessage } from './mcp-events';
import { REVISION_KEY } from './revisions';
import { mcpField, isToolResult } from './shapes';

type Sender = RpcMessage['sender'];

const SERVER_METHODS = /^(?:sampling|elicitation|roots)\/|^notifications\/(?:message|progress|tools|resources|prompts)/;

/** Pairs the JSON-RPC messages between one client and one server, and tracks the revision in use. */
export class Connection {
  private readonly open = new Map<string, RpcMessage[]>();
  private readonly usedIds = new Set<string>();
  private number: number;
  private negotiated: string | undefined;
  /** Whether it has had an `initialize` or a call. */
  isInUse = false;
  /** Undefined before the first listing. False while more pages follow. */
  hasCompleteListing: boolean | undefined;

  constructor(
    readonly session: McpSession,
    private readonly nextNumber: () => number,
  ) {
    this.number = nextNumber();
  }

  request(node: JsonNode, envelope: Envelope, method: string): RpcMessage {
    if (method === 'initialize') {
      this.open.clear();
      this.number = this.nextNumber();
      this.negotiated = undefined;
    }
    this.isInUse ||= method === 'initialize' || method === 'tools/call';
    const params = node.get('params');
    // `server/discover` only proposes a revision. A server that rejects it continues with an older one.
    const declared = params?.get('_meta')?.string(REVISION_KEY);
    if (declared && method !== 'server/discover') this.negotiated = declared;
    const isNotification = !node.has('id') && (node.has('jsonrpc') || method.startsWith('notifications/'));
    const message: RpcMessage = {
      type: 'rpc',
      kind: isNotification ? 'notification' : 'request',
      node,
      envelope,
      sender: envelope.sender ?? (SERVER_METHODS.test(method) ? 'server' : 'client'),
      method,
      session: this.session,
      connection: this.number,
      revision: this.revision(envelope),
    };
    if (isNotification) return message;
    const id = rpcIdOf(node);
    getOrCreate(this.open, id, () => []).push(message);
    if (message.sender === 'client') this.usedIds.add(id);
    return message;
  }

  response(node: JsonNode, envelope: Envelope): RpcMessage {
    const result = node.get('result');
    // Only a server has tools, so ignore a log that marks such a result as the client's.
    const isMismarked = envelope.sender === 'client' && result && (result.has('tools') || isToolResult(result));
    const markedSender = isMismarked ? 'server' : envelope.sender;
    const request = this.takeRequest(
      this.openId(rpcIdOf(node)),
      markedSender ? opposite(markedSender) : requesterOf(result),
      result,
      envelope,
    );
    if (result?.has('capabilities')) {
      this.negotiated = mcpField(result, 'protocolVersion')?.content()?.text ?? this.negotiated;
      this.session.name ??= mcpField(result, 'serverInfo')?.string('name');
    }
    const sender = markedSender ?? opposite(request?.sender ?? requesterOf(result) ?? 'client');
    const revision = request?.revision ?? this.revision(envelope);
    return {
      type: 'rpc',
      kind: 'response',
      node,
      envelope,
      sender,
      method: request?.method,
      request,
      session: this.session,
      connection: this.number,
      revision,
    };
  }

  isOpen(id: string): boolean {
    return this.open.has(this.openId(id));
  }

  hasUsedId(request: JsonNode): boolean {
    return request.has('id') && this.usedIds.has(rpcIdOf(request));
  }

  /** The open request with this id that the client sent. */
  clientRequest(id: JsonNode): RpcMessage | undefined {
    return this.open.get(stringify(id.exact))?.find((request) => request.sender === 'client');
  }

  /** The official clients take `"2"` as the answer to id 2. */
  private openId(id: string): string {
    return this.open.has(id) ? id : id.replace(/^"(\d+)"$/, '$1');
  }

  private revision(envelope: Envelope): string | undefined {
    return this.negotiated ?? envelope.headers?.get('mcp-protocol-version');
  }

  /** Each side numbers its own requests, so two can be open under one id. Either side may send a `ping`. */
  private takeRequest(
    id: string,
    requester: Sender | undefined,
    result: JsonNode | undefined,
    { requestId }: Envelope,
  ): RpcMessage | undefined {
    const candidates = this.open.get(id);
    if (!candidates) return undefined;
    const answersPing = result !== undefined && isEmpty(result);
    const fits = ({ sender, method }: RpcMessage): boolean => (method === 'ping' ? answersPing : sender === requester);
    // Clients of a server without sessions may use the same id. Then the HTTP request decides.
    let index = candidates.findIndex((request) => fits(request) && request.envelope.requestId === requestId);
    if (index === -1) index = candidates.findIndex(fits);
    if (requester === undefined && (index === -1 || !result)) index = candidates.length - 1;
    if (index === -1) return undefined;
    if (candidates.length === 1) this.open.delete(id);
    return candidates.splice(index, 1)[0];
  }
}

/** `1` and `"1"` are different ids. A message with no id gets the empty string. */
export function rpcIdOf(message: JsonNode): string {
  const id = message.get('id');
  return id ? stringify(id.exact) : '';
}

function opposite(sender: Sender): Sender {
  return sender === 'client' ? 'server' : 'client';
}

function isEmpty(result: JsonNode): boolean {
  for (const key in result.value as object) if (key !== '_meta' && key !== 'meta') return false;
  return true;
}

/** If the input does not show the direction, the shape of a result shows which side sent the request. */
function requesterOf(result: JsonNode | undefined): Sender | undefined {
  if (!result || isEmpty(result)) return undefined;
  return result.has('roots') || result.has('action') || (result.has('role') && result.has('model'))
    ? 'server'
    : 'client';
}
