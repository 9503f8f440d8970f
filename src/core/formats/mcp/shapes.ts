import type { JsonNode } from '../../json/node';
import type { Outcome, Schema, Tool } from '../events';

/** A field by its wire name, or by the snake_case name that the Python SDK prints. */
function field(node: JsonNode, name: string, snakeName: string): JsonNode | undefined {
  return node.get(name) ?? node.get(snakeName);
}

function schemaAt(tool: JsonNode, name: string, snakeName: string): Schema | undefined {
  const node = field(tool, name, snakeName);
  return node && node.value !== null ? { node, field: name } : undefined;
}

export function isToolDefinition(node: JsonNode): boolean {
  return node.string('name') !== undefined && node.has('inputSchema');
}

export function readTool(node: JsonNode): Tool[] {
  const name = node.string('name');
  if (name === undefined) return [];
  return [
    {
      format: 'mcp',
      mount: 'server',
      kind: 'function',
      name,
      description: node.string('description'),
      input: schemaAt(node, 'inputSchema', 'input_schema'),
      output: schemaAt(node, 'outputSchema', 'output_schema'),
      annotations: node.object('annotations'),
      node,
    },
  ];
}

export function hasNextPage(listing: JsonNode): boolean {
  return typeof field(listing, 'nextCursor', 'next_cursor')?.value === 'string';
}

/** Whether a value with no envelope around it is the result of a `tools/call`. */
export function isToolResult(node: JsonNode): boolean {
  if (node.has('role')) return false;
  if (field(node, 'structuredContent', 'structured_content')) return true;
  return node.items('content').some((block) => block.has('type')) && !node.has('type');
}

/** In a dump, a null `structuredContent` is an unset field. On the wire it is a value. */
export function readResult(node: JsonNode, isDump: boolean): Outcome {
  const resultType = field(node, 'resultType', 'result_type')?.value;
  if (resultType === 'input_required') return { kind: 'input-required', node };
  if (resultType === 'task' || node.object('task')?.has('taskId')) return { kind: 'task', node };
  const structured = field(node, 'structuredContent', 'structured_content');
  const isUnset = structured?.value === null && (isDump || node.has('meta'));
  return {
    kind: 'result',
    node,
    isError: field(node, 'isError', 'is_error')?.value === true,
    text: node
      .items('content')
      .flatMap((block) => block.string('text') ?? [])
      .join('\n'),
    structured: isUnset ? undefined : structured,
  };
}

export function readError(node: JsonNode): Outcome {
  const code = node.get('code')?.value;
  const text = node.string('message') ?? node.content()?.text ?? '';
  return { kind: 'protocol-error', node, code: typeof code === 'number' ? code : undefined, text };
}
