import { getOrCreate } from '../../collections';
import { equal, stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import type { Envelope } from '../../read/types';
import type { Invocation, McpEvent, McpResult, McpSession, RpcMessage } from './mcp-events';
import type { FormatReader } from '../format';
import { rpcIdOf, type Connection } from './connection';
import { Connections } from './connections';
import type { SamplingReader } from './sampling';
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
  private readonly connections = new Connections();
  private readonly invocations = new Map<RpcMessage, Invocation>();
  /** Each server names its own tasks. */
  private readonly tasks = new Map<McpSession, Map<string | undefined, Invocation>>();
  /** A task's status says less than its result, so it does not replace the result. */
  private readonly withFinalResult = new Set<Invocation>();
  /** A result pasted without its envelope belongs to the call before it. */
  private unanswered: Invocation | undefined;
  /** Without a listing, a name and arguments alone are probably a model's call. */
  private hasListing = false;
  private last: { node: JsonNode; isDump: boolean } | undefined;

  constructor(
    private readonly emit: (event: McpEvent) => void,
    private readonly sampling?: SamplingReader,
  ) {}

  read(node: JsonNode, envelope: Envelope): string | undefined {
    if (this.readMessage(node, envelope)) return 'message';
    const sampled = this.sampling?.readBare(node, envelope);
    if (sampled) return sampled;
    if (isListing(node)) {
      this.readListing(node, this.connections.forExcerpt(envelope, true), undefined);
      return 'tool list';
    }
    if (this.hasListing && isCallParams(node)) {
      const connection = this.connections.forExcerpt(envelope, false);
      this.readInvocation(connection.request(node, envelope, 'tools/call'), node);
      return 'call';
    }
    const error = this.bareErrorIn(node);
    const result = isToolResult(node) ? readMcpResult(node, envelope.isDump === true) : error && readMcpError(error);
    if (!result) return undefined;
    this.end(this.unanswered?.session ?? this.connections.forExcerpt(envelope, false).session, this.unanswered, result);
    return 'tool result';
  }

  flush(): void {
    this.connections.startSource();
  }

  private readMessage(node: JsonNode, envelope: Envelope): boolean {
    const method = node.string('method');
    const isAnswer = node.has('result') || node.has('error');
    if (node.has('jsonrpc') && this.isReprint(node, envelope)) return true;
    if (method !== undefined && (node.has('jsonrpc') || BARE_METHODS.test(method)))
      this.readRequest(this.connections.forRequest(node, envelope, method), node, envelope, method);
    else if (node.has('jsonrpc') ? isAnswer || node.has('id') : isAnswer && this.isAwaited(node, envelope))
      this.readResponse(this.connections.forResponse(node, envelope), node, envelope);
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

  private isAwaited(response: JsonNode, envelope: Envelope): boolean {
    const id = response.get('id');
    return (
      id !== undefined && this.connections.waitingFor(rpcIdOf(response), envelope)?.clientRequest(id) !== undefined
    );
  }

  private readRequest(connection: Connection, node: JsonNode, envelope: Envelope, method: string): void {
    const message = connection.request(node, envelope, method);
    this.sampling?.readMessage(message);
    this.emit(message);
    const { session } = connection;
    const params = node.get('params');
    if (method === 'notifications/tools/list_changed') this.emit({ type: 'listing-expired', session });
    if (!params) return;
    if (method === 'tools/call') this.readInvocation(message, params);
    else if (method.startsWith('notifications/tasks')) this.readTaskStatus(params, message);
    else if (method === 'notifications/cancelled' && message.sender === 'client') {
      const id = mcpField(params, 'requestId');
      const request = id && connection.clientRequest(id);
      const invocation = request && this.invocations.get(request);
      if (invocation) this.end(session, invocation, { kind: 'cancelled', node });
    }
  }

  private readInvocation(message: RpcMessage, params: JsonNode): void {
    const { node, envelope, session } = message;
    const id = node.present('id');
    const written = envelope.isDump || params.has('meta') ? params.present('arguments') : params.get('arguments');
    const invocation: Invocation = {
      type: 'invocation',
      session,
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

  private readResponse(connection: Connection, node: JsonNode, envelope: Envelope): void {
    const message = connection.response(node, envelope);
    this.sampling?.readMessage(message);
    this.emit(message);
    const { method, request, session } = message;
    const result = node.present('result');
    const error = node.present('error');
    const invocation =
      method === 'tasks/result'
        ? this.tasks.get(session)?.get(taskIdOf(request?.node.get('params')))
        : request && this.invocations.get(request);
    if (error && invocation) this.end(session, invocation, readMcpError(error));
    if (error || !result) return;
    const callWithoutId = this.unanswered?.id === undefined ? this.unanswered : undefined;
    if (invocation || (!request && isToolResult(result)))
      this.end(
        (invocation ?? callWithoutId)?.session ?? session,
        invocation ?? callWithoutId,
        readMcpResult(result, envelope.isDump === true),
      );
    else if (Array.isArray(result.get('tools')?.value)) this.readListing(result, connection, request);
    // The response that creates a task can already show that it failed.
    if (this.tasks.size > 0) this.readTaskStatus(result.object('task') ?? result, message);
  }

  private readListing(node: JsonNode, connection: Connection, request: RpcMessage | undefined): void {
    const { session } = connection;
    const server = session.address ?? session.name;
    this.hasListing = true;
    const isLoneTool = isToolDefinition(node);
    const tools = (isLoneTool ? [node] : (node.get('tools') ?? node).items())
      .flatMap(readMcpTool)
      .map((tool) => ({ ...tool, server }));
    const cursor = request?.node.get('params')?.string('cursor');
    const continues = isLoneTool || (request ? cursor !== undefined : connection.hasCompleteListing === false);
    const hasMore = hasNextPage(node);
    if (!isLoneTool) connection.hasCompleteListing = !hasMore;
    this.emit({ type: 'listing', session, tools, continues, hasMore: hasMore || isLoneTool || node.hasGap(), node });
  }

  private readTaskStatus(task: JsonNode, { envelope, session }: RpcMessage): void {
    const invocation = this.tasks.get(session)?.get(taskIdOf(task));
    if (!invocation) return;
    const result = task.object('result');
    const error = task.object('error');
    if (result) this.end(session, invocation, readMcpResult(result, envelope.isDump === true));
    else if (error) this.end(session, invocation, readMcpError(error));
    else if (task.string('status') === 'cancelled') this.end(session, invocation, { kind: 'cancelled', node: task });
    else if (task.string('status') === 'failed' && !this.withFinalResult.has(invocation)) {
      const text = mcpField(task, 'statusMessage')?.content()?.text ?? '';
      this.end(session, invocation, { kind: 'task-failed', node: task, text });
    }
  }

  private end(session: McpSession, invocation: Invocation | undefined, result: McpResult): void {
    if (invocation === this.unanswered) this.unanswered = undefined;
    if (invocation && result.kind === 'task')
      getOrCreate(this.tasks, session, () => new Map()).set(
        taskIdOf(result.node.object('task') ?? result.node),
        invocation,
      );
    else if (invocation && this.tasks.size > 0 && 'text' in result) this.withFinalResult.add(invocation);
    this.emit({ type: 'invocation-ended', session, invocation, result });
  }
}
