import { getOrCreate } from '../collections';
import type { JsonNode } from '../json/node';
import { isObject, type Json } from '../json/value';
import { shorten } from '../text';
import { typesOf } from './meaning/shape';
import { resolveRef } from './refs';
import { schemasUnder } from './walk';

const NONE: readonly JsonNode[] = [];

/** A schema's parts, found in one walk, so that each rule is a look-up. */
export class Outline {
  /** Every schema object, parents first. */
  readonly schemas: JsonNode[] = [];
  /** Every declared property, at any depth. */
  readonly properties: JsonNode[] = [];
  readonly byKeyword = new Map<string, JsonNode[]>();

  constructor(readonly root: JsonNode) {
    this.visit(root);
  }

  keywords(...names: string[]): readonly JsonNode[] {
    let found = NONE;
    for (const name of names) {
      const uses = this.byKeyword.get(name);
      if (uses) found = found === NONE ? uses : found.concat(uses);
    }
    return found;
  }

  ofType(type: string): JsonNode[] {
    return this.schemas.filter((schema) => typesOf(schema).includes(type));
  }

  /** A part's name in a message. */
  at(part: JsonNode): string {
    return shorten(part.pointerIn(this.root), 200) || 'the root';
  }

  /** The `$ref` keywords that close a loop, going only into the parts that `enters` allows. */
  loops(enters: (part: JsonNode) => boolean = () => true): JsonNode[] {
    if (!this.byKeyword.has('$ref')) return [];
    const isOpen = new Map<Json, boolean>();
    const closing: JsonNode[] = [];
    // A stack of our own, since a chain of refs can be longer than the call stack is deep.
    const path: { schema: JsonNode; next: JsonNode[] }[] = [];
    const enter = (schema: JsonNode): void => {
      const inside = schema
        .children()
        .flatMap((one) => (/^(\$defs|definitions)$/.test(`${one.key}`) ? [] : schemasUnder(one)));
      isOpen.set(schema.value, true);
      path.push({ schema, next: inside.filter(enters).concat(resolveRef(this.root, schema) ?? []) });
    };
    for (const start of this.schemas) {
      if (!isOpen.has(start.value)) enter(start);
      for (let top = path.at(-1); top; top = path.at(-1)) {
        const next = top.next.pop();
        if (!next) isOpen.set(path.pop()!.schema.value, false);
        else if (isOpen.get(next.value))
          closing.push(path.findLast(({ schema }) => schema.has('$ref'))!.schema.get('$ref')!);
        else if (isObject(next.value) && !isOpen.has(next.value)) enter(next);
      }
    }
    return closing;
  }

  private visit(schema: JsonNode): void {
    if (!isObject(schema.value)) return;
    this.schemas.push(schema);
    for (const keyword of schema.children()) {
      // SDKs print every field that is not set as null.
      if (keyword.value === null && keyword.key !== 'const' && keyword.key !== 'default') continue;
      getOrCreate(this.byKeyword, keyword.key as string, () => []).push(keyword);
      if (typeof keyword.value !== 'object') continue;
      for (const child of keyword.key === 'any_of' ? keyword.items() : schemasUnder(keyword)) {
        if (keyword.key === 'properties') this.properties.push(child);
        this.visit(child);
      }
    }
  }
}

const outlines = new WeakMap<JsonNode, Outline>();

export const outlineOf = (root: JsonNode): Outline => getOrCreate(outlines, root, () => new Outline(root));
