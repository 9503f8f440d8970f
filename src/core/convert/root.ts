import { copy, setMember, stringify } from '../json/exact';
import type { JsonNode } from '../json/node';
import type { Json, JsonObject } from '../json/value';
import { InputError } from '../limits';
import { isExclusiveUnion } from '../schema/meaning/rejection';
import { shapesOf } from '../schema/meaning/shape';
import type { Losses } from './losses';

const COMBINING = ['$ref', 'allOf', 'anyOf', 'oneOf', 'not', 'enum'];

const allOf = (schemas: JsonNode[]): Json =>
  schemas.length > 1 ? { allOf: schemas.map(({ value }) => copy(value)) } : copy(schemas[0]?.value ?? {});

function anyOf(schemas: Json[]): Json {
  const distinct = [...new Map(schemas.map((schema) => [stringify(schema, true), schema])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : distinct[0]!;
}

/** A modernised schema with `"type": "object"` at its root and, unless `mayCombine`, no ref or combinator there. */
export function withObjectRoot(root: JsonNode, mayCombine: boolean, losses: Losses): JsonObject {
  const shapes = shapesOf(root, [root]).filter(({ kinds }) => kinds.includes('object'));
  if (shapes.length === 0)
    throw new InputError("Its schema accepts no object, and a tool's arguments are one. Wrap the value in a property.");
  if (mayCombine || !COMBINING.some((name) => root.has(name)))
    return Object.assign(root.value as JsonObject, { type: 'object' });

  for (const shape of shapes) {
    const lost = ['enum', 'const', 'minProperties', 'maxProperties'].flatMap((name) => shape.keywords(name));
    const overlapping = shape
      .keywords('oneOf')
      .filter((union) => shapes.length === 1 && !isExclusiveUnion(root, union));
    for (const keyword of [...shape.opaque, ...lost, ...overlapping]) losses.remove(keyword);
  }
  if (shapes.length > 1) {
    losses.add(
      'loosened',
      `Merged the root's ${shapes.length} alternatives into one object, so which properties go together is not checked.`,
    );
  }
  const merged: JsonObject = { type: 'object' };
  const description = root.string('description');
  if (description) merged.description = description;
  const properties = (merged.properties = {});
  for (const name of new Set(shapes.flatMap(({ names }) => names))) {
    setMember(
      properties,
      name,
      anyOf(shapes.filter((shape) => shape.declares(name)).map((shape) => allOf(shape.property(name)))),
    );
  }
  const requirements = shapes.map(({ required }) => required);
  const required = [...requirements[0]!.keys()].filter((name) => requirements.every((names) => names.has(name)));
  if (required.length > 0) merged.required = required;
  if (shapes.every((shape) => shape.property().length > 0))
    merged.additionalProperties = anyOf(shapes.map((shape) => allOf(shape.property())));
  if (root.has('$defs')) merged.$defs = root.get('$defs')!.value;
  return merged;
}
