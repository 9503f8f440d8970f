import { copy, setMember, stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { InputError } from '../limits';
import { shapesOf } from '../schema/meaning/shape';

const COMBINING = ['$ref', 'allOf', 'anyOf', 'oneOf', 'not', 'enum'];

const allOf = (schemas: JsonNode[]): Json =>
  schemas.length > 1 ? { allOf: schemas.map(({ value }) => copy(value)) } : copy(schemas[0]?.value ?? {});

function anyOf(schemas: Json[]): Json {
  const distinct = [...new Map(schemas.map((schema) => [stringify(schema, true), schema])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : distinct[0]!;
}

/** Gives a modernised schema a root with `"type": "object"` and, unless `mayCombine`, no `$ref` or combinator. */
export function withObjectRoot(root: JsonNode, mayCombine: boolean): JsonObject {
  const shapes = shapesOf(root, [root]).filter(({ kinds }) => kinds.includes('object'));
  const [first] = shapes;
  if (!first)
    throw new InputError('Its schema accepts no object, but arguments must be one. Wrap the value in a property.');
  if (mayCombine || !COMBINING.some((name) => root.has(name)))
    return Object.assign(root.value as JsonObject, { type: 'object' });

  const merged: JsonObject = { type: 'object' };
  const description = root.string('description');
  if (description) merged.description = description;
  const properties = (merged.properties = {});
  for (const name of new Set(shapes.flatMap(({ names }) => names))) {
    const declaring = shapes.filter((shape) => shape.declares(name));
    setMember(properties, name, anyOf(declaring.map((shape) => allOf(shape.property(name)))));
  }
  const required = [...first.required.keys()].filter((name) => shapes.every((shape) => shape.required.has(name)));
  if (required.length > 0) merged.required = required;
  if (shapes.every((shape) => shape.property().length > 0))
    merged.additionalProperties = anyOf(shapes.map((shape) => allOf(shape.property())));
  const definitions = root.get('$defs');
  if (definitions) merged.$defs = definitions.value;
  return merged;
}
