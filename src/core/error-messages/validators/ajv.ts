import type { JsonNode } from '../../json/node';
import { pointerKeys } from '../../json/pointer';
import type { Key } from '../../json/value';
import { complete, objectFinder } from '../literals';
import { invalidValue, parsePath, toKey } from '../patterns';
import type { MessageText, Reading } from '../types';
import {
  COMPARISONS,
  defineValidator,
  eachProperty,
  factsIn,
  matchBefore,
  NUMBER,
  pattern,
  sizeLimit,
  toIssues,
  type Facts,
  type Phrase,
  type Surroundings,
} from './phrases';

/** Ajv 6 writes "should", and Ajv 8 and TypeBox 1 write "must". */
const MUST = '(?:must|should)';
const TYPE = '(?:string|number|integer|boolean|array|object|null)';
/** `errorsText` starts with "data", and Fastify with "body" or "params". */
const PATH_BEFORE = /(?:^|[\s"'`(])(?:(?:data|body|params)((?:[/.[][^\s]*?)?)|(?=\/)[^\s:]+):? $/;
/** Applications list the errors as `- edits: must be array`. */
const LISTED_PATH = / - (?!root:)([\w./]+): $/;
const findErrorObjects = objectFinder('instancePath dataPath keyword');

const PHRASES: Phrase[] = [
  [pattern`${MUST} have required property '\.?([^']{1,200})'`, (property) => ({ keyword: 'required', property })],
  [
    /must have required properties ([\w$-]{1,200}(?:, [\w$-]{1,200}){0,100})/g,
    (names) => eachProperty('required', names.split(', ')),
  ],
  [pattern`${MUST} be (${TYPE}(?:,${TYPE}){0,6})\b`, (types) => ({ keyword: 'type', expected: types.split(',') })],
  [
    pattern`${MUST} (?:NOT|not) have (?:additional|unevaluated) properties`,
    () => ({ keyword: 'additionalProperties' }),
  ],
  [pattern`${MUST} be equal to (?:one of the allowed values|constant)`, () => ({ keyword: 'enum' })],
  [
    pattern`${MUST} be ([<>]=?) ${NUMBER}`,
    (comparison, limit) => ({ keyword: COMPARISONS[comparison], expected: Number(limit) }),
  ],
  [pattern`${MUST} be multiple of ${NUMBER}`, (divisor) => ({ keyword: 'multipleOf', expected: Number(divisor) })],
  [
    pattern`${MUST} (?:NOT|not) (?:have|be) (fewer|shorter|more|longer) than (\d+) (\w+)`,
    (side, limit, unit) => sizeLimit(/fewer|shorter/.test(side), unit, limit),
  ],
  [pattern`${MUST} match (pattern|format) "(.{1,500}?)"(?=[,\s]|$)`, (keyword, expected) => ({ keyword, expected })],
  [pattern`${MUST} (?:NOT|not) have duplicate items`, () => ({ keyword: 'uniqueItems', expected: true })],
  [pattern`${MUST} match (?:a|some|exactly one) schema in (anyOf|oneOf)`, (keyword) => ({ keyword })],
];

const toPath = (path: string): Key[] => (path.startsWith('/') ? pointerKeys(path).map(toKey) : parsePath(path));

const surroundings: Surroundings = ({ text }, match) => {
  const before = matchBefore(PATH_BEFORE, text, match);
  const listed = match[0].includes('required') ? undefined : matchBefore(LISTED_PATH, text, match);
  if (!before && listed) return { start: listed.start, facts: { path: parsePath(listed.group.replaceAll('/', '.')) } };
  // Other sentences, such as "must be string", are too common to be Ajv's without a path.
  if (!before) return /required propert|additional properties|allowed values/.test(match[0]) ? {} : undefined;
  const path = before.group || (/^\W?(\/\S*?):? $/.exec(text.slice(before.start, match.index))?.[1] ?? '');
  const subject = text.endsWith('schema is invalid:', before.start) ? 'definition' : undefined;
  return { start: before.start + 1, subject, facts: { path: toPath(path) } };
};

function factsOfParams(keyword: string, params: JsonNode | undefined): Facts | Facts[] | undefined {
  const names = (key: string): string[] => [complete(params?.get(key))?.value ?? []].flat().map(String);
  const missing = [...names('missingProperty'), ...names('requiredProperties')];
  const extra = ['additionalProperty', 'additionalProperties', 'unevaluatedProperty'].flatMap(names);
  if (missing.length > 0) return eachProperty('required', missing);
  if (extra.length > 0) return eachProperty('additionalProperties', extra);
  const allowed = complete(params?.get('allowedValues') ?? params?.get('allowedValue'))?.value;
  return allowed === undefined ? undefined : { keyword: 'enum', expected: keyword === 'const' ? [allowed] : allowed };
}

function* readObjects(text: MessageText): Generator<Reading> {
  for (const { node, start, end } of findErrorObjects(text)) {
    const [keyword, path] = [node.string('keyword'), node.string('instancePath') ?? node.string('dataPath')];
    if (keyword === undefined || path === undefined) continue;
    const words = node.string('message') ?? keyword;
    // TypeBox 1 reports a forbidden property twice.
    const isRepeat = keyword === 'boolean' && node.string('schemaPath')?.endsWith('/additionalProperties');
    const facts = isRepeat
      ? []
      : (factsOfParams(keyword, node.get('params')) ?? factsIn(words, PHRASES) ?? { keyword });
    yield {
      start,
      end,
      ...invalidValue(...toIssues(facts, { path: toPath(path), value: complete(node.get('data')) }, words)),
    };
  }
}

export const ajv = defineValidator({
  library: 'Ajv',
  phrases: PHRASES,
  surroundings,
  readObjects,
});
