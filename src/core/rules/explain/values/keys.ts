import type { JsonNode } from '../../../json/node';
import { isObject } from '../../../json/value';
import { nearestName, nearestTypo } from '../../../schema/nearest-name';
import type { Violation } from '../../../schema/violation';
import { shorten } from '../../../text';
import { leaveOut, type ValueCause, type ExplainContext } from './cause';
import { expectedBy } from './expected';
import { partOfName, nearMissCauses, type KeyComparison, type KeyViolation } from './near-misses';
import { keyList } from './wording';

/** Causes for the missing and forbidden properties of one object. One mistake often produces both. */

const MISSING = new Set(['required', 'dependentRequired', 'dependencies']);
const FORBIDDEN = new Set(['additionalProperties', 'unevaluatedProperties']);

export function isAboutKeys(violation: Violation): violation is KeyViolation {
  const { keyword, property } = violation;
  return property !== undefined && (MISSING.has(keyword) || FORBIDDEN.has(keyword));
}

function compareKeys(object: JsonNode, violations: readonly KeyViolation[], context: ExplainContext): KeyComparison {
  const unexplained = new Map(violations.map((violation) => [violation.property, violation]));
  const schemas = new Map(violations.map(({ schema }) => [schema.value, schema]));
  const shapes = [...schemas.values()].flatMap((schema) => context.shapesAt(object, schema));
  const known = new Set(shapes.flatMap((shape) => [...shape.names, ...shape.required.keys()]));
  for (const property of unexplained.keys()) if (!object.has(property)) known.add(property);
  const unknown = object.children().filter(({ key }) => !known.has(String(key)));
  return { object, known, unknown, unexplained };
}

/** All the violations must be about the same object. */
export function keyCauses(violations: readonly KeyViolation[], context: ExplainContext): ValueCause[] {
  if (!violations[0]) return [];
  const keys = compareKeys(violations[0].value, violations, context);
  const nearMisses = nearMissCauses(keys, context, ({ key, value }, absent) => {
    return nearestName(String(key), absent) ?? (isObject(value) ? undefined : partOfName(String(key), keys));
  });
  const remaining = [...keys.unexplained.values()];
  const lacking = remaining.filter(({ keyword }) => MISSING.has(keyword));
  const extra = remaining.filter(({ keyword }) => !MISSING.has(keyword));
  // One missing key and one forbidden key usually mean that the model used a synonym.
  const [first, second] = lacking;
  if (first?.keyword === 'required' && !first.alternatives && !second && extra.length === 1)
    return [...nearMisses, missing(first, keys, context, extra[0]?.property)];
  return [
    ...nearMisses,
    ...lacking.map((violation) => missing(violation, keys, context)),
    ...extra.map((violation) => forbidden(violation, keys, context)),
  ];
}

/** For undeclared keys that the schema allows. They may be intentional, so only a very similar name is reported. */
export function ignoredKeyCauses(undeclared: readonly Violation[], context: ExplainContext): ValueCause[] {
  if (!undeclared[0]) return [];
  const keys = compareKeys(undeclared[0].value, undeclared.filter(isAboutKeys), context);
  return nearMissCauses(keys, context, ({ key }, absent) => {
    const name = String(key);
    return nearestTypo(name, absent, name.length > 4 ? 1 : 0) ?? absent.find((declared) => declared === `${name}s`);
  });
}

function missing(
  violation: KeyViolation,
  { object, unknown }: KeyComparison,
  { nameOf, owner, shapesAt }: ExplainContext,
  possibleSynonym?: string,
): ValueCause {
  const { keyword, rule, property, alternatives = [violation] } = violation;
  const describe = (): string => {
    const choices = [...new Set(alternatives.flatMap((alternative) => alternative.property ?? []))];
    if (choices.length > 1)
      return `${nameOf(object)} dependents one of ${keyList(choices, 'or')} for ${owner}, and has none.`;
    const opening = `${nameOf(object, property)} is missing, but ${owner} requires it`;
    if (keyword !== 'required') {
      const dependents = rule
        .children()
        .filter((dependent) => object.has(dependent.key) && dependent.items().some(({ value }) => value === property));
      return `${opening} along with ${keyList(dependents.map(({ key }) => String(key)))}.`;
    }
    const shapes = alternatives.flatMap(({ schema }) => shapesAt(object, schema, property));
    const expected = expectedBy(shapes.flatMap(({ parts }) => parts)).description;
    const message = `${opening}${expected && ` (${expected})`}.`;
    if (possibleSynonym !== undefined)
      return `${message} It does not allow ${shorten(possibleSynonym)}, which may be meant for it.`;
    const undeclared = unknown.filter(({ key }) => !violation.schema.has('patternProperties') && key !== property);
    const isWorthListing =
      undeclared.length > 0 && violation.schema.has('properties') && !violation.schema.has('additionalProperties');
    return isWorthListing
      ? `${message} It does not declare ${keyList(undeclared.map(({ key }) => String(key)))}.`
      : message;
  };
  return {
    id: 'required',
    part: object,
    isAtKey: true,
    violation,
    variant: `${property} ${possibleSynonym}`,
    describe,
  };
}

function forbidden(
  violation: KeyViolation,
  { object, known }: KeyComparison,
  { nameOf, owner }: ExplainContext,
): ValueCause {
  const { keyword, property, schema } = violation;
  const part = object.get(property)!;
  const describe = (): string => {
    const opening = `${nameOf(part)} is not a property that ${owner} allows ("${keyword}": false).`;
    if (known.has(property) && keyword === 'additionalProperties')
      return `${opening} Another part of the schema declares ${shorten(property)}, but ${keyword} sees only the properties beside it.`;
    const names = [...known].filter((name) => name !== property);
    return names.length === 0 || schema.has('patternProperties')
      ? opening
      : `${opening} It declares only ${keyList(names)}.`;
  };
  return { id: 'unknown-key', part, isAtKey: true, violation, describe, suggest: () => leaveOut(part) };
}
