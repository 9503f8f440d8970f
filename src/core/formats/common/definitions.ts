import { JsonNode } from '../../json/node';
import { isSyntaxError } from '../../json/scan';
import { readText } from '../../read';
import type { FormatId, Schema, Tool, ToolChoice } from '../events';
import { field, listOf, stringAt } from './fields';

/** By default, messages name the schema by its key. */
export function schemaAt(node: JsonNode | undefined, name = String(node?.key)): Schema | undefined {
  return node && { node, field: name };
}

/** Parses a string that contains JSON text. Returns any other node unchanged. */
export function parseIfJsonText(node: JsonNode | undefined): JsonNode | undefined {
  const text = node?.hasGap() ? undefined : node?.content();
  const parsed = text && JsonNode.parse(text);
  return parsed && !isSyntaxError(parsed) ? parsed : node;
}

/** The items of a list that may be logged as text: JSON, a Python repr, or JSON that the logger truncated. */
export function itemsIn(node: JsonNode | undefined): JsonNode[] {
  const text = node?.content();
  return listOf(text?.text.startsWith('[') ? readText(text).documents[0]?.node : parseIfJsonText(node));
}

/** `body` is the object with the name and description. Returns no tool if there is no name. */
export function defineTool(format: FormatId, node: JsonNode, body: JsonNode, details: Partial<Tool>): Tool[] {
  const name = body.string('name') ?? details.name;
  if (name === undefined) return [];
  const description = body.string('description');
  return [{ format, side: 'model', kind: 'function', description, node, ...details, name }];
}

export function isStrict(body: JsonNode): boolean {
  return body.get('strict')?.value === true;
}

/** The tools that a provider listed from an MCP server for the model. */
export function hostedTools(format: FormatId, tools: JsonNode | undefined, scope: string | undefined): Tool[] {
  return (tools?.items() ?? []).flatMap((node) =>
    defineTool(format, node, node, {
      scope,
      isHosted: true,
      input: schemaAt(field(node, 'input_schema')),
      annotations: node.object('annotations'),
    }),
  );
}

const MODES = new Map<string | undefined, ToolChoice['mode']>([
  ['auto', 'auto'],
  ['validated', 'auto'],
  ['none', 'none'],
  ['required', 'required'],
  ['any', 'required'],
]);

export function choiceMode(name: string | undefined): ToolChoice['mode'] | undefined {
  return MODES.get(name?.slice(name.lastIndexOf('.') + 1).toLowerCase());
}

const chosenName = (node: JsonNode): string | undefined =>
  node.content()?.text ??
  stringAt(node.object('function') ?? node.object('custom') ?? node, 'name') ??
  stringAt(node, 'toolName');

/** Reads a keyword, one tool or a list of allowed tools. `singleCallFlag` is the field that forbids parallel calls. */
export function readToolChoice(node: JsonNode | undefined, singleCallFlag?: JsonNode): ToolChoice | undefined {
  const single = singleCallFlag !== undefined || undefined;
  if (!node) return singleCallFlag && { mode: 'auto', single, node: singleCallFlag };
  const allowed = field(node, 'allowed_tools') ?? (node.has('tools') ? node : undefined);
  if (allowed) {
    const names = allowed.items('tools').flatMap((tool) => chosenName(tool) ?? []);
    const mode = choiceMode(stringAt(allowed, 'mode')) ?? 'auto';
    return { mode, names: names.length > 0 ? names : undefined, single, node };
  }
  const mode = choiceMode(node.content()?.text ?? stringAt(node, 'type'));
  if (mode) return { mode, single, node };
  const name = chosenName(node);
  return name === undefined ? { mode: 'auto', single, node } : { mode: 'required', names: [name], single, node };
}

/** OpenAI has `parallel_tool_calls` next to `tool_choice`, not inside it. */
export function readOpenAiToolChoice(request: JsonNode): ToolChoice | undefined {
  const parallel = field(request, 'parallel_tool_calls');
  const choice = field(request, 'tool_choice') ?? field(request, 'function_call');
  return readToolChoice(choice, parallel?.value === false ? parallel : undefined);
}
