import { isObject } from '../../../json/value';
import { nearestName, nearestTypo } from '../../../schema/nearest-name';
import type { Violation } from '../../../schema/violation';
import { shorten } from '../../../text';
import { leaveOut, type ValueCause, type ExplainContext } from './cause';
import { expectedBy } from './kinds';
import { partOfName, nearMissCauses, type KeyComparison } from './near-misses';
import { listAllowed, keyList } from './wording';

/** Causes for one object's missing and forbidden properties, which often are two sides of one mistake. */

const MISSING = new Set(['required', 'dependentRequired', 'dependencies']);
const FORBIDDEN = new Set(['additionalProperties', 'unevaluatedProperties']);

export function isAboutKeys({ keyword, property }: Violation): boolean {
  return property !== undefined && (MISSING.has(keyword) || FORBIDDEN.has(keyword));
}

function keysOf(violations: readonly Violation[], setting: ExplainContext): KeyComparison {
  const object = violations[0]!.value;
  const open = new Map(violations.map((one) => [one.property!, one]));
  const holders = new Map(violations.map(({ schema }) => [schema.value, schema]));
  const shapes = [...holders.values()].flatMap((schema) => setting.shapesAt(object, schema));
  const known = new Set(shapes.flatMap((shape) => [...shape.names, ...shape.required.keys()]));
  for (const property of open.keys()) if (!object.has(property)) known.add(property);
  const unknown = object.children().filter(({ key }) => !known.has(String(key)));
  return { object, known, unknown, unexplained: open };
}

export function keyCauses(violations: readonly Violation[], setting: ExplainContext): ValueCause[] {
  const keys = keysOf(violations, setting);
  const slips = nearMissCauses(keys, setting, ({ key, value }, absent) => {
    return nearestName(String(key), absent) ?? (isObject(value) ? undefined : partOfName(String(key), keys));
  });
  const open = [...keys.unexplained.values()];
  const lacking = open.filter(({ keyword }) => MISSING.has(keyword));
  const extra = open.filter(({ keyword }) => !MISSING.has(keyword));
  // One key too few and one too many is most often one value under a synonym.
  if (lacking.length === 1 && extra.length === 1 && lacking[0]!.keyword === 'required' && !lacking[0]!.alternatives)
    return [...slips, missing(lacking[0]!, keys, setting, extra[0]!.property)];
  return [
    ...slips,
    ...lacking.map((violation) => missing(violation, keys, setting)),
    ...extra.map((violation) => forbidden(violation, keys, setting)),
  ];
}

/** For keys that the schema lets through. They may be there on purpose, so only a very near miss counts. */
export function ignoredKeyCauses(strangers: readonly Violation[], setting: ExplainContext): ValueCause[] {
  return nearMissCauses(keysOf(strangers, setting), setting, ({ key }, absent) => {
    const name = String(key);
    return nearestTypo(name, absent, name.length > 4 ? 1 : 0) ?? absent.find((one) => one === `${name}s`);
  });
}

function missing(
  violation: Violation,
  { object, unknown }: KeyComparison,
  { nameOf, owner, shapesAt }: ExplainContext,
  barred?: string,
): ValueCause {
  const { keyword, rule, property, alternatives = [violation] } = violation;
  const tell = (): string => {
    const choices = [...new Set(alternatives.map((one) => one.property!))];
    if (choices.length > 1)
      return `${nameOf(object)} needs one of ${keyList(choices, 'or')} for ${owner}, and has none.`;
    const opening = `${nameOf(object, property)} is missing, but ${owner} requires it`;
    if (keyword !== 'required') {
      const needs = rule
        .children()
        .filter((need) => object.has(need.key) && need.items().some(({ value }) => value === property));
      return `${opening} along with ${keyList(needs.map(({ key }) => String(key)))}.`;
    }
    const shapes = alternatives.flatMap(({ schema }) => shapesAt(object, schema, property));
    const { types, options } = expectedBy(shapes.flatMap(({ parts }) => parts));
    const wanted = listAllowed(types, options);
    const lack = `${opening}${wanted && ` (${wanted})`}.`;
    if (barred !== undefined) return `${lack} It does not allow ${shorten(barred)}, which may be meant for it.`;
    const instead = unknown.filter(({ key }) => !violation.schema.has('patternProperties') && key !== property);
    const aside =
      instead.length > 0 && violation.schema.has('properties') && !violation.schema.has('additionalProperties');
    return aside ? `${lack} It does not declare ${keyList(instead.map(({ key }) => String(key)))}.` : lack;
  };
  return { id: 'required', part: object, isAtKey: true, violation, variant: `${property} ${barred}`, describe: tell };
}

function forbidden(
  violation: Violation,
  { object, known }: KeyComparison,
  { nameOf, owner }: ExplainContext,
): ValueCause {
  const { keyword, property, schema } = violation;
  const part = object.get(property!)!;
  const tell = (): string => {
    const opening = `${nameOf(part)} is not a property that ${owner} allows ("${keyword}": false).`;
    if (known.has(property!) && keyword === 'additionalProperties')
      return `${opening} Another part of the schema declares ${shorten(property!)}, but ${keyword} sees only the properties beside it.`;
    const names = [...known].filter((name) => name !== property);
    return names.length === 0 || schema.has('patternProperties')
      ? opening
      : `${opening} It declares only ${keyList(names)}.`;
  };
  return { id: 'unknown-key', part, isAtKey: true, violation, describe: tell, suggest: () => leaveOut(part) };
}
