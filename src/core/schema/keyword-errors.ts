import type { JsonNode } from '../json/node';
import { isObject } from '../json/value';
import { brief } from '../json/wording';
import { list, quote } from '../text';
import { DRAFTS, type SchemaDraft } from './dialect';
import { formOf, type KeywordForm } from './keywords';
import { nearestName } from './nearest-name';
import { compilePattern } from './pattern';
import { isSchema } from './walk';

export const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const TYPE_ALIASES = new Map(
  Object.entries({ str: 'string', int: 'integer', float: 'number', bool: 'boolean', list: 'array', dict: 'object' }),
);

/** A part of a schema, and the rest of a sentence that starts with its pointer. */
type KeywordError = [part: JsonNode, problem: string];

type FormCheck = (part: JsonNode) => KeywordError[];

const expect =
  (expected: string, isValid: (part: JsonNode) => boolean, checkChild?: FormCheck): FormCheck =>
  (part) => {
    if (!isValid(part)) return [[part, `is ${brief(part, 40)}, but must be ${expected}`]];
    return checkChild ? part.children().flatMap(checkChild) : [];
  };
const listOr =
  (asList: FormCheck, asOne: FormCheck): FormCheck =>
  (part) =>
    Array.isArray(part.value) ? asList(part) : asOne(part);

const isArray = ({ value }: JsonNode): boolean => Array.isArray(value);
const isNonEmptyArray = ({ value }: JsonNode): boolean => Array.isArray(value) && value.length > 0;
const isMap = ({ value }: JsonNode): boolean => isObject(value);
const string = expect('a string', ({ value }) => typeof value === 'string');
const names = expect('an array of property names', isArray, string);
const schema = expect('a schema: an object, true or false', isSchema);

const typeName: FormCheck = (part) => {
  if (TYPES.includes(part.value as string)) return [];
  const written = typeof part.value === 'string' ? part.value : JSON.stringify(part.value);
  const intended = TYPE_ALIASES.get(written) ?? nearestName(written, TYPES);
  const expected = list(intended ? [quote(intended)] : TYPES.map((type) => quote(type)), 'or');
  return expect(expected, () => false)(part);
};

const CHECKS: Record<KeywordForm, FormCheck> = {
  any: () => [],
  array: expect('an array', isArray),
  boolean: expect('true or false', ({ value }) => typeof value === 'boolean'),
  count: expect('a whole number, 0 or more', ({ value }) => Number.isInteger(value) && (value as number) >= 0),
  dependencies: expect('an object', isMap, listOr(names, schema)),
  'name-lists': expect('an object', isMap, names),
  names,
  number: expect('a number', ({ value }) => typeof value === 'number'),
  positive: expect('a number above 0', ({ value }) => typeof value === 'number' && value > 0),
  schema,
  'schema-list': expect('an array of at least one schema', isNonEmptyArray, schema),
  'schema-map': expect('an object of schemas', isMap, schema),
  'schema-or-list': listOr(expect('an array', isArray, schema), schema),
  string,
  types: listOr(expect('at least one type', isNonEmptyArray, typeName), typeName),
};

/** The ways in which a keyword's value is invalid in the given draft. */
export function findKeywordErrors(keyword: JsonNode, draft: SchemaDraft): KeywordError[] {
  const errors = CHECKS[formOf(keyword, draft) ?? 'any'](keyword);
  if (errors.length > 0)
    return errors.map(([part, problem]) => [part, describeOlderDraftUse(keyword, draft) ?? problem]);
  if (keyword.key === 'pattern') return patternErrors(keyword, keyword.value as string);
  if (keyword.key !== 'patternProperties') return [];
  return keyword.children().flatMap((part) => patternErrors(part, String(part.key)));
}

function patternErrors(part: JsonNode, pattern: string): KeywordError[] {
  const compiled = compilePattern(pattern);
  return typeof compiled === 'string' ? [[part, `is not an ECMAScript regular expression: ${compiled}`]] : [];
}

/** The most common errors are forms that were valid in an older draft. */
function describeOlderDraftUse({ key, value }: JsonNode, draft: SchemaDraft): string | undefined {
  const { name } = DRAFTS[draft];
  if (key === 'items' && Array.isArray(value) && draft === 2020)
    return `is an array, which ${name} writes as prefixItems. Rename it, or declare draft-07 in $schema`;
  if (typeof value !== 'boolean') return undefined;
  if (key === 'required') return `is ${value}, but must be an array of property names, on the object that has them`;
  return String(key).startsWith('exclusive') ? `is ${value} as in draft-04, but ${name} expects a number` : undefined;
}
