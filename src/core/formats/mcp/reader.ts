import { entry } from '../../collections';
import { stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { Envelope } from '../../read/reading';
import type { Emit, Invocation, Outcome, RpcMessage } from '../events';
import type { FormatReader } from '../format';
import { Connection } from './connection';
import { hasNextPage, isToolDefinition, isToolResult, readError, readResult, readTool } from './shapes';

export class McpReader implements FormatReader {
  private readonly connections = new Map<string, Connection>();
  private readonly invocations = new Map<RpcMessage, Invocation>();
  private readonly tasks = new Map<string, Invocation>();
  private readonly channelsMidListing = new Set<string>();
  /** A result pasted without its envelope belongs to the call before it. */
  private unanswered: Invocation | undefined;

  constructor(private readonly emit: Emit) {}

  read(node: JsonNode, envelope: Envelope): string | undefined {
    const method = node.string('method');
    if (method !== undefined && (node.has('jsonrpc') || /^(?:tools|tasks)\/\w+$/.test(method))) {
      this.readRequest(this.connection(envelope).request(node, envelope, method));
      return 'message';
    }
    if (node.has('jsonrpc') && (node.has('id') || node.has('result') || node.has('error'))) {
      this.readResponse(this.connection(envelope).response(node, envelope));
      return 'message';
    }
    if (node.items('tools').some(isToolDefinition) || node.items().some(isToolDefinition) || isToolDefinition(node)) {
      this.readListing(node, envelope, undefined);
      return 'tool list';
    }
    if (!isToolResult(node)) return undefined;
    this.end(this.unanswered, readResult(node, envelope.isDump === true));
    return 'tool result';
  }

  private connection({ channel = '' }: Envelope): Connection {
    return entry(this.connections, channel, () => new Connection());
  }

  private readRequest(message: RpcMessage): void {
    this.emit(message);
    const { node, method, envelope } = message;
    const channel = envelope.channel ?? '';
    const params = node.get('params');
    if (method === 'notifications/tools/list_changed') this.emit({ type: 'listing-expired', channel });
    if (!params) return;
    if (method === 'tools/call') this.readInvocation(message, params, channel);
    else if (method === 'notifications/tasks') this.readTaskStatus(params, envelope);
    else if (method === 'notifications/cancelled') {
      const id = params.get('requestId');
      const request = id && this.connection(envelope).clientRequest(id);
      const invocation = request && this.invocations.get(request);
      if (invocation) this.end(invocation, { kind: 'cancelled', node });
    }
  }

  private readInvocation(message: RpcMessage, params: JsonNode, channel: string): void {
    const { node, envelope } = message;
    const id = node.present('id');
    const sent = envelope.isDump ? params.present('arguments') : params.get('arguments');
    const invocation: Invocation = {
      type: 'invocation',
      channel,
      id: id && (node.string('id') ?? stringify(id.exact)),
      name: params.string('name') ?? '',
      arguments: sent ? Payload.inline(sent) : Payload.empty(params),
      isRetry: params.has('inputResponses') || params.has('requestState'),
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
    const taskId = request?.node.get('params')?.string('taskId');
    const invocation =
      method === 'tasks/result' ? this.tasks.get(taskId ?? '') : request && this.invocations.get(request);
    if (error) {
      if (invocation) this.end(invocation, readError(error));
    } else if (!result) return;
    else if (invocation || (!request && isToolResult(result)))
      this.end(invocation, readResult(result, envelope.isDump === true));
    else if (Array.isArray(result.get('tools')?.value)) this.readListing(result, envelope, request);
    else if (result.has('taskId')) this.readTaskStatus(result, envelope);
  }

  private readListing(node: JsonNode, { channel = '' }: Envelope, request: RpcMessage | undefined): void {
    const isLoneTool = isToolDefinition(node);
    const tools = (isLoneTool ? [node] : (node.get('tools') ?? node).items()).flatMap(readTool);
    const cursor = request?.node.get('params')?.string('cursor');
    const continues = isLoneTool || (request ? cursor !== undefined : this.channelsMidListing.has(channel));
    const hasMore = hasNextPage(node);
    if (hasMore) this.channelsMidListing.add(channel);
    else this.channelsMidListing.delete(channel);
    this.emit({ type: 'listing', channel, tools, continues, hasMore: hasMore || isLoneTool, node });
  }

  private readTaskStatus(task: JsonNode, envelope: Envelope): void {
    const invocation = this.tasks.get(task.string('taskId') ?? '');
    if (!invocation) return;
    const result = task.object('result');
    const error = task.object('error');
    if (result) this.end(invocation, readResult(result, envelope.isDump === true));
    else if (error) this.end(invocation, readError(error));
    else if (task.string('status') === 'cancelled') this.end(invocation, { kind: 'cancelled', node: task });
  }

  private end(invocation: Invocation | undefined, outcome: Outcome): void {
    if (invocation === this.unanswered) this.unanswered = undefined;
    const taskId = outcome.kind === 'task' && (outcome.node.object('task') ?? outcome.node).string('taskId');
    if (invocation && taskId) this.tasks.set(taskId, invocation);
    this.emit({ type: 'outcome', invocation, outcome });
  }
}
