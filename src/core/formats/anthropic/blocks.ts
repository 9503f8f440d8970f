import type { JsonNode } from '../../json/node';
import { objectArguments } from '../common/arguments';
import { defineTool, hostedTools, isStrict, schemaAt } from '../common/definitions';
import { field, stringAt } from '../common/fields';
import { callStep, messageSteps, resultStep, roleOf, textSteps } from '../common/steps';
import type { CallStep, Role, Step, Tool } from '../events';

const format = 'anthropic';
const CALL_KINDS = new Map<string, CallStep['kind']>([
  ['tool_use', 'function'],
  ['server_tool_use', 'builtin'],
  ['mcp_tool_use', 'hosted'],
]);

export function readTool(node: JsonNode): Tool[] {
  const type = stringAt(node, 'type') ?? 'custom';
  if (type === 'mcp_toolset') return hostedTools(format, node.get('tools'), stringAt(node, 'mcp_server_name'));
  if (type !== 'custom' && type !== 'function') return defineTool(format, node, node, { kind: 'builtin', name: type });
  // A definition in OpenAI's shape is an error, but it is read so that its calls can be checked.
  const wrapped = node.object('function');
  const input = schemaAt(wrapped ? field(wrapped, 'parameters') : field(node, 'input_schema'));
  return defineTool(format, node, wrapped ?? node, { input, strict: isStrict(node) });
}

export function toolsInBlock(block: JsonNode): Tool[] {
  const type = block.string('type');
  if (type === 'mcp_tool_listing') return hostedTools(format, block.get('tools'), stringAt(block, 'mcp_server_name'));
  const definition = type === 'tool_addition' ? field(block, 'tool', 'definition') : undefined;
  return definition ? readTool(definition) : [];
}

export function readBlock(block: JsonNode, role: Role = 'assistant'): Step[] {
  const type = block.string('type') ?? '';
  const kind = CALL_KINDS.get(type);
  if (kind) {
    const input = objectArguments(field(block, 'input'), block);
    const call = callStep(block, stringAt(block, 'id'), stringAt(block, 'name'), input, kind);
    if (kind === 'hosted') call.scope = stringAt(block, 'server_name');
    return [call];
  }
  if (type === 'thinking') return textSteps('reasoning', field(block, 'thinking'));
  if (!type.endsWith('tool_result')) return textSteps(role, field(block, 'text'));
  const status = stringAt(block, 'status');
  const isError = field(block, 'is_error')?.value === true || status === 'failed';
  const result = resultStep(block, stringAt(block, 'tool_use_id'), undefined, field(block, 'content'), isError);
  if (status === 'running') result.isInterim = true;
  return [result];
}

export function readMessage(node: JsonNode, role = stringAt(node, 'role') ?? 'assistant'): Step[] {
  return messageSteps(node, roleOf(role), field(node, 'content'), readBlock);
}
