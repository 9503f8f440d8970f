import type { WritableTool } from '../formats/writable-tool';
import type { Schema, Tool } from '../formats/events';
import { writeResponsesTools } from '../formats/openai-responses/write';
import { stringify } from '../json/exact';
import { formatJson } from '../json/format';
import { JsonNode } from '../json/node';
import { isSyntaxError } from '../json/scan';
import { isObject, type JsonObject } from '../json/value';
import { LIMITS, InputError } from '../limits';
import { asJsonSchema } from '../schema/gemini';
import { findRequestIssues, findInputIssues, TARGETS, findToolIssues } from '../schema/targets';
import { Outline } from '../schema/outline';
import type { TargetIssue, TargetId } from '../schema/targets/target';
import { list, quote } from '../text';
import { Losses, type Loss } from './losses';
import { modernize } from './modernize';
import { toValidNames } from './names';
import { CONVERTERS } from './converters';
import { renameProperties } from './patch';
import { Rebuilder } from './rebuild';
import { withObjectRoot } from './root';

interface ConvertedTool {
  original: Tool;
  /** Undefined if it could not be converted. */
  definition?: WritableTool;
  /** Why it could not be converted. */
  error?: string;
  losses: Loss[];
  /** The target's rules that the converted tool still violates. */
  violations: TargetIssue[];
}

export interface Conversion {
  /** The part of a request that declares the tools, ready to copy. */
  text: string;
  tools: ConvertedTool[];
  /** The target's rules that are violated when all the tools are sent in one request. */
  violations: TargetIssue[];
}

const MCP_EXTRAS = ['title', 'icons', 'execution', '_meta'];

function nodeOf(value: object): JsonNode {
  const node = JsonNode.parse(stringify(value));
  if (isSyntaxError(node)) throw new InputError(`The converted schema is over ${LIMITS.nesting} levels deep.`);
  return node;
}

function convertSchema(schema: Schema, target: TargetId, losses: Losses): JsonObject {
  const { subset, patch, propertyNames } = CONVERTERS[target];
  const source = asJsonSchema(schema);
  if (!isObject(source.value)) throw new InputError(`Its ${schema.field} is not a JSON object.`);
  if (!subset && findInputIssues(source, TARGETS[target]).length === 0) return source.value;
  const modern = nodeOf(modernize(nodeOf(source.value), losses));
  const root = nodeOf(withObjectRoot(modern, target === 'mcp', losses));
  const converted = subset ? nodeOf(new Rebuilder(root, subset, losses).build()) : root;
  patch?.(new Outline(converted), losses);
  if (propertyNames) renameProperties(new Outline(converted), propertyNames, losses);
  return converted.value as JsonObject;
}

function define(tool: Tool, name: string, target: TargetId, losses: Losses): WritableTool {
  if (tool.kind === 'freeform') throw new InputError('It takes free text, so it has no schema to convert.');
  if (tool.kind === 'builtin') throw new InputError("It is the provider's own tool, whose schema is not public.");
  if (tool.node.hasGap()) throw new InputError('Part of it is missing from the paste. Capture all of it as JSON.');
  if (name !== tool.name)
    losses.add('reshaped', `Renamed the tool to ${quote(name, 130)}. Map its calls back to ${quote(tool.name, 200)}.`);
  const schema = tool.input ?? { node: nodeOf({ type: 'object', properties: {} }), field: 'parameters' };
  const input = convertSchema(schema, target, losses);
  const hasProperties = isObject(input.properties) && Object.keys(input.properties).length > 0;
  const isMcp = target === 'mcp';
  const output =
    isMcp && tool.output && asJsonSchema(tool.output).string('type') === 'object' ? tool.output : undefined;
  const extras = [
    ...(tool.output && !output ? [tool.output.field] : []),
    ...(tool.annotations && !isMcp ? ['annotations'] : []),
    ...MCP_EXTRAS.filter((key) => tool.node.present(key)),
  ];
  if (extras.length > 0) losses.add('dropped', `Left out ${list(extras)}.`);
  return {
    name,
    description: tool.description || undefined,
    input: target === 'gemini' && !hasProperties ? undefined : input,
    output: output && convertSchema(output, target, losses),
    annotations: tool.annotations?.value,
    strict: CONVERTERS[target].isStrict === true,
  };
}

/** Wraps a converted tool as a `Tool`, so that the target's rules can validate it. */
function asTool({ name, description, input, strict }: WritableTool): Tool {
  const node = nodeOf({ name, input });
  const inputNode = node.get('input');
  const schema = inputNode && { node: inputNode, field: 'the schema' };
  return { format: 'mcp', side: 'model', kind: 'function', name, description, input: schema, strict, node };
}

/** Converts tools for a target, and validates the result against its rules. `api` applies only to OpenAI. */
export function convertTools(
  originals: readonly Tool[],
  target: TargetId,
  api: 'chat' | 'responses' = 'chat',
): Conversion {
  const originalNames = originals.map(({ name }) => name);
  const names = toValidNames(originalNames, CONVERTERS[target].toolNames);
  const converted: Tool[] = [];
  const tools = originals.map((original, index): ConvertedTool => {
    const losses = new Losses();
    try {
      const definition = define(original, names[index]!, target, losses);
      const tool = asTool(definition);
      converted.push(tool);
      return { original, definition, losses: losses.all, violations: findToolIssues(tool, TARGETS[target]) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { original, error: error.message, losses: [], violations: [] };
    }
  });
  const write = api === 'responses' && target.startsWith('openai') ? writeResponsesTools : CONVERTERS[target].write;
  const text = formatJson(stringify(write(tools.flatMap(({ definition }) => definition ?? []))));
  return { text, tools, violations: findRequestIssues(converted, TARGETS[target], [api, 'claude']) };
}
