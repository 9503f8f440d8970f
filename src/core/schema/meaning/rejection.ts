import { getOrCreate } from '../../collections';
import { isMultiple } from '../../json/decimal';
import { decimalOf, exactMember, stringify, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isObject, type Json } from '../../json/value';
import { LIMITS } from '../../limits';
import { allowsKind, compareNumbers, isNumeric, kindOf, shapesOf, type Kind, type Numeric, type Shape } from './shape';

/** The suffix after `min` and `max` in the keywords that bound each kind. */
export const MEASURES: Partial<Record<Kind, string>> = {
  string: 'Length',
  integer: 'imum',
  fraction: 'imum',
  array: 'Items',
  object: 'Properties',
};

export const divides = (step: Numeric, value: Numeric): boolean =>
  step === 0 || isMultiple(decimalOf(value), decimalOf(step));

function measure(value: Exact): Numeric {
  if (isNumeric(value)) return value;
  return typeof value === 'string' ? Array.from(value).length : Object.keys(value ?? {}).length;
}

/**
 * A keyword of the shape that certainly rejects the value, found without compiling the schema. Patterns and opaque
 * keywords are not checked, so undefined does not mean that the value is valid.
 */
export function rejectingKeyword(shape: Shape, value: Exact): JsonNode | undefined {
  const kind = kindOf(value);
  const mistyped = shape.parts.find((part) => !allowsKind(part, kind));
  if (mistyped) return mistyped.get('type');
  if (shape.options?.has(stringify(value, true)) === false) return shape.optionsKeyword;
  for (const sign of MEASURES[kind] ? [1, -1] : []) {
    const bound = shape.bound(`${sign > 0 ? 'min' : 'max'}${MEASURES[kind]}`);
    if (!bound) continue;
    const order = sign * compareNumbers(measure(value), bound.limit);
    if (order < 0 || (order === 0 && bound.isExclusive)) return bound.rule;
  }
  if (isNumeric(value))
    return shape.keywords('multipleOf').find(({ exact }) => isNumeric(exact) && !divides(exact, value));
  if (isObject(value)) for (const [name, rule] of shape.required) if (!Object.hasOwn(value, name)) return rule.parent;
  if (typeof value !== 'object' || value === null) return undefined;
  for (const key of Object.keys(value)) {
    const schemas = Array.isArray(value) ? shape.item(Number(key)) : shape.property(key);
    const keyword = rejectingKeywordAmong(shape.root, schemas, exactMember(value, key)!);
    if (keyword) return keyword;
  }
  return undefined;
}

/** Like `rejectingKeyword`, but every shape of the schemas must reject the value. */
export function rejectingKeywordAmong(
  root: JsonNode,
  schemas: readonly JsonNode[],
  value: Exact,
): JsonNode | undefined {
  const keywords = shapesOf(root, schemas).map((shape) => rejectingKeyword(shape, value));
  if (keywords.includes(undefined)) return undefined;
  return keywords.find((rule) => rule?.key !== 'type') ?? keywords[0] ?? schemas[0];
}

/** Whether no value can have both shapes, by their types, their options or a property that one of them requires. */
export function areDisjoint(a: Shape, b: Shape, isNested = false): boolean {
  const excludes = (one: Shape, other: Shape): boolean =>
    one.options !== undefined && [...one.options.values()].every((option) => rejectingKeyword(other, option));
  const shared = a.kinds.filter((kind) => b.kinds.includes(kind));
  if (shared.length === 0 || excludes(a, b) || excludes(b, a)) return true;
  return !isNested && shared.every((kind) => kind === 'object') && areDisjointObjects(a, b);
}

const tagCache = new WeakMap<Shape, Map<string, string>>();

/** The required properties that allow only one value. They distinguish the branches of a large union quickly. */
function tagsOf(shape: Shape): Map<string, string> {
  return getOrCreate(tagCache, shape, () => {
    const found = new Map<string, string>();
    for (const name of shape.required.keys()) {
      const [only, other] = shapesOf(shape.root, shape.property(name));
      const [tag, otherTag] = only?.options?.keys() ?? [];
      if (tag && !otherTag && !other) found.set(name, tag);
    }
    return found;
  });
}

function areDisjointObjects(a: Shape, b: Shape): boolean {
  for (const [name, tag] of tagsOf(a)) if ((tagsOf(b).get(name) ?? tag) !== tag) return true;
  return [...a.required.keys(), ...b.required.keys()].some((name) => {
    const others = shapesOf(b.root, b.property(name));
    return shapesOf(a.root, a.property(name)).every((one) => others.every((other) => areDisjoint(one, other, true)));
  });
}

const exclusiveCache = new WeakMap<Json[], boolean>();

/** Whether the branches of a `oneOf` certainly do not overlap, so that it means the same as `anyOf`. */
export function isExclusiveUnion(root: JsonNode, oneOf: JsonNode): boolean {
  if (!Array.isArray(oneOf.value)) return false;
  return getOrCreate(exclusiveCache, oneOf.value, () => {
    const isObjectType = oneOf.parent?.string('type') === 'object';
    const branches = oneOf.items().flatMap((branch) => shapesOf(root, [branch]).map((shape) => ({ branch, shape })));
    const areSeparate = (a: Shape, b: Shape): boolean =>
      areDisjoint(a, b) || (isObjectType && areDisjointObjects(a, b));
    return (
      branches.length <= LIMITS.schemaShapes &&
      branches.every((a, i) =>
        branches.slice(0, i).every((b) => a.branch === b.branch || areSeparate(a.shape, b.shape)),
      )
    );
  });
}
