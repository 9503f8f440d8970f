import type { JsonNode } from '../../json/node';
import type { Envelope } from '../../read/types';
import { objectArguments } from '../common/arguments';
import { choiceMode, defineTool, schemaAt } from '../common/definitions';
import { field, hasShape, hasType, stringAt, type ShapeTest } from '../common/fields';
import { readSettings } from '../common/settings';
import { callStep, messageSteps, resultStep, roleOf, textSteps } from '../common/steps';
import { readStop } from '../common/stops';
import type { ModelReply, ModelRequest, Role, Step } from '../events';
import type { RpcMessage } from './mcp-events';
import type { ReaderHost } from '../format';
import { rpcIdOf } from './connection';
import { isToolDefinition, nonNullField } from './shapes';

const METHOD = 'sampling/createMessage';
const isToolUse = hasType('tool_use');
const hasToolUse: ShapeTest = ({ content }) => hasShape(content, isToolUse);

function readBlock(block: JsonNode, role: Role): Step[] {
  const type = block.string('type');
  if (type === 'tool_use')
    return [callStep(block, block.string('id'), block.string('name'), objectArguments(field(block, 'input'), block))];
  if (type !== 'tool_result') return textSteps(role, field(block, 'text'));
  const isError = nonNullField(block, 'isError')?.value === true;
  return [resultStep(block, stringAt(block, 'toolUseId'), undefined, field(block, 'content'), isError)];
}

function readMessage(node: JsonNode): Step[] {
  return messageSteps(node, roleOf(node.string('role')), field(node, 'content'), readBlock);
}

const usesTools = (params: JsonNode): boolean =>
  params.items('tools').length > 0 || hasShape(params.get('messages')?.value, hasToolUse);

/** Other formats also have `messages` and `maxTokens`, but they name a model or have other tools and blocks. */
function isBareParams(node: JsonNode): boolean {
  if (!node.has('maxTokens') || !node.has('messages') || node.has('model')) return false;
  return node.items('tools').some(isToolDefinition) || hasShape(node.get('messages')?.value, hasToolUse);
}

const isBareResult = (node: JsonNode): boolean =>
  node.has('stopReason') && node.has('model') && hasShape(node.value, hasToolUse);

/** Reads sampling with tools, in which a server asks the client's model, as a model's request and reply. */
export class SamplingReader {
  /** The `params` that were read, so that only their replies are read. */
  private readonly requests = new Set<unknown>();
  /** In the stateless revision, the keys of the `inputRequests` that have no response yet. */
  private readonly openKeys = new Set<string>();

  constructor(private readonly host: ReaderHost) {}

  /** Reads `params` or a result that was copied without its message. Returns its kind. */
  readBare(node: JsonNode, envelope: Envelope): string | undefined {
    if (isBareParams(node) && this.readRequest(node, envelope)) return 'sampling request';
    if (!isBareResult(node)) return undefined;
    this.readReply(node, envelope);
    return 'sampling result';
  }

  /** Call this before the message itself is emitted, because the host locates events in order. */
  readMessage({ node, method, request, envelope, connection }: RpcMessage): void {
    const withId = (id: string | number): Envelope => ({ ...envelope, requestId: `${connection} ${id}` });
    const [params, result] = [node.object('params'), node.object('result')];
    if (method === METHOD) {
      if (params) this.readRequest(params, withId(rpcIdOf(node)));
      else if (result && request && this.requests.delete(request.node.get('params')?.value))
        this.readReply(result, withId(rpcIdOf(request.node)));
    } else if (result?.has('inputRequests')) {
      for (const input of result.get('inputRequests')?.children() ?? []) {
        const inner = input.string('method') === METHOD && input.object('params');
        if (inner && this.readRequest(inner, withId(input.key))) this.openKeys.add(String(input.key));
      }
    } else if (this.openKeys.size > 0) {
      for (const response of params?.get('inputResponses')?.children() ?? [])
        if (this.openKeys.delete(String(response.key))) this.readReply(response, withId(response.key));
    } else if (result && !request && isBareResult(result)) this.readReply(result, envelope);
  }

  private readRequest(node: JsonNode, envelope: Envelope): boolean {
    if (!usesTools(node)) return false;
    this.requests.add(node.value);
    const choice = nonNullField(node, 'toolChoice');
    const tools = node.present('tools')?.items();
    this.emit(envelope, {
      type: 'request',
      format: 'mcp',
      node,
      envelope,
      isFullBody: true,
      tools: tools?.flatMap((tool) =>
        defineTool('mcp', tool, tool, { input: schemaAt(nonNullField(tool, 'inputSchema'), 'inputSchema') }),
      ),
      hasUnlistedTools: node.hasGap(),
      steps: [...textSteps('system', field(node, 'systemPrompt')), ...node.items('messages').flatMap(readMessage)],
      hasGap: node.hasGap(),
      toolChoice: choice && { mode: choiceMode(choice.string('mode')) ?? 'auto', node: choice },
      settings: readSettings(node),
    });
    return true;
  }

  private readReply(node: JsonNode, envelope: Envelope): void {
    const [model, stop] = [node.string('model'), readStop(nonNullField(node, 'stopReason'))];
    this.emit(envelope, { type: 'reply', format: 'mcp', node, model, steps: readMessage(node), stop });
  }

  private emit(envelope: Envelope, event: ModelRequest | ModelReply): void {
    this.host.emitAt(event, { ...this.host.locate(event.node), envelope });
  }
}
