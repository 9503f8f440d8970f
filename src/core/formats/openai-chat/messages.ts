import type { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { textArguments } from '../common/arguments';
import { defineTool, isStrict, itemsIn, schemaAt } from '../common/definitions';
import {
  field,
  firstField,
  hasOnly,
  hasShape,
  looksLikeSchema,
  rawField,
  stringAt,
  type ShapeTest,
} from '../common/fields';
import { callStep, messageSteps, resultStep, roleOf, textSteps } from '../common/steps';
import type { CallStep, FormatId, Role, Step, Tool } from '../events';

/** The part of a definition or call that has its name. Legacy ones have no wrapper. */
export function bodyOf(node: JsonNode): JsonNode {
  return node.object('function') ?? node.object('custom') ?? node;
}

const isNamed: ShapeTest = ({ name }) => typeof name === 'string';
const hasArguments: ShapeTest = (body) => body.arguments !== undefined;

export const isCall: ShapeTest = (value) => {
  const body = value.function ?? value.custom;
  if (isObject(body))
    return hasArguments(body) || typeof body.input === 'string' || (isNamed(body) && typeof value.id === 'string');
  if (typeof value.arguments === 'string') return isNamed(value) || hasOnly(value, 'arguments');
  if (isObject(value.arguments)) return isNamed(value) && hasOnly(value, 'name', 'arguments', 'id', 'type');
  return value.type === 'function' && typeof value.id === 'string';
};

export const isTool: ShapeTest = (value) => {
  const body = value.function ?? value.custom;
  if (isObject(body)) return isNamed(body) && !isCall(value);
  return isNamed(value) && hasShape(value.parameters, looksLikeSchema);
};

/** A message that only OpenAI Chat has. */
export const isToolMessage: ShapeTest = (value) =>
  hasShape(rawField(value, 'tool_calls'), isCall) ||
  (typeof value.tool_calls === 'string' && value.tool_calls.includes('function')) ||
  hasShape(value.function_call, hasArguments) ||
  (typeof value.tool_call_id === 'string' && value.content !== undefined) ||
  ((value.role === 'tool' || value.role === 'function') && typeof value.content === 'string');

export function readTool(format: FormatId, node: JsonNode): Tool[] {
  const body = bodyOf(node);
  const type = stringAt(node, 'type');
  if (!body.has('name') && type !== 'function') return defineTool(format, node, body, { kind: 'builtin', name: type });
  return defineTool(format, node, body, {
    kind: body.key === 'custom' ? 'freeform' : 'function',
    input: schemaAt(field(body, 'parameters')),
    strict: isStrict(body),
  });
}

export function argumentsIn(body: JsonNode): JsonNode | undefined {
  return field(body, body.key === 'custom' ? 'input' : 'arguments');
}

export function readCall(node: JsonNode): CallStep {
  const body = bodyOf(node);
  const id = stringAt(node, 'id') ?? node.present('id')?.text.match(/^\d+$/)?.[0];
  const kind = body.key === 'custom' ? 'freeform' : 'function';
  return callStep(
    node,
    id,
    stringAt(body, 'name'),
    textArguments(argumentsIn(body) ?? field(node, 'args'), node),
    kind,
  );
}

export function callsIn(message: JsonNode): JsonNode[] {
  const calls = itemsIn(field(message, 'tool_calls'));
  if (calls.length > 0) return calls.filter(({ value }) => isObject(value));
  const legacy = field(message, 'function_call');
  return legacy && (stringAt(legacy, 'name') || stringAt(legacy, 'arguments')) ? [legacy] : [];
}

export function reasoningIn(message: JsonNode): JsonNode | undefined {
  return firstField(message, 'reasoning_content', 'reasoning', 'thinking');
}

function readPart(part: JsonNode, role: Role): Step[] {
  return [...textSteps('reasoning', field(part, 'thinking')), ...textSteps(role, field(part, 'text'))];
}

export function readMessage(node: JsonNode, roleName = stringAt(node, 'role') ?? 'assistant'): Step[] {
  const content = field(node, 'content');
  const id = stringAt(node, 'tool_call_id');
  if (roleName === 'tool' || roleName === 'function' || (id !== undefined && !node.has('role'))) {
    return [resultStep(node, id, stringAt(node, 'name') ?? stringAt(node, 'tool_name'), content)];
  }
  const role = roleOf(roleName);
  const texts = messageSteps(node, role, content, readPart);
  if (role !== 'assistant') return texts;
  return [...textSteps('reasoning', reasoningIn(node)), ...texts, ...callsIn(node).map(readCall)];
}

export function readItem(node: JsonNode): Step[] {
  if (!isObject(node.value)) return [];
  return node.value.role === undefined && isCall(node.value) ? [readCall(node)] : readMessage(node);
}
