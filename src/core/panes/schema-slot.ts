import type { Schema, Tool } from '../formats/events';
import type { WireEvent } from '../formats/wire-event';
import type { JsonNode, Place } from '../json/node';
import { sourcePassage } from '../json/passage';
import { isContainer, isObject } from '../json/value';
import { describeCodeDefinition } from '../rules/explain/code-definitions';
import { normalizeName } from '../run/names';
import { keywordsOf } from '../schema/keywords';
import { isSchema, walkSchema } from '../schema/walk';
import { readEvents } from './events';
import { syntaxFinding } from './findings';
import { unwrapSlot } from './unwrap';

/** Whether the schema describes a tool's input or its output. */
export type Direction = 'input' | 'output';

interface SchemaSlotSpec {
  label: 'parameters' | 'inputSchema' | 'outputSchema';
  direction: Direction;
  /** Whose definition to prefer, when the text has both the model's and the server's. */
  side: Tool['side'];
  /** The source index of the places in this slot's text. */
  source: number;
}

export const SCHEMA_SLOTS: Record<'arguments' | 'result', SchemaSlotSpec[]> = {
  arguments: [
    { label: 'parameters', direction: 'input', side: 'model', source: 1 },
    { label: 'inputSchema', direction: 'input', side: 'server', source: 2 },
  ],
  result: [{ label: 'outputSchema', direction: 'output', side: 'server', source: 1 }],
};

/** A bare schema or a tool. `schema` is undefined when the tool declares none for this direction. */
interface SlotDefinition {
  tool?: string;
  side?: Tool['side'];
  schema?: Schema;
}

/** Why a slot has no schema. */
interface SlotError {
  reason: string;
  place?: Place;
}

/** The contents of a schema editor. */
export interface SchemaSlot {
  spec: SchemaSlotSpec;
  definitions: SlotDefinition[];
  error?: SlotError;
}

const TYPE = /^(?:object|array|string|number|integer|boolean|null)$/i;
const ANNOTATION = /^(?:\$\w+|definitions|title|description|default|examples|deprecated|nullable|x-.*)$/;
const SCHEMA_FIELD = /schema|param|arg|input|output|response|return|json/i;
const MAX_DEFINITION_DEPTH = 5;

/** Whether a JSON value is more likely a schema than data. */
export function looksLikeSchema(node: JsonNode): boolean {
  if (!isObject(node.value)) return false;
  if (node.string('$schema')?.includes('json-schema.org') || node.string('$ref')?.startsWith('#')) return true;
  const types = node.get('type');
  const isTyped = types && [types.value].flat().every((type) => typeof type === 'string' && TYPE.test(type));
  const keywords = keywordsOf(node, 2020);
  const isAllKnown = Object.keys(node.value).filter((key) => !ANNOTATION.test(key)).length === keywords.length;
  const inner = [node.object('properties'), node.get('anyOf'), node.get('oneOf'), node.get('allOf')].flatMap(
    (holder) => holder?.children() ?? [],
  );
  if (isTyped) return isAllKnown || (inner.length > 0 && inner.every(isSchema));
  return isAllKnown && (inner.some(looksLikeSchema) || Array.isArray(node.get('enum')?.value));
}

/** Without a request, Gemini's dialect is recognised by `propertyOrdering` or by a type in capital letters. */
function schemaAt(node: JsonNode, field: string): Schema {
  let type: string | undefined;
  let isOrdered = false;
  walkSchema(node, (schema) => {
    type ??= schema.string('type');
    isOrdered ||= schema.has('propertyOrdering') || schema.has('property_ordering');
  });
  return { node, field, dialect: isOrdered || /^[A-Z]+$/.test(type ?? '') ? 'gemini' : undefined };
}

function declaredIn(event: WireEvent, direction: Direction): SlotDefinition[] {
  if (event.type !== 'request' && event.type !== 'reply' && event.type !== 'listing') return [];
  const answer = direction === 'output' && event.type !== 'listing' ? event.answerSchema : undefined;
  const tools = (event.tools ?? []).map(({ name, side, [direction]: schema }) => ({ tool: name, side, schema }));
  return answer ? [{ schema: answer }, ...tools] : tools;
}

