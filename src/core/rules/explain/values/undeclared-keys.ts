import { getOrCreate } from '../../../collections';
import type { Schema } from '../../../formats/events';
import type { JsonNode } from '../../../json/node';
import { isContainer, type Container, type Json, type Key } from '../../../json/value';
import { asJsonSchema } from '../../../schema/gemini';
import { shapesOf, type Shape } from '../../../schema/meaning/shape';
import { violationOf, type Violation } from '../../../schema/violation';

/** Keys that a schema neither declares nor forbids. They pass, and a tool drops them without a word. */

/** A lone value under a wide union says little, and the union's shapes multiply at each level. */
const MOST_SHAPES = 50;

type Report = (keys: string[], schema: JsonNode) => void;

/** What a schema declares at one place of a value. Every passing call is held against it, so it is worked out once. */
class DeclaredKeys {
  readonly names: ReadonlySet<string>;
  /** The schema that lists the properties, where it says nothing of other keys. */
  readonly openSchema: JsonNode | undefined;
  private readonly inner = new Map<Key, DeclaredKeys>();
  private readonly tupleLength: number;

  constructor(private readonly shapes: readonly Shape[]) {
    const objects = shapes.filter(({ kinds }) => kinds.includes('object'));
    this.names = new Set(objects.flatMap(({ names }) => names));
    const isSilent = (shape: Shape): boolean =>
      shape.names.length > 0 && shape.opaque.length === 0 && shape.property().every(({ value }) => value === true);
    this.openSchema = objects.every(isSilent) ? objects[0]?.keywords('properties')[0]!.parent : undefined;
    this.tupleLength = Math.max(0, ...shapes.map(({ tupleLength }) => tupleLength));
  }

  static of(root: JsonNode, lists: readonly JsonNode[][]): DeclaredKeys {
    const shapes = [...new Set(lists.flatMap((schemas) => (schemas.length > 0 ? shapesOf(root, schemas) : [])))];
    return new DeclaredKeys(shapes.length > MOST_SHAPES ? [] : shapes);
  }

  /** Reports the undeclared keys of each object in `value`, which is at `path`. */
  collect(value: Container, path: Key[], report: Report): void {
    if (this.shapes.length === 0) return;
    let unknown: string[] | undefined;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) this.descend(value[index]!, index, path, report);
    } else {
      for (const key in value) {
        if (this.names.has(key)) this.descend(value[key]!, key, path, report);
        else (unknown ??= []).push(key);
      }
    }
    if (unknown && this.openSchema) report(unknown, this.openSchema);
  }

  private descend(member: Json, key: Key, path: Key[], report: Report): void {
    if (!isContainer(member)) return;
    const place = typeof key === 'number' ? Math.min(key, this.tupleLength) : key;
    path.push(key);
    (this.inner.get(place) ?? this.at(place)).collect(member, path, report);
    path.pop();
  }

  private at(key: Key): DeclaredKeys {
    return getOrCreate(this.inner, key, () =>
      DeclaredKeys.of(
        this.shapes[0]!.root,
        this.shapes.map((shape) => (typeof key === 'number' ? shape.item(key) : shape.property(key))),
      ),
    );
  }
}

const declaredBy = new WeakMap<JsonNode, DeclaredKeys>();

/** The undeclared keys of a value, object by object, as if the schema forbade them. */
export function findUndeclaredKeys(whole: JsonNode, schema: Schema): Violation[][] {
  const found: Violation[][] = [];
  const root = asJsonSchema(schema);
  const declared = getOrCreate(declaredBy, root, () => DeclaredKeys.of(root, [[root]]));
  const path: Key[] = [];
  const report: Report = (keys, lax) => {
    const object = path.reduce((node, key) => node.get(key)!, whole);
    found.push(keys.map((key) => violationOf(lax, 'additionalProperties', object, key)));
  };
  if (isContainer(whole.value)) declared.collect(whole.value, path, report);
  return found;
}
