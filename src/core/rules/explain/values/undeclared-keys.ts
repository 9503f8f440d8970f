import { getOrCreate } from '../../../collections';
import type { Schema } from '../../../formats/events';
import type { JsonNode } from '../../../json/node';
import { isContainer, type Container, type Json, type Key } from '../../../json/value';
import { LIMITS } from '../../../limits';
import { asJsonSchema } from '../../../schema/gemini';
import { shapesOf, type Shape } from '../../../schema/meaning/shape';
import type { BoundSchema } from '../../../schema/validator';
import { violationOf, type Violation } from '../../../schema/violation';

/** Finds keys that a schema neither declares nor forbids. They pass validation, and a tool silently ignores them. */

type Report = (keys: string[], schema: JsonNode) => void;

/** The keys that a schema declares at one position of a value. It is cached because every valid call needs it. */
class DeclaredKeys {
  readonly names: ReadonlySet<string>;
  /** The schema that lists the properties, if it places no constraint on other keys. */
  readonly openSchema: JsonNode | undefined;
  private readonly children = new Map<Key, DeclaredKeys>();
  private readonly tupleLength: number;

  private readonly shapes: readonly Shape[];

  constructor(
    private readonly root: JsonNode,
    schemaLists: readonly JsonNode[][],
  ) {
    const all = new Set(schemaLists.flatMap((schemas) => (schemas.length > 0 ? shapesOf(root, schemas) : [])));
    const shapes = (this.shapes = all.size > LIMITS.undeclaredKeyShapes ? [] : [...all]);
    const objects = shapes.filter(({ kinds }) => kinds.includes('object'));
    this.names = new Set(objects.flatMap(({ names }) => names));
    const isOpen = (shape: Shape): boolean =>
      shape.names.length > 0 && shape.opaque.length === 0 && shape.property().every(({ value }) => value === true);
    this.openSchema = objects.every(isOpen) ? objects[0]?.keywords('properties')[0]?.parent : undefined;
    this.tupleLength = Math.max(0, ...shapes.map(({ tupleLength }) => tupleLength));
  }

  /** Reports the undeclared keys of each object in `value`, which is at `path`. */
  collect(value: Container, path: Key[], report: Report): void {
    if (this.shapes.length === 0) return;
    let unknown: string[] | undefined;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) this.descend(value[index], index, path, report);
    } else {
      for (const key in value) {
        if (this.names.has(key)) this.descend(value[key], key, path, report);
        else (unknown ??= []).push(key);
      }
    }
    if (unknown && this.openSchema) report(unknown, this.openSchema);
  }

  private descend(member: Json | undefined, key: Key, path: Key[], report: Report): void {
    if (!isContainer(member)) return;
    const position = typeof key === 'number' ? Math.min(key, this.tupleLength) : key;
    path.push(key);
    (this.children.get(position) ?? this.at(position)).collect(member, path, report);
    path.pop();
  }

  private at(key: Key): DeclaredKeys {
    const schemaLists = this.shapes.map((shape) => (typeof key === 'number' ? shape.item(key) : shape.property(key)));
    return getOrCreate(this.children, key, () => new DeclaredKeys(this.root, schemaLists));
  }
}

const cache = new WeakMap<JsonNode, DeclaredKeys>();

/** For each object in a value, the violations that it would have if the schema forbade undeclared keys. */
export function findUndeclaredKeys(value: JsonNode, schema: Schema): Violation[][] {
  const found: Violation[][] = [];
  const root = asJsonSchema(schema);
  const declared = getOrCreate(cache, root, () => new DeclaredKeys(root, [[root]]));
  const path: Key[] = [];
  const report: Report = (keys, openSchema) => {
    const object = path.reduce((node, key) => node.get(key)!, value);
    found.push(keys.map((key) => violationOf(openSchema, 'additionalProperties', object, key)));
  };
  if (isContainer(value.value)) declared.collect(value.value, path, report);
  return found;
}

/** Uses the copy that equal schemas share, so that the declared keys are collected only once. */
export function hasUndeclaredKeys(value: JsonNode, { shared, field }: BoundSchema): boolean {
  return findUndeclaredKeys(value, { node: shared.copy, field }).length > 0;
}
