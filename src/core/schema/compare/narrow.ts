import type { Schema } from '../../formats/events';
import { JsonNode } from '../../json/node';
import { isObject } from '../../json/value';
import { asJsonSchema } from '../gemini';
import { outlineOf } from '../outline';

/** Compiling takes about a millisecond for every twenty properties. */
const MIN_PROPERTIES_TO_NARROW = 200;

const objectText = (members: JsonNode[], textOf = (member: JsonNode) => member.text): string =>
  `{${members.map((member) => `${JSON.stringify(member.key)}:${textOf(member)}`).join()}}`;

/** A schema that gives the same verdict on `value`. A very large one keeps only the properties that the value has. */
export function narrowedTo(value: JsonNode, schema: Schema): Schema {
  const root = asJsonSchema(schema);
  const outline = outlineOf(root);
  const properties = root.object('properties');
  if (!properties || !isObject(value.value) || outline.properties.length < MIN_PROPERTIES_TO_NARROW) return schema;
  const references = outline.keywords('$ref', '$dynamicRef', '$recursiveRef');
  if (!references.every(({ value: target }) => /^#\/(?:\$defs|definitions)\//.test(target as string))) return schema;
  const kept = objectText(value.children().flatMap(({ key }) => properties.get(key) ?? []));
  const text = objectText(root.children(), (keyword) => (keyword.key === 'properties' ? kept : keyword.text));
  return { node: JsonNode.parse(text) as JsonNode, field: schema.field };
}
