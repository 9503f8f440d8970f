import type { JsonNode } from '../../json/node';
import { defineTool, schemaAt } from '../common/definitions';
import { otherCase } from '../common/fields';
import type { Tool } from '../events';
import type { McpResult } from './mcp-events';
import { CONTENT_BLOCKS } from './message-shapes';
import { findWrittenCalls } from '../model-text/find';

const CONVERSATION_KEYS = ['messages', 'input', 'contents', 'prompt', 'model'];
const MODEL_SIDE_KEYS = ['role', 'type', 'tool_call_id', 'toolCallId', 'tool_use_id', 'stop_reason'];

/** A field by its camelCase name, or by the snake_case name that the Python SDK prints. */
export function mcpField(node: JsonNode, name: string): JsonNode | undefined {
  return node.get(name) ?? node.get(otherCase(name));
}

/** Like `mcpField`, but null counts as absent, as it does in SDK dumps. */
export function nonNullField(node: JsonNode, name: string): JsonNode | undefined {
  const found = mcpField(node, name);
  return found?.value === null ? undefined : found;
}

/** Excludes Bedrock and the AI SDK, which also use `inputSchema`, and Anthropic, which also uses `input_schema`. */
export function isToolDefinition(node: JsonNode): boolean {
  if (node.string('name') === undefined || node.has('type')) return false;
  if (node.has('inputSchema')) return !node.get('inputSchema')?.has('json');
  return node.has('input_schema') && (node.has('meta') || node.has('output_schema'));
}

/** Whether a value with no envelope around it is a `tools/list` result, its array or one of its tools. */
export function isListing(node: JsonNode): boolean {
  if (!node.has('tools'))
    return isToolDefinition(node) || (Array.isArray(node.value) && isToolDefinition(node.get(0) ?? node));
  if (CONVERSATION_KEYS.some((key) => node.has(key))) return false;
  return mcpField(node, 'nextCursor') !== undefined || node.items('tools').some(isToolDefinition);
}

/** The `params` of a `tools/call`, copied out of their request. */
export function isCallParams(node: JsonNode): boolean {
  if (node.string('name') === undefined || !node.object('arguments')) return false;
  return node.children().every(({ key, value }) => value === null || /^(?:name|arguments|_?meta)$/.test(String(key)));
}

export function readMcpTool(node: JsonNode): Tool[] {
  return defineTool('mcp', node, node, {
    side: 'server',
    input: schemaAt(nonNullField(node, 'inputSchema'), 'inputSchema'),
    output: schemaAt(nonNullField(node, 'outputSchema'), 'outputSchema'),
    annotations: node.object('annotations'),
  });
}

export function hasNextPage(listing: JsonNode): boolean {
  return typeof mcpField(listing, 'nextCursor')?.value === 'string';
}

function hasWrittenCall(block: JsonNode): boolean {
  const text = block.get('text')?.content();
  return text !== undefined && findWrittenCalls(text).some(({ family }) => !family.isBare);
}

/** Whether a value with no envelope around it is the result of a `tools/call`. */
export function isToolResult(node: JsonNode): boolean {
  const isMarked = mcpField(node, 'structuredContent') !== undefined || interimKind(node) !== undefined;
  if (!isMarked && !Array.isArray(node.get('content')?.value)) return false;
  if (MODEL_SIDE_KEYS.some((key) => node.has(key))) return false;
  if (isMarked || mcpField(node, 'isError') || node.parent?.has('jsonrpc')) return true;
  const blocks = node.items('content');
  // An Anthropic reply that was copied without its other fields has the same shape.
  if (!node.parent && node.children().length === 1 && blocks.some(hasWrittenCall)) return false;
  return blocks.length > 0 && blocks.every((block) => Object.hasOwn(CONTENT_BLOCKS, block.string('type') ?? ''));
}

function interimKind(result: JsonNode): 'input-required' | 'task' | undefined {
  const resultType = mcpField(result, 'resultType')?.value;
  if (resultType === 'input_required') return 'input-required';
  return resultType === 'task' || taskIdOf(result.object('task')) !== undefined ? 'task' : undefined;
}

export function taskIdOf(node: JsonNode | undefined): string | undefined {
  return node && mcpField(node, 'taskId')?.content()?.text;
}

/** In a dump, a null `structuredContent` is an unset field. In JSON-RPC it is a value, and snake_case is not valid. */
export function readMcpResult(node: JsonNode, isDump: boolean): McpResult {
  const kind = interimKind(node);
  if (kind) return { kind, node };
  const isWire = !isDump && node.parent?.has('jsonrpc') === true && !node.has('meta');
  const structured = isWire ? node.get('structuredContent') : mcpField(node, 'structuredContent');
  const isUnset = structured?.value === null && (isDump || node.has('meta') || structured.key !== 'structuredContent');
  const isError = mcpField(node, 'isError')?.value === true;
  const texts = node.items('content').flatMap((block) => block.string('text') ?? []);
  return {
    kind: 'result',
    node,
    isWire,
    isError,
    text: texts.join('\n'),
    structured: isUnset ? undefined : structured,
  };
}

export function readMcpError(node: JsonNode): Extract<McpResult, { kind: 'protocol-error' }> {
  const code = node.get('code')?.value;
  const text = node.string('message') ?? node.content()?.text ?? '';
  return { kind: 'protocol-error', node, code: typeof code === 'number' ? code : undefined, text };
}
