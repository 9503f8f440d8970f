import { getOrCreate } from '../../../collections';
import type { Schema } from '../../../formats/events';
import type { JsonNode } from '../../../json/node';
import { childPointer } from '../../../json/pointer';
import { isContainer, type Json, type Key } from '../../../json/value';
import { LIMITS } from '../../../limits';
import { asJsonSchema } from '../../../schema/gemini';
import { shapesOf, type Shape } from '../../../schema/meaning/shape';
import type { ExplainContext } from './cause';

/** `value` is the validated value, and `rootName` is what messages call it. */
export function createExplainContext(
  value: JsonNode,
  schema: Schema | undefined,
  owner: string,
  rootName: string,
): ExplainContext {
  const root = schema && asJsonSchema(schema);
  const cache = new Map<Json, Shape[]>();
  const shapesIn = (schemas: JsonNode[]): Shape[] => (root && schemas.length > 0 ? shapesOf(root, schemas) : []);
  const childShapes = (shapes: Shape[], key: Key, isItem: boolean): Shape[] => {
    const children = shapes.map((shape) => (isItem ? shape.item(Number(key)) : shape.property(String(key))));
    return [...new Set(children.flatMap(shapesIn))].slice(0, LIMITS.explainedShapes);
  };
  const allShapesAt = (part: JsonNode): Shape[] => {
    const { parent, key } = part;
    if (part === value || !parent) return root ? shapesIn([root]) : [];
    const find = (): Shape[] => childShapes(allShapesAt(parent), key, Array.isArray(parent.value));
    return isContainer(part.value) ? getOrCreate(cache, part.value, find) : find();
  };
  return {
    owner,
    nameOf(part, child) {
      const pointer = part.pointerIn(value);
      const name = child === undefined ? pointer : childPointer(pointer, child);
      return (name.length > 160 ? `${name.slice(0, 60)}…${name.slice(-90)}` : name) || rootName;
    },
    shapesAt(part, among, child) {
      let shapes = allShapesAt(part);
      if (among) shapes = shapes.filter(({ parts }) => parts.some((node) => node.value === among.value));
      // Shapes do not include `if` or `patternProperties`, so `among` may be in none of them.
      if (among && shapes.length === 0) shapes = [...allShapesAt(part), ...shapesIn([among])];
      return child === undefined ? shapes : childShapes(shapes, child, false);
    },
  };
}
