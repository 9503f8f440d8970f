import type { JsonNode } from '../../json/node';
import { Payload } from '../../json/payload';
import { isObject } from '../../json/value';
import { objectArguments } from '../common/arguments';
import { defineTool, schemaAt } from '../common/definitions';
import { field, firstField, listOf, stringAt } from '../common/fields';
import { callStep, messageSteps, resultsFirst, resultStep, roleOf, textSteps } from '../common/steps';
import type { CallStep, Draft, Role, Schema, Step, Tool } from '../events';

/** The keys under which SDKs wrap what a function returned. */
const WRAPPERS = ['output', 'result', 'return_value', 'structuredContent'];

/** A schema under the key for JSON Schema, or else under the key for Gemini's own dialect. */
export function eitherSchema(node: JsonNode | undefined, jsonKey: string, dialectKey: string): Schema | undefined {
  const dialectSchema = schemaAt(field(node, dialectKey));
  return schemaAt(field(node, jsonKey)) ?? (dialectSchema && { ...dialectSchema, dialect: 'gemini' });
}

function readDeclaration(node: JsonNode): Tool[] {
  return defineTool('gemini', node, node, {
    input: eitherSchema(node, 'parametersJsonSchema', 'parameters'),
    output: eitherSchema(node, 'responseJsonSchema', 'response'),
  });
}

/** An entry of `tools` has any number of declarations, and one key for each built-in tool. */
export function readTool(node: JsonNode): Tool[] {
  if (node.has('name')) return readDeclaration(node);
  const declarations = field(node, 'functionDeclarations');
  const builtins = node.children().filter(({ key, value }) => key !== declarations?.key && isObject(value));
  return [
    ...listOf(declarations).flatMap(readDeclaration),
    ...builtins.flatMap((tool) => defineTool('gemini', tool, tool, { kind: 'builtin', name: String(tool.key) })),
  ];
}

export function readCall(call: JsonNode): CallStep {
  return callStep(call, stringAt(call, 'id'), stringAt(call, 'name'), objectArguments(field(call, 'args'), call));
}

function readResult(result: JsonNode): Step {
  const response = field(result, 'response');
  const error = field(response, 'error');
  const isWrapper = isObject(response?.value) && Object.keys(response.value).length === 1;
  const content = isWrapper ? (error ?? response.get('output') ?? response) : response;
  return resultStep(result, stringAt(result, 'id'), stringAt(result, 'name'), content, Boolean(error?.value));
}

export function textRole(part: JsonNode, role: Role): Role {
  return part.get('thought')?.value === true ? 'reasoning' : role;
}

export function readPart(part: JsonNode, role: Role = 'assistant'): Step[] {
  const call = field(part, 'functionCall');
  if (call) return [readCall(call)];
  const result = field(part, 'functionResponse');
  if (result) return [readResult(result)];
  const builtin = firstField(part, 'toolCall', 'executableCode');
  if (!builtin) return textSteps(textRole(part, role), field(part, 'text'));
  const name = stringAt(builtin, 'toolType') ?? 'code_execution';
  return [
    callStep(builtin, stringAt(builtin, 'id'), name, Payload.inline(field(builtin, 'args') ?? builtin), 'builtin'),
  ];
}

export function readContent(node: JsonNode): Step[] {
  if (typeof node.value === 'string') return textSteps('user', node);
  if (node.has('args') && node.has('name')) return [readCall(node)];
  if (!node.has('parts') && !node.has('role')) return readPart(node, 'user');
  return resultsFirst(messageSteps(node, roleOf(stringAt(node, 'role')), field(node, 'parts'), readPart));
}

/** `response` must be an object, so SDKs wrap the value that a declaration's output schema describes. */
export function unwrapResults(steps: Draft<Step>[], tools: readonly Tool[]): Step[] {
  const schemas = new Map(tools.flatMap(({ name, output }) => (output ? [[name, output.node]] : [])));
  for (const step of schemas.size > 0 ? steps : []) {
    const schema = step.type === 'result' && schemas.get(step.name ?? '');
    const response = schema && field(step.node, 'response');
    if (!response || step.isError) continue;
    const key = WRAPPERS.find((wrapper) => response.has(wrapper) && !schema.get('properties')?.has(wrapper));
    step.content = Payload.inline((key && response.get(key)) || response);
  }
  return steps;
}
