import { equal, stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isExclusiveUnion } from '../meaning/rejection';
import { draftOf } from '../dialect';
import { formOf } from '../keywords';
import type { Kind, Shape } from '../meaning/shape';
import { isCheckedFormat } from '../formats';

/** Keywords whose meaning depends on these siblings. */
const SIBLINGS = new Map([
  ['if', ['then', 'else']],
  ['contains', ['minContains', 'maxContains']],
  ['patternProperties', ['additionalProperties', 'properties']],
]);

const ANY_REF = /"\$\w*[rR]ef":/;
const REF_OUTSIDE_DEFINITIONS = /"\$\w*[rR]ef":"(?!#\/(?:\$defs|definitions)\/)/;

/** The keywords that apply to this kind of value, and whose meaning a shape does not describe. */
export function opaqueRulesOf(shape: Shape, kind: Kind): JsonNode[] {
  return [
    // Zod writes this for records. It has no effect, because every JSON key is a string.
    ...shape.opaque.filter(({ key, value }) => key !== 'propertyNames' || !equal(value, { type: 'string' })),
    ...shape.keywords('oneOf').filter((union) => !isExclusiveUnion(shape.root, union)),
    ...(kind === 'string' ? shape.keywords('pattern') : []),
    ...(kind === 'string' ? shape.keywords('format').filter(({ value }) => isCheckedFormat(value)) : []),
    ...(kind === 'array' ? shape.keywords('uniqueItems').filter(({ value }) => value === true) : []),
  ];
}

function canonicalText(rule: JsonNode): string {
  const name = String(rule.key);
  const siblings = (SIBLINGS.get(name) ?? []).map((key) => rule.parent?.get(key));
  const read = name.startsWith('unevaluated') ? [rule.parent] : [rule, ...siblings];
  return `"${name}":${read.map((node) => stringify(node?.exact, true)).join()}`;
}

const definitionsOf = (root: JsonNode): string =>
  stringify([root.get('$defs')?.value, root.get('definitions')?.value], true);

/** The keywords of `other` that cannot be compared by meaning, except those that are identical in `shape`. */
export function unmatchedOpaqueRules(shape: Shape, other: Shape, kind: Kind): JsonNode[] {
  return opaqueRulesOf(other, kind).filter((rule) => {
    const text = canonicalText(rule);
    if (!opaqueRulesOf(shape, kind).some((own) => canonicalText(own) === text)) return true;
    if (formOf(rule, draftOf(shape.root)) !== formOf(rule, draftOf(other.root))) return true;
    if (!ANY_REF.test(text)) return false;
    const definitions = definitionsOf(other.root);
    return REF_OUTSIDE_DEFINITIONS.test(text + definitions) || definitions !== definitionsOf(shape.root);
  });
}
