import { getOrCreate } from '../collections';
import type { JsonNode } from '../json/node';
import { isObject, type Json } from '../json/value';
import { shorten } from '../text';
import { typesOf } from './meaning/shape';
import { resolveRef } from './refs';
import { memberNodes, schemasUnder, type MemberNode } from './walk';

const NONE: readonly MemberNode[] = [];

/** An index of a schema's parts. It is built in one walk, so that each rule is a lookup. */
export class Outline {
  /** Every schema object, parents first. */
  readonly schemas: JsonNode[] = [];
  /** Every declared property, at any depth. */
  readonly properties: JsonNode[] = [];
  readonly byKeyword = new Map<string, MemberNode[]>();

  constructor(readonly root: JsonNode) {
    this.visit(root);
  }

  keywords(...names: string[]): readonly MemberNode[] {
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

  /** How a message refers to a part. */
  at(part: JsonNode): string {
    return shorten(part.pointerIn(this.root), 200) || 'the root';
  }

  /** The `$ref` keywords that complete a cycle. The search only visits the parts that `enters` accepts. */
  loops(enters: (part: JsonNode) => boolean = () => true): MemberNode[] {
    if (!this.byKeyword.has('$ref')) return [];
    const isOpen = new Map<Json, boolean>();
    const closing: MemberNode[] = [];
    // An explicit stack, because a chain of refs can be longer than the call stack allows.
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
        if (!next) {
          isOpen.set(top.schema.value, false);
          path.pop();
        } else if (isOpen.get(next.value)) {
          const referrer = path.findLast(({ schema }) => schema.has('$ref'))?.schema;
          if (referrer) closing.push(...memberNodes(referrer).filter(({ key }) => key === '$ref'));
        } else if (isObject(next.value) && !isOpen.has(next.value)) enter(next);
      }
    }
    return closing;
  }

  private visit(schema: JsonNode): void {
    if (!isObject(schema.value)) return;
    this.schemas.push(schema);
    for (const keyword of memberNodes(schema)) {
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
