import { equal, stringify } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { isExclusiveUnion } from '../meaning/rejection';
import { draftOf } from '../dialect';
import type { Kind, Shape } from '../meaning/shape';

/** Keywords whose meaning depends on these siblings. */
const COMPANIONS = new Map([
  ['if', ['then', 'else']],
  ['contains', ['minContains', 'maxContains']],
  ['patternProperties', ['additionalProperties', 'properties']],
]);

const SAME_IN_EVERY_DRAFT = new Set(['pattern', 'uniqueItems', 'not', 'oneOf', 'propertyNames', 'patternProperties']);
const ANY_REF = /"\$\w*[rR]ef":/;
const REF_BEYOND_DEFINITIONS = /"\$\w*[rR]ef":"(?!#\/(?:\$defs|definitions)\/)/;

function rulesOf(shape: Shape, kind: Kind): JsonNode[] {
  return [
    // Every JSON key is a string, so this form, which Zod writes for records, says nothing.
    ...shape.opaque.filter(({ key, value }) => key !== 'propertyNames' || !equal(value, { type: 'string' })),
    ...shape.keywords('oneOf').filter((union) => !isExclusiveUnion(shape.root, union)),
    ...(kind === 'string' ? shape.keywords('pattern') : []),
    ...(kind === 'array' ? shape.keywords('uniqueItems').filter(({ value }) => value === true) : []),
  ];
}

function wordingOf(rule: JsonNode): string {
  const name = String(rule.key);
  const companions = (COMPANIONS.get(name) ?? []).map((key) => rule.parent!.get(key));
  const read = name.startsWith('unevaluated') ? [rule.parent] : [rule, ...companions];
  return `"${name}":${read.map((node) => stringify(node?.exact, true)).join()}`;
}

const definitionsOf = (root: JsonNode): string =>
  stringify([root.get('$defs')?.value, root.get('definitions')?.value], true);

/** The keywords of `other` that cannot be reasoned about, less those that `shape` has word for word. */
export function unmatchedOpaqueRules(shape: Shape, other: Shape, kind: Kind): JsonNode[] {
  return rulesOf(other, kind).filter((rule) => {
    const wording = wordingOf(rule);
    if (!rulesOf(shape, kind).some((own) => wordingOf(own) === wording)) return true;
    if (draftOf(shape.root) !== draftOf(other.root) && !SAME_IN_EVERY_DRAFT.has(String(rule.key))) return true;
    if (!ANY_REF.test(wording)) return false;
    const definitions = definitionsOf(other.root);
    return REF_BEYOND_DEFINITIONS.test(wording + definitions) || definitions !== definitionsOf(shape.root);
  });
}
