import { JsonNode } from '../../json/node';
import { isSyntaxError } from '../../json/scan';
import type { FormatId, Schema, Tool, ToolChoice } from '../events';
import { field, stringAt } from './fields';

/** Named after the key that holds it, unless a name is given. */
export function schemaAt(node: JsonNode | undefined, name = String(node?.key)): Schema | undefined {
  return node && { node, field: name };
}

/** The value that a string holds as JSON text. Any other node stands as it is. */
export function parseIfJsonText(node: JsonNode | undefined): JsonNode | undefined {
  const text = node?.hasGap() ? undefined : node?.content();
  const parsed = text && JsonNode.parse(text);
  return parsed && !isSyntaxError(parsed) ? parsed : node;
}

/** `body` holds the name and description, where the wire wraps them. No tool where there is no name. */
export function defineTool(format: FormatId, node: JsonNode, body: JsonNode, details: Partial<Tool>): Tool[] {
  const name = body.string('name') ?? details.name;
  if (name === undefined) return [];
  const description = body.string('description');
  return [{ format, side: 'model', kind: 'function', description, node, ...details, name }];
}

export function isStrict(body: JsonNode): boolean {
  return body.get('strict')?.value === true;
}

/** The tools that a provider listed from an MCP server on the model's behalf. */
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

/** A `tool_choice`: a keyword, one named tool or a list of allowed ones. `switchNode` is set if it allows one call only. */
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
  return {
    mode: name === undefined ? 'auto' : 'required',
    names: name === undefined ? undefined : [name],
    single,
    node,
  };
}

/** OpenAI's tool choice, with the switch that stands beside it. */
export function readOpenAiToolChoice(request: JsonNode): ToolChoice | undefined {
  const parallel = field(request, 'parallel_tool_calls');
  const choice = field(request, 'tool_choice') ?? field(request, 'function_call');
  return readToolChoice(choice, parallel?.value === false ? parallel : undefined);
}
