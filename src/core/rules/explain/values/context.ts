import { getOrCreate } from '../../../collections';
import type { Schema } from '../../../formats/events';
import type { JsonNode } from '../../../json/node';
import { childPointer } from '../../../json/pointer';
import { isContainer, type Json, type Key } from '../../../json/value';
import { asJsonSchema } from '../../../schema/gemini';
import { shapesOf, type Shape } from '../../../schema/meaning/shape';
import type { ExplainContext } from './cause';

/** Nested unions multiply, and past this many a further one tells nothing new. */
const MOST_SHAPES = 200;

export function createExplainContext(
  whole: JsonNode,
  schema: Schema | undefined,
  who: string,
  wholeName: string,
): ExplainContext {
  const root = schema && asJsonSchema(schema);
  const known = new Map<Json, Shape[]>();
  const below = (shapes: Shape[], key: Key, isItem: boolean): Shape[] => {
    const children = shapes.map((shape) => (isItem ? shape.item(Number(key)) : shape.property(String(key))));
    const found = children.flatMap((schemas) => (schemas.length > 0 ? shapesOf(root!, schemas) : []));
    return [...new Set(found)].slice(0, MOST_SHAPES);
  };
  const allAt = (part: JsonNode): Shape[] => {
    const { parent, key, value } = part;
    if (part === whole || !parent) return shapesOf(root!, [root!]);
    const find = (): Shape[] => below(allAt(parent), key, Array.isArray(parent.value));
    return isContainer(value) ? getOrCreate(known, value, find) : find();
  };
  return {
    owner: who,
    nameOf(part, child) {
      const pointer = part.pointerIn(whole);
      const name = child === undefined ? pointer : childPointer(pointer, child);
      return (name.length > 160 ? `${name.slice(0, 60)}…${name.slice(-90)}` : name) || wholeName;
    },
    shapesAt(part, among, child) {
      let shapes = allAt(part);
      if (among) shapes = shapes.filter(({ parts }) => parts.some(({ value }) => value === among.value));
      // Shapes do not follow `if` or `patternProperties`.
      if (among && shapes.length === 0) shapes = [...allAt(part), ...shapesOf(root!, [among])];
      return child === undefined ? shapes : below(shapes, child, false);
    },
  };
}
