import type { JsonNode } from '../../json/node';
import { textArguments } from '../common/arguments';
import { defineTool, schemaAt } from '../common/definitions';
import { field, listOf, stringAt } from '../common/fields';
import { callStep, messageSteps, resultsFirst, resultStep, roleOf, textSteps } from '../common/steps';
import type { CallStep, Role, Step, Tool } from '../events';

const format = 'gemini-interactions';
const CALL_KINDS = new Map<string, CallStep['kind']>([
  ['function_call', 'function'],
  ['mcp_server_tool_call', 'hosted'],
]);

export function readTool(node: JsonNode): Tool[] {
  const type = stringAt(node, 'type') ?? 'function';
  if (type !== 'function') return defineTool(format, node, node, { kind: 'builtin', name: type });
  return defineTool(format, node, node, { input: schemaAt(field(node, 'parameters')) });
}

export function toolsIn(step: JsonNode): Tool[] {
  return step.string('type') === 'tool_search_result' ? step.items('result').flatMap(readTool) : [];
}

/** Reads a step, or in older captures a turn or a block of content. */
export function readStep(node: JsonNode, role: Role): Step[] {
  if (typeof node.value === 'string') return textSteps(role, node);
  const type = stringAt(node, 'type') ?? 'turn';
  if (type === 'user_input' || type === 'model_output' || type === 'turn') {
    const author = type === 'model_output' ? 'assistant' : roleOf(stringAt(node, 'role'));
    return resultsFirst(messageSteps(node, author, field(node, 'content'), readStep));
  }
  if (type === 'thought') return listOf(field(node, 'summary')).flatMap((part) => readStep(part, 'reasoning'));
  if (type.endsWith('_call')) {
    const kind = CALL_KINDS.get(type) ?? 'builtin';
    const name = kind === 'builtin' ? type.slice(0, -'_call'.length) : stringAt(node, 'name');
    const call = callStep(node, stringAt(node, 'id'), name, textArguments(field(node, 'arguments'), node), kind);
    return [{ ...call, scope: stringAt(node, 'server_name') }];
  }
  if (!type.endsWith('_result')) return textSteps(role, field(node, 'text'));
  const isError = field(node, 'is_error')?.value === true;
  return [resultStep(node, stringAt(node, 'call_id'), stringAt(node, 'name'), field(node, 'result'), isError)];
}