/** Finds schemas in JSON that no format reads, such as a `response_format` alone. Each gets the nearest `name`. */
function nestedIn(node: JsonNode, direction: Direction, outerName?: string, depth = 0): SlotDefinition[] {
  if (depth > MAX_DEFINITION_DEPTH) return [];
  const tool = node.string('name') ?? outerName;
  return node.children().flatMap((child) => {
    const field = String(child.key);
    if (!isContainer(child.value) || ANNOTATION.test(field)) return [];
    if (!looksLikeSchema(child)) return nestedIn(child, direction, tool, depth + 1);
    // Under any other key, it is probably one property that was copied out of `properties`.
    if (!SCHEMA_FIELD.test(field) && !Array.isArray(node.value) && !child.has('properties')) return [];
    const isOtherDirection = (direction === 'input' ? /output|response|return/i : /input|param|arg/i).test(field);
    return [{ tool, schema: isOtherDirection ? undefined : schemaAt(child, field) }];
  });
}

/** The tools that these documents define. A bare schema defines none. */
export function definitionsIn(roots: readonly JsonNode[], direction: Direction): SlotDefinition[] {
  const declared = readEvents(roots.map((root) => root.passage())).flatMap((event) => declaredIn(event, direction));
  return declared.length > 0 ? declared : roots.flatMap((root) => nestedIn(root, direction));
}

/** This test is strict, because a tool definition that is used as a schema would accept every value. */
function isBare(root: JsonNode): boolean {
  if (typeof root.value === 'boolean' || looksLikeSchema(root)) return true;
  if (!isObject(root.value) || root.has('name')) return false;
  const isOnlyAnnotated = Object.keys(root.value).every((key) => ANNOTATION.test(key));
  return isOnlyAnnotated || keywordsOf(root, 2020).some(({ key }) => key !== 'type' && key !== 'format');
}

/** Whether a slot reads this schema, without its definition, in the same dialect. */
export function isReadAsWritten({ node, field, dialect }: Schema): boolean {
  return isBare(node) && schemaAt(node, field).dialect === dialect;
}

/** Reads a bare schema, or tool definitions of any format. */
export function readSchemaSlot(text: string, spec: SchemaSlotSpec): SchemaSlot {
  const { roots, invalidPart } = unwrapSlot(sourcePassage(text, spec.source));
  const [root, second] = roots;
  const rejected = (reason: string, place?: Place): SchemaSlot => ({ spec, definitions: [], error: { reason, place } });
  const code = describeCodeDefinition(text);
  if (code && !roots.some(looksLikeSchema) && definitionsIn(roots, spec.direction).length === 0) return rejected(code);
  if (!root) {
    const error = invalidPart && syntaxFinding(invalidPart, 'The schema');
    return rejected(error?.message ?? 'Paste a schema or a tool definition.', error?.place);
  }
  const bare = { spec, definitions: [{ schema: schemaAt(root, spec.label) }] };
  if (isBare(root)) return second ? rejected('A second value follows the schema. Keep one.', second) : bare;
  const definitions = definitionsIn(roots, spec.direction);
  if (definitions.length > 0) return { spec, definitions };
  if (!root.has('name') && isObject(root.value) && keywordsOf(root, 2020).length > 0) return bare;
  return rejected('This has no JSON Schema keyword, and is not a tool definition with a schema.', {
    span: () => root.keySpan(),
  });
}

/** Whether the names differ only in punctuation, or in a prefix such as the server's name. */
function isRenamed(a: string, b: string): boolean {
  const [first, second] = [`_${normalizeName(a)}`, `_${normalizeName(b)}`];
  return first.endsWith(second) || second.endsWith(first);
}

/** The definition of `tool` with its schema, or the reason why there is none. `isCalled`: a pasted call names the tool. */
export function chooseDefinition(
  { spec, definitions, error }: SchemaSlot,
  tool: string | undefined,
  isCalled: boolean,
): SlotDefinition & Partial<SlotError> {
  const named = definitions.filter((definition) => definition.tool === tool);
  // A host may have renamed the tool, so a slot with only one tool does not need the exact name.
  const candidates = named.length > 0 || new Set(definitions.map((one) => one.tool)).size > 1 ? named : definitions;
  const defined = candidates[0]?.tool;
  if (isCalled && tool && defined && !isRenamed(tool, defined))
    return {
      reason: `This defines ${defined}, but the call is to ${tool}. To use it anyway, paste only the arguments.`,
    };
  const usable = candidates.filter(({ schema }) => schema);
  const chosen = usable.findLast(({ side }) => side === spec.side) ?? usable.at(-1);
  if (chosen) return chosen;
  const [first] = candidates;
  if (!first) return error ?? { reason: `No definition of ${tool} is here.` };
  return { reason: `${first.tool ?? 'The definition'} declares no ${spec.direction} schema.` };
}
