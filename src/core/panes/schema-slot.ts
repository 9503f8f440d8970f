import type { Schema, Tool, WireEvent } from '../formats/events';
import type { JsonNode, Place } from '../json/node';
import { sourcePassage } from '../json/passage';
import { isContainer, isObject } from '../json/value';
import { keywordsOf } from '../schema/keywords';
import { isSchema, walkSchema } from '../schema/walk';
import { readEvents } from './events';
import { syntaxFinding } from './findings';
import { unwrap } from './unwrap';

/** A bare schema, or a tool's. With no `schema`, the tool declares none of the kind that is wanted. */
export interface SlotDefinition {
  name?: string;
  side?: Tool['side'];
  schema?: Schema;
}

/** What was pasted where a schema belongs. `fault` says why there is no definition. */
export interface SchemaSlot {
  label: string;
  definitions: SlotDefinition[];
  error?: { reason: string; place?: Place };
}

/** Whether the schema is for what goes into a tool, or for what comes out. */
export type Direction = 'input' | 'output';

const TYPE = /^(?:object|array|string|number|integer|boolean|null)$/i;
const ANNOTATION = /^(?:\$\w+|definitions|title|description|default|examples|deprecated|nullable|x-.*)$/;
const SCHEMA_FIELD = /schema|param|arg|input|output|response|return|json/i;
const DEEPEST_DEFINITION = 5;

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

/** With no request around it, Gemini's dialect shows by a keyword of its own, or by the capitals of its first type. */
function schemaAt(node: JsonNode, field: string): Schema {
  let type: string | undefined;
  let isOrdered = false;
  walkSchema(node, (schema) => {
    type ??= schema.string('type');
    isOrdered ||= schema.has('propertyOrdering') || schema.has('property_ordering');
  });
  return { node, field, dialect: isOrdered || /^[A-Z]+$/.test(type ?? '') ? 'gemini' : undefined };
}

function declaredIn(event: WireEvent, side: Direction): SlotDefinition[] {
  if (event.type !== 'request' && event.type !== 'reply' && event.type !== 'listing') return [];
  const answer = side === 'output' && event.type !== 'listing' ? event.answerSchema : undefined;
  const tools = (event.tools ?? []).map(({ name, side: mount, [side]: schema }) => ({ name, mount, schema }));
  return answer ? [{ schema: answer }, ...tools] : tools;
}

/** For a piece that no format knows, such as a lone `response_format`: the schemas in it, each with the nearest name. */
function nestedIn(node: JsonNode, side: Direction, outerName?: string, depth = 0): SlotDefinition[] {
  if (depth > DEEPEST_DEFINITION) return [];
  const name = node.string('name') ?? outerName;
  return node.children().flatMap((child) => {
    const field = String(child.key);
    if (!isContainer(child.value) || ANNOTATION.test(field)) return [];
    if (!looksLikeSchema(child)) return nestedIn(child, side, name, depth + 1);
    // Under any other key it is rather one property, copied with its neighbours out of `properties`.
    if (!SCHEMA_FIELD.test(field) && !Array.isArray(node.value) && !child.has('properties')) return [];
    const isOtherSide = (side === 'input' ? /output|response|return/i : /input|param|arg/i).test(field);
    return [{ name, schema: isOtherSide ? undefined : schemaAt(child, field) }];
  });
}

/** The tools that these documents define, once each. None for a bare schema. */
export function definitionsIn(roots: readonly JsonNode[], side: Direction): SlotDefinition[] {
  const declared = readEvents(roots).flatMap((event) => declaredIn(event, side));
  return declared.length > 0 ? declared : roots.flatMap((root) => nestedIn(root, side));
}

/** A definition taken for a schema would let every value pass, so this must be sure. */
function isBare(root: JsonNode): boolean {
  if (typeof root.value === 'boolean' || looksLikeSchema(root)) return true;
  if (!isObject(root.value) || root.has('name')) return false;
  const isOnlyAnnotated = Object.keys(root.value).every((key) => ANNOTATION.test(key));
  return isOnlyAnnotated || keywordsOf(root, 2020).some(({ key }) => key !== 'type' && key !== 'format');
}

/** Reads a bare schema, or tool definitions of any format. `label` is the slot's name, such as `parameters`. */
export function readSchemaSlot(text: string, label: string, side: Direction): SchemaSlot {
  const { roots, invalidPart } = unwrap(sourcePassage(text));
  const [root] = roots;
  const refused = (reason: string, place?: Place): SchemaSlot => ({ label, definitions: [], error: { reason, place } });
  if (!root) {
    const fault = invalidPart && syntaxFinding(invalidPart, 'The schema');
    return fault ? refused(fault.message, fault.place) : refused('Paste a schema, or a whole tool definition.');
  }
  const bare = { label, definitions: [{ schema: schemaAt(root, label) }] };
  if (isBare(root))
    return roots.length === 1 ? bare : refused('A second value follows the schema. Keep one.', roots[1]);
  const definitions = definitionsIn(roots, side);
  if (definitions.length > 0) return { label, definitions };
  if (!root.has('name') && isObject(root.value) && keywordsOf(root, 2020).length > 0) return bare;
  return refused('This has no JSON Schema keyword, and is no tool definition with a schema.', {
    span: () => root.keySpan(),
  });
}

/** The definition to check against: that of `tool`, or with no such name the only one or the first with a schema. */
export function chooseDefinition(
  { definitions }: SchemaSlot,
  tool: string | undefined,
  mount: Tool['side'],
): SlotDefinition | undefined {
  const named = definitions.filter(({ name }) => name === tool);
  // A host may have renamed the tool, so a slot that holds just one is not asked for its name.
  const fitting = named.length > 0 || new Set(definitions.map(({ name }) => name)).size > 1 ? named : definitions;
  const usable = fitting.filter(({ schema }) => schema);
  return usable.findLast((one) => one.side === mount) ?? usable.at(-1) ?? fitting[0];
}
