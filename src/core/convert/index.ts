import { groupBy } from '../collections';
import { traitsOf } from '../formats';
import type { Tool } from '../formats/events';
import { responsesWriter } from '../formats/openai-responses/write';
import type { ToolWriter, WritableTool } from '../formats/writable-tool';
import { stringify } from '../json/exact';
import { formatJson } from '../json/format';
import type { Json } from '../json/value';
import { InputError } from '../limits';
import { serverLabel } from '../run/names';
import { asJsonSchema } from '../schema/gemini';
import { acceptanceOf, findRequestIssues, findToolIssues, TARGETS } from '../schema/targets';
import type { TargetId, TargetIssue } from '../schema/targets/target';
import { quote } from '../text';
import { CONVERTERS } from './converters';
import { copyExtraFields, exampleFields, fieldLosses } from './fields';
import type { Loss } from './losses';
import { toValidNames } from './names';
import { nodeOf } from './node-of';
import { withNotes } from './notes';
import { convertSchema } from './schema';

interface ConvertedTool {
  original: Tool;
  /** Undefined if it could not be converted. */
  definition?: WritableTool;
  /** The definition in the target's format. */
  written?: Json;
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

const EMPTY_SCHEMA = { type: 'object', properties: {} };

/** Wraps a converted tool as a `Tool`, so that the target's rules can validate it. */
function asTool({ name, description, input, strict }: WritableTool): Tool {
  const node = nodeOf({ name, input });
  const inputNode = node.get('input');
  const schema = inputNode && { node: inputNode, field: 'the schema' };
  return { format: 'mcp', side: 'model', kind: 'function', name, description, input: schema, strict, node };
}

/** A tool that stays with its provider keeps `strict`, unless the provider rejects it in that mode. */
function strictFor(tool: Tool, target: TargetId): boolean | undefined {
  const { isStrict, strictTarget } = CONVERTERS[target];
  if (isStrict) return true;
  if (traitsOf(tool).provider !== target) return false;
  if (!tool.strict || !strictTarget) return tool.strict;
  return (
    acceptanceOf(findToolIssues(tool, TARGETS[strictTarget]).filter(({ rule }) => rule.id !== 'name')) !== 'rejected'
  );
}

function convertTool(original: Tool, name: string, target: TargetId, writer: ToolWriter): ConvertedTool {
  const { kind, input, output, description } = original;
  if (kind === 'freeform') throw new InputError('It takes free text, so it has no schema to convert.');
  if (kind === 'builtin') throw new InputError("It is the provider's own tool, whose schema is not public.");
  if (original.node.hasGap()) throw new InputError('Part of it is missing from the paste. Capture all of it as JSON.');
  const isSameFormat = original.format === writer.format && !original.isHosted;
  const strict = strictFor(original, target);
  const isNative =
    target === 'gemini'
      ? input?.dialect === 'gemini'
      : original.strict === true && target === `${traitsOf(original).provider}-strict`;
  const newInput = convertSchema(input ?? { node: nodeOf(EMPTY_SCHEMA), field: 'parameters' }, target, isNative);
  const hasOutput = target === 'mcp' && output && asJsonSchema(output).string('type') === 'object';
  const newOutput = hasOutput ? convertSchema(output, target, false) : undefined;
  const examples = isSameFormat ? [] : exampleFields(original);
  const definition: WritableTool = {
    name,
    description: examples.length > 0 ? withNotes(description, examples) : description || undefined,
    input: newInput.value,
    output: newOutput?.value,
    annotations: original.annotations?.value,
    strict,
  };
  const written = nodeOf(writer.writeTool(definition));
  if (isSameFormat) copyExtraFields(original, written);

  const rename = `Renamed the tool to ${quote(name, 130)}. Map its calls back to ${quote(original.name, 200)}.`;
  const losses: Loss[] = [
    ...(name === original.name ? [] : [{ kind: 'reshaped' as const, message: rename }]),
    ...(input ? newInput.losses : []),
    ...(newOutput?.losses ?? []).map((loss) => ({ ...loss, message: `In ${output?.field}: ${loss.message}` })),
    ...fieldLosses(original, written),
  ];
  return {
    original,
    definition,
    written: written.value,
    losses,
    violations: findToolIssues(asTool(definition), TARGETS[target]),
  };
}

/** Tools of one name from several servers get the server as a prefix. */
function distinctNames(tools: readonly Tool[]): string[] {
  const byName = groupBy(tools, ({ name }) => name);
  const shared = new Set(
    [...byName].flatMap(([name, group]) => (group.some(({ server }) => server !== group[0].server) ? name : [])),
  );
  return tools.map(({ name, server }) => (server && shared.has(name) ? `${serverLabel(server)}_${name}` : name));
}

/** Converts tools for a target, and validates the result against its rules. `api` applies only to OpenAI. */
export function convertTools(
  originals: readonly Tool[],
  target: TargetId,
  api: 'chat' | 'responses' = 'chat',
): Conversion {
  const names = toValidNames(distinctNames(originals), CONVERTERS[target].toolNames);
  const writer = api === 'responses' && target.startsWith('openai') ? responsesWriter : CONVERTERS[target].writer;
  const tools = originals.map((original, index): ConvertedTool => {
    try {
      return convertTool(original, names[index]!, target, writer);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { original, error: error.message, losses: [], violations: [] };
    }
  });
  const text = formatJson(stringify(writer.wrap(tools.flatMap(({ written }) => written ?? []))));
  const converted = tools.flatMap(({ definition }) => (definition ? asTool(definition) : []));
  return { text, tools, violations: findRequestIssues(converted, TARGETS[target], [api, 'claude']) };
}
