import { entry } from '../../collections';
import type { Schema } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { isContainer, isObject, type Container, type Key } from '../../json/value';
import { asJsonSchema } from '../../schema/gemini';
import { shapesOf, type Shape } from '../../schema/meaning/shape';
import { violationOf, type Violation } from '../../schema/violation';

/** Keys that a schema neither declares nor forbids. They pass, and a tool drops them without a word. */

/** A lone value under a wide union says little, and the union's shapes multiply at each level. */
const MOST_SHAPES = 50;

/** What a schema declares at one place of a value. Every passing call is held against it, so it is worked out once. */
class Declared {
  readonly names: ReadonlySet<string>;
  /** The schema that lists the properties, where it says nothing of other keys. */
  readonly lax: JsonNode | undefined;
  private readonly inner = new Map<Key, Declared>();
  private readonly tupleLength: number;

  constructor(private readonly shapes: readonly Shape[]) {
    const objects = shapes.filter(({ kinds }) => kinds.includes('object'));
    this.names = new Set(objects.flatMap(({ names }) => names));
    const isSilent = (shape: Shape): boolean =>
      shape.names.length > 0 && shape.opaque.length === 0 && shape.property().every(({ value }) => value === true);
    this.lax = objects.every(isSilent) ? objects[0]?.keywords('properties')[0]!.parent : undefined;
    this.tupleLength = Math.max(0, ...shapes.map(({ tupleLength }) => tupleLength));
  }

  static of(root: JsonNode, lists: readonly JsonNode[][]): Declared {
    const shapes = [...new Set(lists.flatMap((schemas) => (schemas.length > 0 ? shapesOf(root, schemas) : [])))];
    return new Declared(shapes.length > MOST_SHAPES ? [] : shapes);
  }

  /** Adds a violation for each undeclared key, as if the schema forbade it. `node` is made only if there is one. */
  collect(value: Container, node: () => JsonNode, found: Violation[][]): void {
    if (this.shapes.length === 0) return;
    if (!isObject(value)) {
      value.forEach((item, index) => {
        if (isContainer(item))
          this.at(Math.min(index, this.tupleLength)).collect(item, () => node().get(index)!, found);
      });
      return;
    }
    let unknown: string[] | undefined;
    for (const key in value) {
      const member = value[key];
      if (!this.names.has(key)) (unknown ??= []).push(key);
      else if (isContainer(member)) this.at(key).collect(member, () => node().get(key)!, found);
    }
    if (!unknown || !this.lax) return;
    const object = node();
    found.push(unknown.map((key) => violationOf(this.lax!, 'additionalProperties', object, key)));
  }

  private at(key: Key): Declared {
    return entry(this.inner, key, () =>
      Declared.of(
        this.shapes[0]!.root,
        this.shapes.map((shape) => (typeof key === 'number' ? shape.item(key) : shape.property(key))),
      ),
    );
  }
}

const declaredBy = new WeakMap<JsonNode, Declared>();

/** The undeclared keys of a value, object by object. */
export function strangersIn(whole: JsonNode, schema: Schema): Violation[][] {
  const found: Violation[][] = [];
  const root = asJsonSchema(schema);
  const declared = entry(declaredBy, root, () => Declared.of(root, [[root]]));
  if (isContainer(whole.value)) declared.collect(whole.value, () => whole, found);
  return found;
}
