import { getOrCreate } from '../../collections';
import { compareDecimals } from '../../json/decimal';
import { decimalOf, stringify, WideNumber, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isObject, member, typeOf, type Json } from '../../json/value';
import { LIMITS } from '../../limits';
import { splitWords } from '../../text';
import { draftOf } from '../dialect';
import { resolveRef } from '../refs';
import { isSchema, memberNodes, type MemberNode } from '../walk';

/** The JSON types, with numbers split into integers and fractions so that each value has one kind. */
export const KINDS = ['string', 'integer', 'fraction', 'boolean', 'object', 'array', 'null'] as const;
export type Kind = (typeof KINDS)[number];
export type Numeric = number | WideNumber;

export interface Bound {
  limit: Numeric;
  isExclusive: boolean;
  rule: JsonNode;
}

const COMBINING = ['$ref', 'allOf', 'anyOf', 'oneOf'];
const OPAQUE = new Set(
  splitWords(`not if contains propertyNames patternProperties dependencies dependentRequired dependentSchemas
  unevaluatedItems unevaluatedProperties $dynamicRef $recursiveRef`),
);

export const isNumeric = (value: unknown): value is Numeric => typeof value === 'number' || value instanceof WideNumber;

export const compareNumbers = (a: Numeric, b: Numeric): number =>
  typeof a === 'number' && typeof b === 'number' ? a - b : compareDecimals(decimalOf(a), decimalOf(b));

export function kindOf(value: Exact): Kind {
  if (!isNumeric(value)) return typeOf(value) as Kind;
  return decimalOf(value).exponent >= 0 ? 'integer' : 'fraction';
}

/** The names in a schema's `type`, whether it is one or a list. */
export function typesOf(schema: JsonNode): string[] {
  const type = member(schema.value, 'type');
  if (typeof type === 'string') return [type.toLowerCase()];
  return Array.isArray(type) ? type.filter((one) => typeof one === 'string').map((one) => one.toLowerCase()) : [];
}

const isAmong = (types: string[], kind: Kind): boolean =>
  types.length === 0 ||
  types.includes(kind) ||
  ((kind === 'integer' || kind === 'fraction') && types.includes('number'));

export const allowsKind = (schema: JsonNode, kind: Kind): boolean => isAmong(typesOf(schema), kind);

/** One way to satisfy a schema: schema objects that all apply, with refs followed and one branch of each union chosen. */
export class Shape {
  /** The values that every `enum` and `const` allows, by their canonical text. */
  readonly options: ReadonlyMap<string, Exact> | undefined;
  readonly kinds: Kind[];
  /** Each required name, with its place in `required`. */
  readonly required = new Map<string, JsonNode>();
  private cachedNames: string[] | undefined;

  constructor(
    readonly root: JsonNode,
    readonly parts: readonly JsonNode[],
    /** Unions and refs that were not expanded, because of a cycle, a missing target or a limit. */
    private readonly unexpanded: readonly JsonNode[],
  ) {
    const enums = this.keywords('enum').filter(({ value }) => Array.isArray(value));
    for (const listed of [...this.keywords('const').map((one) => [one]), ...enums.map((one) => one.items())]) {
      const entries = listed.map(({ exact }) => [stringify(exact, true), exact] as const);
      this.options = new Map(entries.filter(([text]) => this.options?.has(text) !== false));
    }
    const listed = this.options && new Set([...this.options.values()].map(kindOf));
    for (const part of parts) {
      for (const name of part.items('required'))
        if (typeof name.value === 'string') this.required.set(name.value, name);
    }
    const types = parts.map(typesOf);
    this.kinds = KINDS.filter((kind) => listed?.has(kind) !== false && types.every((names) => isAmong(names, kind)));
  }

  keywords(name: string): MemberNode[] {
    const found: MemberNode[] = [];
    for (const part of this.parts) if (part.has(name)) found.push(part.get(name) as MemberNode);
    return found;
  }

  /** The `const` or `enum` keyword that lists the allowed values. */
  get optionsKeyword(): JsonNode | undefined {
    return this.keywords('const')[0] ?? this.keywords('enum')[0];
  }

  /** The keywords that restrict values in ways that a shape does not describe. */
  get opaque(): JsonNode[] {
    return [...this.unexpanded, ...this.parts.flatMap(memberNodes).filter(({ key }) => OPAQUE.has(String(key)))];
  }

  /** The tightest bound by a keyword such as `minimum` or `maxItems`. Its exclusive forms count too. */
  bound(name: string): Bound | undefined {
    const sign = name.startsWith('min') ? 1 : -1;
    const exclusiveName = `exclusiveM${name.slice(1)}`;
    let tightest: Bound | undefined;
    for (const rule of [...this.keywords(name), ...this.keywords(exclusiveName)]) {
      const limit = rule.exact;
      if (!isNumeric(limit)) continue;
      const isExclusive = rule.key === exclusiveName || rule.parent.get(exclusiveName)?.value === true;
      const order = tightest ? sign * compareNumbers(limit, tightest.limit) : 1;
      if (order > 0 || (order === 0 && isExclusive)) tightest = { limit, isExclusive, rule };
    }
    return tightest;
  }

