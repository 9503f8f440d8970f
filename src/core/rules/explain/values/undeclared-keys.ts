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

/** The undeclared keys of one object. */
interface Undeclared {
  /** The keys that lead to the object, the innermost first. */
  path: Key[];
  keys: string[];
  openSchema: JsonNode;
}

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

  /** Adds each object in `value` that has undeclared keys to `found`. */
  collect(value: Container, found: Undeclared[]): void {
    if (this.shapes.length === 0) return;
    if (Array.isArray(value)) return this.collectInItems(value, found);
    let keys: string[] | undefined;
    for (const key in value) {
      const member = value[key];
      if (!this.names.has(key)) (keys ??= []).push(key);
      else if (isContainer(member)) (this.children.get(key) ?? this.at(key)).collectAt(key, member, found);
    }
    if (keys && this.openSchema) found.push({ path: [], keys, openSchema: this.openSchema });
  }

  private collectInItems(items: Json[], found: Undeclared[]): void {
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (!isContainer(item)) continue;
      const position = Math.min(index, this.tupleLength);
      (this.children.get(position) ?? this.at(position)).collectAt(index, item, found);
    }
  }

  collectAt(key: Key, member: Container, found: Undeclared[]): void {
    const start = found.length;
    this.collect(member, found);
    for (let index = start; index < found.length; index++) found[index]?.path.push(key);
  }

  private at(key: Key): DeclaredKeys {
    const schemaLists = this.shapes.map((shape) => (typeof key === 'number' ? shape.item(key) : shape.property(key)));
    return getOrCreate(this.children, key, () => new DeclaredKeys(this.root, schemaLists));
  }
}

const cache = new WeakMap<JsonNode, DeclaredKeys>();

function collectUndeclared({ value }: JsonNode, root: JsonNode): Undeclared[] {
  const found: Undeclared[] = [];
  if (isContainer(value)) getOrCreate(cache, root, () => new DeclaredKeys(root, [[root]])).collect(value, found);
  return found;
}

/** For each object in a value, the violations that it would have if the schema forbade undeclared keys. */
export function findUndeclaredKeys(value: JsonNode, schema: Schema): Violation[][] {
  return collectUndeclared(value, asJsonSchema(schema)).map(({ path, keys, openSchema }) => {
    const object = path.reduceRight((node, key) => node.get(key)!, value);
    return keys.map((key) => violationOf(openSchema, 'additionalProperties', object, key));
  });
}

/** Uses the copy that equal schemas share, so that the declared keys are collected only once. */
export function hasUndeclaredKeys(value: JsonNode, { shared }: BoundSchema): boolean {
  return collectUndeclared(value, shared.copy).length > 0;
}
