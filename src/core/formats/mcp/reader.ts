import { getOrCreate } from '../../collections';
import { equal, stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { Envelope } from '../../read/types';
import type { Emit, Invocation, McpResult, RpcMessage } from '../events';
import type { FormatReader } from '../format';
import { Connection } from './connection';
import {
  mcpField,
  hasNextPage,
  isCallParams,
  isListing,
  isToolDefinition,
  isToolResult,
  readMcpError,
  readMcpResult,
  readMcpTool,
  nonNullField,
  taskIdOf,
} from './shapes';

/** Methods that mark a message as MCP's where it was copied without `jsonrpc`. */
const BARE_METHODS = /^(?:(?:tools|tasks)\/\w+|notifications\/[\w/]+|initialize)$/;

export class McpReader implements FormatReader {
  private readonly connections = new Map<string, Connection>();
  private readonly invocations = new Map<RpcMessage, Invocation>();
  private readonly tasks = new Map<string, Invocation>();
  private readonly channelsMidListing = new Set<string>();
  /** A result pasted without its envelope belongs to the call before it. */
  private unanswered: Invocation | undefined;
  /** Without a listing, a name and arguments alone are probably a model's call. */
  private hasListing = false;
  private last: { node: JsonNode; isDump: boolean } | undefined;

  constructor(private readonly emit: Emit) {}

  read(node: JsonNode, envelope: Envelope): string | undefined {
    if (this.readMessage(node, envelope)) return 'message';
    if (isListing(node)) {
      this.readListing(node, envelope, undefined);
      return 'tool list';
    }
    if (this.hasListing && isCallParams(node)) {
      const message = this.connection(envelope).request(node, envelope, 'tools/call');
      this.readInvocation(message, node, envelope.channel ?? '');
      return 'call';
    }
    const error = this.bareErrorIn(node);
    if (isToolResult(node)) this.end(this.unanswered, readMcpResult(node, envelope.isDump === true));
    else if (error) this.end(this.unanswered, readMcpError(error));
    else return undefined;
    return 'tool result';
  }

  private readMessage(node: JsonNode, envelope: Envelope): boolean {
    const method = node.string('method');
    const isAnswer = node.has('result') || node.has('error');
    if (node.has('jsonrpc') && this.isReprint(node, envelope)) return true;
    if (method !== undefined && (node.has('jsonrpc') || BARE_METHODS.test(method)))
      this.readRequest(this.connection(envelope).request(node, envelope, method));
    else if (
      node.has('jsonrpc') ? isAnswer || node.has('id') : isAnswer && this.isOpenRequest(node.get('id'), envelope)
    )
      this.readResponse(this.connection(envelope).response(node, envelope));
    else return false;
    return true;
  }

  /** The Python SDK's debug log prints a message at each layer: as bytes, and then as its objects. */
  private isReprint(node: JsonNode, { isDump = false }: Envelope): boolean {
    const { last } = this;
    this.last = { node, isDump };
    if (!last || !(isDump || last.isDump) || !node.present('id')) return false;
    return ['id', 'method', 'params'].every((key) => equal(node.present(key)?.exact, last.node.present(key)?.exact));
  }

  /** The Inspector's history shows a failure as `{"error": "…"}`, after a request with no id. */
  private bareErrorIn(node: JsonNode): JsonNode | undefined {
    const error = this.unanswered && this.unanswered.id === undefined ? node.get('error') : undefined;
    return error && node.children().length === 1 ? error : undefined;
  }

  private isOpenRequest(id: JsonNode | undefined, envelope: Envelope): boolean {
    return id !== undefined && this.connection(envelope).clientRequest(id) !== undefined;
  }

  private connection({ channel = '' }: Envelope): Connection {
    return getOrCreate(this.connections, channel, () => new Connection());
  }

  private readRequest(message: RpcMessage): void {
    this.emit(message);
    const { node, method, envelope } = message;
    const channel = envelope.channel ?? '';
    const params = node.get('params');
    if (method === 'notifications/tools/list_changed') this.emit({ type: 'listing-expired', channel });
    if (!params) return;
    if (method === 'tools/call') this.readInvocation(message, params, channel);
    else if (method?.startsWith('notifications/tasks')) this.readTaskStatus(params, envelope);
    else if (method === 'notifications/cancelled' && message.sender === 'client') {
      const id = mcpField(params, 'requestId');
      const request = id && this.connection(envelope).clientRequest(id);
      const invocation = request && this.invocations.get(request);
      if (invocation) this.end(invocation, { kind: 'cancelled', node });
    }
  }

  private readInvocation(message: RpcMessage, params: JsonNode, channel: string): void {
    const { node, envelope } = message;
    const id = node.present('id');
    const written = envelope.isDump || params.has('meta') ? params.present('arguments') : params.get('arguments');
    const invocation: Invocation = {
      type: 'invocation',
      channel,
      id: id && (node.string('id') ?? stringify(id.exact)),
      name: params.get('name')?.hasGap() ? '' : (params.string('name') ?? ''),
      arguments: written ? Payload.inline(written) : Payload.empty(params),
      isRetry: (nonNullField(params, 'inputResponses') ?? nonNullField(params, 'requestState')) !== undefined,
      message,
      node,
    };
    this.invocations.set(message, invocation);
    this.unanswered = invocation;
    this.emit(invocation);
  }

  private readResponse(message: RpcMessage): void {
    this.emit(message);
    const { node, envelope, method, request } = message;
    const result = node.present('result');
    const error = node.present('error');
    const invocation =
      method === 'tasks/result'
        ? this.taskCall(request?.node.get('params'), envelope)
        : request && this.invocations.get(request);
    if (error && invocation) this.end(invocation, readMcpError(error));
    if (error || !result) return;
    const callWithoutId = this.unanswered?.id === undefined ? this.unanswered : undefined;
    if (invocation || (!request && isToolResult(result)))
      this.end(invocation ?? callWithoutId, readMcpResult(result, envelope.isDump === true));
    else if (Array.isArray(result.get('tools')?.value)) this.readListing(result, envelope, request);
    else this.readTaskStatus(result, envelope);
  }

  private readListing(node: JsonNode, { channel = '' }: Envelope, request: RpcMessage | undefined): void {
    this.hasListing = true;
    const isLoneTool = isToolDefinition(node);
    const tools = (isLoneTool ? [node] : (node.get('tools') ?? node).items()).flatMap(readMcpTool);
    const cursor = request?.node.get('params')?.string('cursor');
    const continues = isLoneTool || (request ? cursor !== undefined : this.channelsMidListing.has(channel));
    const hasMore = hasNextPage(node);
    if (hasMore) this.channelsMidListing.add(channel);
    else this.channelsMidListing.delete(channel);
    this.emit({ type: 'listing', channel, tools, continues, hasMore: hasMore || isLoneTool || node.hasGap(), node });
  }

  private readTaskStatus(task: JsonNode, envelope: Envelope): void {
    const invocation = this.taskCall(task, envelope);
    if (!invocation) return;
    const result = task.object('result');
    const error = task.object('error');
    if (result) this.end(invocation, readMcpResult(result, envelope.isDump === true));
    else if (error) this.end(invocation, readMcpError(error));
    else if (task.string('status') === 'cancelled') this.end(invocation, { kind: 'cancelled', node: task });
  }

  private taskCall(task: JsonNode | undefined, { channel = '' }: Envelope): Invocation | undefined {
    return this.tasks.get(taskKey(channel, task));
  }

  private end(invocation: Invocation | undefined, result: McpResult): void {
    if (invocation === this.unanswered) this.unanswered = undefined;
    if (invocation && result.kind === 'task')
      this.tasks.set(taskKey(invocation.channel, result.node.object('task') ?? result.node), invocation);
    this.emit({ type: 'invocation-ended', invocation, result });
  }
}

/** Each server names its own tasks. */
function taskKey(channel: string, task: JsonNode | undefined): string {
  return `${channel}\n${taskIdOf(task) ?? ''}`;
}