  get names(): string[] {
    return (this.cachedNames ??= [
      ...new Set(this.keywords('properties').flatMap(({ value }) => (isObject(value) ? Object.keys(value) : []))),
    ]);
  }

  declares(name: string): boolean {
    return this.parts.some((part) => part.object('properties')?.has(name));
  }

  /** The schemas for a property, or with no name for one that is not declared. */
  property(name?: string): JsonNode[] {
    return this.parts.flatMap((part) => {
      const declared = name === undefined ? undefined : part.object('properties')?.get(name);
      const schema = declared ?? (part.has('patternProperties') ? undefined : part.get('additionalProperties'));
      return schema && isSchema(schema) ? schema : [];
    });
  }

  /** How many leading items have schemas of their own. */
  get tupleLength(): number {
    return this.parts.reduce((max, part) => Math.max(max, this.tupleOf(part).length), 0);
  }

  item(index: number): JsonNode[] {
    return this.parts.flatMap((part) => {
      const rest = part.get(Array.isArray(part.get('items')?.value) ? 'additionalItems' : 'items');
      const schema = this.tupleOf(part)[index] ?? rest;
      return schema && isSchema(schema) ? schema : [];
    });
  }

  private tupleOf(part: JsonNode): JsonNode[] {
    return part.items(part.has('prefixItems') && draftOf(this.root) === 2020 ? 'prefixItems' : 'items');
  }
}

interface Choice {
  parts: JsonNode[];
  unexpanded: JsonNode[];
}

const shapeCache = new WeakMap<JsonNode, Map<Json, Shape[]>>();

/** The ways to satisfy all of `schemas`, which lie within `root`. A `oneOf` is read as `anyOf`. */
export function shapesOf(root: JsonNode, schemas: readonly JsonNode[]): Shape[] {
  const [first] = schemas;
  if (!first || schemas.length > 1) return expandAll(root, schemas);
  const shapes = getOrCreate(shapeCache, root, () => new Map<Json, Shape[]>());
  return getOrCreate(shapes, first.value, () => expandAll(root, schemas));
}

function expandAll(root: JsonNode, schemas: readonly JsonNode[]): Shape[] {
  const isPlain = (schema: JsonNode): boolean => isObject(schema.value) && !COMBINING.some((name) => schema.has(name));
  const shapes = schemas.every(isPlain)
    ? [new Shape(root, schemas, [])]
    : choicesFor(root, schemas).map(({ parts, unexpanded }) => new Shape(root, parts, unexpanded));
  return shapes.filter(({ kinds }) => kinds.length > 0);
}

function choicesFor(root: JsonNode, schemas: readonly JsonNode[]): Choice[] {
  const ignoresRefSiblings = draftOf(root) <= 7;
  const open = new Set<Json>();
  let steps = 0;

  function join(choices: Choice[], more: Choice[] | undefined, keyword: JsonNode): Choice[] {
    const expanded =
      more && choices.length * more.length <= LIMITS.schemaShapes ? more : [{ parts: [], unexpanded: [keyword] }];
    return choices.flatMap(({ parts, unexpanded }) =>
      expanded.map((other) => ({
        parts: [...parts, ...other.parts],
        unexpanded: [...unexpanded, ...other.unexpanded],
      })),
    );
  }

  function expand(schema: JsonNode): Choice[] {
    if (!isObject(schema.value)) return schema.value === false ? [] : [{ parts: [], unexpanded: [] }];
    if (open.has(schema.value) || open.size > LIMITS.shapeDepth || ++steps > LIMITS.shapeSteps) {
      return [{ parts: [], unexpanded: [schema] }];
    }
    open.add(schema.value);
    const reference = schema.get('$ref');
    const isOnlyRef = reference !== undefined && ignoresRefSiblings;
    let choices: Choice[] = [{ parts: isOnlyRef ? [] : [schema], unexpanded: [] }];
    if (reference) {
      const target = resolveRef(root, schema);
      choices = join(choices, target && expand(target), reference);
    }
    if (!isOnlyRef) {
      const allOf = schema.get('allOf');
      if (allOf) for (const member of allOf.items()) choices = join(choices, expand(member), allOf);
      for (const union of [schema.get('anyOf'), schema.get('oneOf')]) {
        if (union) choices = join(choices, union.items().flatMap(expand), union);
      }
    }
    open.delete(schema.value);
    return choices;
  }

  return schemas.reduce<Choice[]>(
    (choices, schema) => join(choices, expand(schema), schema),
    [{ parts: [], unexpanded: [] }],
  );
}
