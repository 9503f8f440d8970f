import { getOrCreate } from '../collections';
import { snakeCase } from '../formats/common/fields';
import type { Schema } from '../formats/events';
import { setMember, stringify, WideNumber } from '../json/exact';
import { JsonNode } from '../json/node';
import { impliedPassage } from '../json/passage';
import { isObject, type Json, type JsonObject } from '../json/value';
import { subschemas } from './walk';

const NUMERIC = /^(?:min|max)(?:Items|Length|Properties|imum)$/;
const SNAKE_CASED = /^(?:(?:min|max)_(?:items|length|properties)|any_of|additional_properties|property_ordering)$/;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** In the order of their numbers in Google's `Type` enum, which starts at 1. */
export const GEMINI_TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];

/** The lower-case name of a type. Google's generated clients send the number of an enum value in place of its name. */
export function geminiTypeOf(type: Json | undefined): string | undefined {
  if (typeof type === 'number') return GEMINI_TYPES[type - 1];
  return typeof type === 'string' ? type.toLowerCase() : undefined;
}

const normalized = new WeakMap<JsonNode, JsonNode>();

/**
 * A schema as JSON Schema: its own node, or for Gemini's dialect a rewritten copy with the same structure. `pastedNode`
 * maps a part of the copy back to the input.
 */
export function asJsonSchema({ node, dialect }: Schema): JsonNode {
  if (dialect !== 'gemini') return node;
  return getOrCreate(normalized, node, () => {
    const draft = JsonNode.parse(stringify(node.exact)) as JsonNode;
    rewrite(draft);
    return JsonNode.parse(impliedPassage(stringify(draft.exact), node)) as JsonNode;
  });
}

/** The node of the pasted schema that corresponds to `part` of a copy, or its nearest ancestor. */
export function pastedNode(schema: Schema, part: JsonNode): JsonNode {
  if (part.document === schema.node.document) return part;
  if (!part.parent) return schema.node;
  const parent = pastedNode(schema, part.parent);
  const snakeCased = snakeCase(String(part.key));
  return parent.get(part.key) ?? parent.get(snakeCased) ?? parent.get(snakeCased.replace(/^\$/, '')) ?? parent;
}

function rewrite(node: JsonNode): void {
  const schema = node.value;
  if (!isObject(schema)) return;
  for (const { key, exact } of node.children()) {
    const name = standardName(String(key));
    if (exact === null || name !== key) delete schema[key];
    if (exact === null) continue;
    setMember(schema, name, NUMERIC.test(name) && isNumeral(exact) ? new WideNumber(exact) : exact);
  }
  if (typeof schema.$ref === 'string') schema.$ref = schema.$ref.replace(/^#\/defs\//, '#/$defs/');
  const type = geminiTypeOf(schema.type);
  if (type !== undefined) schema.type = type;
  if (schema.type === 'type_unspecified') delete schema.type;
  const options = schema.enum;
  if (Array.isArray(options) && (schema.type === 'integer' || schema.type === 'number')) {
    options.forEach((option, index) => isNumeral(option) && setMember(options, index, new WideNumber(option)));
  }
  if (schema.nullable === true) allowNull(schema);
  delete schema.nullable;
  for (const child of subschemas(node)) rewrite(child);
}

/** Python dumps use snake case, and Vertex writes `ref` and `defs` without the dollar. */
function standardName(key: string): string {
  if (key === 'ref' || key === 'defs') return `$${key}`;
  return SNAKE_CASED.test(key) ? key.replace(/_(.)/, (_, letter: string) => letter.toUpperCase()) : key;
}

function isNumeral(value: Json | WideNumber): value is string {
  return typeof value === 'string' && NUMBER.test(value);
}

function allowNull(schema: JsonObject): void {
  if (typeof schema.type === 'string' && schema.type !== 'null') schema.type = [schema.type, 'null'];
  if (Array.isArray(schema.enum) && !schema.enum.includes(null)) schema.enum.push(null);
  if (Array.isArray(schema.anyOf)) schema.anyOf.push({ type: 'null' });
  else if (typeof schema.$ref === 'string') {
    schema.anyOf = [{ $ref: schema.$ref }, { type: 'null' }];
    delete schema.$ref;
  }
}
