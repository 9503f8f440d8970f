import { getOrCreate } from '../../collections';
import { isMultiple } from '../../json/decimal';
import { decimalOf, exactMember, stringify, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isObject, type Json } from '../../json/value';
import { allowsKind, compareNumbers, isNumeric, kindOf, shapesOf, type Kind, type Numeric, type Shape } from './shape';

/** What follows `min` and `max` in the keywords that bound each kind. */
export const MEASURES: Partial<Record<Kind, string>> = {
  string: 'Length',
  integer: 'imum',
  fraction: 'imum',
  array: 'Items',
  object: 'Properties',
};
const MOST_BRANCHES = 500;

export const divides = (step: Numeric, value: Numeric): boolean =>
  step === 0 || isMultiple(decimalOf(value), decimalOf(step));

function measure(value: Exact): Numeric {
  if (isNumeric(value)) return value;
  return typeof value === 'string' ? Array.from(value).length : Object.keys(value ?? {}).length;
}

/**
 * A keyword of the shape that is sure to refuse the value, found without compiling anything.
 * It reads neither patterns nor opaque keywords, so finding none does not make the value valid.
 */
export function rejectingKeyword(shape: Shape, value: Exact): JsonNode | undefined {
  const kind = kindOf(value);
  const mistyped = shape.parts.find((part) => !allowsKind(part, kind));
  if (mistyped) return mistyped.get('type');
  if (shape.options?.has(stringify(value, true)) === false)
    return shape.keywords('const')[0] ?? shape.keywords('enum')[0];
  for (const sign of MEASURES[kind] ? [1, -1] : []) {
    const bound = shape.bound(`${sign > 0 ? 'min' : 'max'}${MEASURES[kind]}`);
    const lead = bound ? sign * compareNumbers(measure(value), bound.limit) : 1;
    if (lead < 0 || (lead === 0 && bound!.isExclusive)) return bound!.rule;
  }
  if (isNumeric(value))
    return shape.keywords('multipleOf').find(({ exact }) => isNumeric(exact) && !divides(exact, value));
  if (isObject(value)) for (const [name, rule] of shape.required) if (!Object.hasOwn(value, name)) return rule.parent;
  if (typeof value !== 'object' || value === null) return undefined;
  for (const key of Object.keys(value)) {
    const schemas = Array.isArray(value) ? shape.item(Number(key)) : shape.property(key);
    const refusal = rejectingKeywordAmong(shape.root, schemas, exactMember(value, key)!);
    if (refusal) return refusal;
  }
  return undefined;
}

/** Like `refusalOf`, for every way to satisfy the schemas. */
export function rejectingKeywordAmong(
  root: JsonNode,
  schemas: readonly JsonNode[],
  value: Exact,
): JsonNode | undefined {
  const refusals = shapesOf(root, schemas).map((shape) => rejectingKeyword(shape, value));
  if (refusals.includes(undefined)) return undefined;
  return refusals.find((rule) => rule!.key !== 'type') ?? refusals[0] ?? schemas[0];
}

/** Whether no value can have both shapes, by their types, their options or a property that one of them requires. */
export function areDisjoint(a: Shape, b: Shape, isNested = false): boolean {
  const excludes = (one: Shape, other: Shape): boolean =>
    one.options !== undefined && [...one.options.values()].every((option) => rejectingKeyword(other, option));
  const shared = a.kinds.filter((kind) => b.kinds.includes(kind));
  if (shared.length === 0 || excludes(a, b) || excludes(b, a)) return true;
  return !isNested && shared.every((kind) => kind === 'object') && areDisjointObjects(a, b);
}

const tags = new WeakMap<Shape, Map<string, string>>();

/** The required properties that can have one value only, which is how the branches of a large union are told apart. */
function tagsOf(shape: Shape): Map<string, string> {
  return getOrCreate(tags, shape, () => {
    const found = new Map<string, string>();
    for (const name of shape.required.keys()) {
      const [only, other] = shapesOf(shape.root, shape.property(name));
      if (only?.options?.size === 1 && !other) found.set(name, [...only.options.keys()][0]!);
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

const exclusive = new WeakMap<Json[], boolean>();

/** Whether a `oneOf` is sure to mean the same as `anyOf`. */
export function isExclusiveUnion(root: JsonNode, oneOf: JsonNode): boolean {
  if (!Array.isArray(oneOf.value)) return false;
  return getOrCreate(exclusive, oneOf.value, () => {
    const holdsObjects = oneOf.parent!.string('type') === 'object';
    const branches = oneOf.items().flatMap((branch) => shapesOf(root, [branch]).map((shape) => ({ branch, shape })));
    const apart = (a: Shape, b: Shape): boolean => areDisjoint(a, b) || (holdsObjects && areDisjointObjects(a, b));
    return (
      branches.length <= MOST_BRANCHES &&
      branches.every((a, i) => branches.slice(0, i).every((b) => a.branch === b.branch || apart(a.shape, b.shape)))
    );
  });
}
