import type { JsonNode } from '../json/node';
import { isObject } from '../json/value';
import { brief } from '../json/wording';
import { list, quote } from '../text';
import { DRAFTS, type Draft } from './dialect';
import { formOf, type KeywordForm } from './keywords';
import { nearestName } from './nearest-name';
import { compilePattern } from './pattern';
import { isSchema } from './walk';

export const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null'];
const TYPE_ALIASES = new Map(
  Object.entries({ str: 'string', int: 'integer', float: 'number', bool: 'boolean', list: 'array', dict: 'object' }),
);

/** A part of a schema, and the rest of a sentence that starts with its pointer. */
type KeywordError = [part: JsonNode, complaint: string];

type FormCheck = (part: JsonNode) => KeywordError[];

const expect =
  (wanted: string, fits: (part: JsonNode) => boolean, each?: FormCheck): FormCheck =>
  (part) => {
    if (!fits(part)) return [[part, `is ${brief(part, 40)}, but must be ${wanted}`]];
    return each ? part.children().flatMap(each) : [];
  };
const listOr =
  (asList: FormCheck, asOne: FormCheck): FormCheck =>
  (part) =>
    Array.isArray(part.value) ? asList(part) : asOne(part);

const isArray = ({ value }: JsonNode): boolean => Array.isArray(value);
const isFilledArray = ({ value }: JsonNode): boolean => Array.isArray(value) && value.length > 0;
const isMap = ({ value }: JsonNode): boolean => isObject(value);
const string = expect('a string', ({ value }) => typeof value === 'string');
const names = expect('an array of property names', isArray, string);
const schema = expect('a schema: an object, true or false', isSchema);

const typeName: FormCheck = (part) => {
  if (TYPES.includes(part.value as string)) return [];
  const written = typeof part.value === 'string' ? part.value : JSON.stringify(part.value);
  const meant = TYPE_ALIASES.get(written) ?? nearestName(written, TYPES);
  const wanted = list(meant ? [quote(meant)] : TYPES.map((type) => quote(type)), 'or');
  return expect(wanted, () => false)(part);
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
  'schema-list': expect('an array of at least one schema', isFilledArray, schema),
  'schema-map': expect('an object of schemas', isMap, schema),
  'schema-or-list': listOr(expect('an array', isArray, schema), schema),
  string,
  types: listOr(expect('at least one type', isFilledArray, typeName), typeName),
};

/** How a keyword's value is not what its draft allows. */
export function findKeywordErrors(keyword: JsonNode, draft: Draft): KeywordError[] {
  const misfits = CHECKS[formOf(keyword, draft)!](keyword);
  if (misfits.length > 0) return misfits.map(([part, complaint]) => [part, olderSense(keyword, draft) ?? complaint]);
  if (keyword.key === 'pattern') return patternMisfits(keyword, keyword.value as string);
  if (keyword.key !== 'patternProperties') return [];
  return keyword.children().flatMap((part) => patternMisfits(part, String(part.key)));
}

function patternMisfits(part: JsonNode, pattern: string): KeywordError[] {
  const compiled = compilePattern(pattern);
  return typeof compiled === 'string' ? [[part, `is not an ECMAScript regular expression: ${compiled}`]] : [];
}

/** The commonest faults are habits from an older draft. */
function olderSense({ key, value }: JsonNode, draft: Draft): string | undefined {
  const { name } = DRAFTS[draft];
  if (key === 'items' && Array.isArray(value) && draft === 2020)
    return `is an array, which ${name} writes as prefixItems. Rename it, or declare draft-07 in $schema`;
  if (typeof value !== 'boolean') return undefined;
  if (key === 'required') return `is ${value}, but must be an array of property names, on the object that has them`;
  return String(key).startsWith('exclusive') ? `is ${value} as in draft-04, but ${name} wants the bound` : undefined;
}
