import { getOrCreate } from '../collections';
import type { JsonNode } from '../json/node';
import { childPointer } from '../json/pointer';
import { isObject, type Json } from '../json/value';
import { shapesOf, type Shape } from '../schema/meaning/shape';

/** What one schema says about one place in a value, with refs followed and the branches of unions together. */
export interface Position {
  shapes: Shape[];
  /** Every schema object that applies here. */
  parts: JsonNode[];
}

export interface PositionPair {
  /** The place in the value. */
  pointer: string;
  before: Position;
  after: Position;
}

/** Each alternative is a list of schemas that apply together. */
function positionOf(root: JsonNode, alternatives: JsonNode[][]): Position {
  const shapes = alternatives.flatMap((schemas) => shapesOf(root, schemas));
  // Before draft 2019-09 a shape leaves out the object that has the `$ref`, but its annotations still count.
  const all = [...alternatives.flat(), ...shapes.flatMap(({ parts }) => parts)].filter(({ value }) => isObject(value));
  return { shapes, parts: [...new Map(all.map((part) => [part.value, part])).values()] };
}

/** The schemas for each property and item by its key, with `*` for undeclared properties. */
function membersOf({ shapes }: Position, tupleLength: number): Map<string, JsonNode[][]> {
  const members = new Map<string, JsonNode[][]>();
  const add = (key: string, schemas: JsonNode[]): void => {
    if (schemas.length > 0) getOrCreate(members, key, () => []).push(schemas);
  };
  for (const shape of shapes) {
    for (const name of shape.names) add(name, shape.property(name));
    add('*', shape.property());
    for (let index = 0; index <= tupleLength; index++) add(String(index), shape.item(index));
  }
  return members;
}

/** Walks two schemas together, by the places of a value. Subschemas that apply in many places are visited once. */
export function pairPositions(before: JsonNode, after: JsonNode): PositionPair[] {
  const ids = new Map<Json, number>();
  const idOf = ({ parts }: Position): string =>
    parts.map(({ value }) => getOrCreate(ids, value, () => ids.size)).join();
  const pairs = new Map<string, PositionPair>();
  function add(pointer: string, a: JsonNode[][], b: JsonNode[][]): void {
    const pair = { pointer, before: positionOf(before, a), after: positionOf(after, b) };
    getOrCreate(pairs, `${idOf(pair.before)} ${idOf(pair.after)}`, () => pair);
  }
  add('', [[before]], [[after]]);
  // The map grows during this loop.
  for (const pair of pairs.values()) {
    const tupleLength = pair.before.shapes.reduce((max, shape) => Math.max(max, shape.tupleLength), 0);
    const converted = membersOf(pair.after, tupleLength);
    for (const [key, schemas] of membersOf(pair.before, tupleLength)) {
      const others = converted.get(key);
      if (others) add(childPointer(pair.pointer, key), schemas, others);
    }
  }
  return [...pairs.values()];
}
