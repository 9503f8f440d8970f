import { isObject } from '../../json/value';
import { matchAt } from '../../read/cursor';
import { complete, literalAt, literalBefore } from '../literals';
import { endOf, parsePath } from '../patterns';
import {
  defineValidator,
  eachProperty,
  NUMBER,
  parseValue,
  pattern,
  quotedNames,
  type Phrase,
  type Surroundings,
} from './phrases';

const NAMES = String.raw`('[^']{0,200}'(?:, '[^']{0,200}'){0,200})`;
/** The details that `str(error)` adds. A schema that is itself invalid is checked against the metaschema. */
const FAILED_KEYWORD = /.{0,600}? Failed validating '(\w+)' in (meta)?schema\S{0,500}: /y;
const INSTANCE = / On (?:instance|schema)((?:\[[^\]]{1,200}\]){0,50}): /y;

/** Most sentences follow the failing value, which `surroundings` reads. */
const PHRASES: Phrase[] = [
  [pattern` is not of type ${NAMES}`, (types) => ({ keyword: 'type', expected: quotedNames(types) })],
  [/'([^']{1,200})' is a required property/g, (property) => ({ keyword: 'required', property })],
  [
    pattern`(?:Additional|Unevaluated) properties are not allowed \(${NAMES} w(?:as|ere) unexpected\)`,
    (names) => eachProperty('additionalProperties', quotedNames(names)),
  ],
  [/ is not one of (\[[^\]]{0,5000}\])/g, (options) => ({ keyword: 'enum', expected: parseValue(options)?.value })],
  [
    /('[^']{0,200}'|\d{1,20}|True|False) was expected/g,
    (value) => ({ keyword: 'enum', expected: parseValue(`[${value}]`)?.value }),
  ],
  [
    pattern` is (?:less|greater) than (or equal to )?the m(in|ax)imum of ${NUMBER}`,
    (orEqual, side, limit) => ({ keyword: `${orEqual ? 'exclusiveM' : 'm'}${side}imum`, expected: Number(limit) }),
  ],
  [pattern` is not a multiple of ${NUMBER}`, (divisor) => ({ keyword: 'multipleOf', expected: Number(divisor) })],
  [/ does not match ('[^']{1,500}')/g, (regex) => ({ keyword: 'pattern', expected: parseValue(regex)?.value })],
  [/ is not a '([\w-]{1,40})'/g, (expected) => ({ keyword: 'format', expected })],
  [/ has non-unique elements/g, () => ({ keyword: 'uniqueItems', expected: true })],
  [/ is not valid under any of the given schemas/g, () => ({ keyword: 'anyOf' })],
  [/ is valid under each of/g, () => ({ keyword: 'oneOf' })],
  [
    / (?:is too (?:short|long)|should be non-empty|does not have enough properties|has too many properties)/g,
    () => ({}),
  ],
];

function sizeKeyword(words: string, value: unknown): string | undefined {
  const side = /short|non-empty|enough/.test(words) ? 'min' : 'max';
  if (typeof value === 'string') return `${side}Length`;
  return side + (Array.isArray(value) ? 'Items' : 'Properties');
}

const surroundings: Surroundings = (text, match) => {
  const [words] = match;
  const before = words.startsWith(' ') ? literalBefore(text, match.index) : undefined;
  if (words.startsWith(' ') && !before) {
    // The value is damaged or cut off, so only the name of the error shows that these are the validator's words.
    const isNamed = /nput validation error/.test(text.text.slice(Math.max(0, match.index - 2000), match.index));
    return isNamed && words.includes('of type') ? {} : undefined;
  }
  const start = before?.start ?? match.index;
  const failed = matchAt(FAILED_KEYWORD, text.text, endOf(match));
  const isOwn = failed && !/ is (?:not|a required) /.test(failed[0]);
  const schema = isOwn ? literalAt(text, endOf(failed)) : undefined;
  const instance = schema && matchAt(INSTANCE, text.text, schema.end);
  if (!failed || !schema || !instance) {
    // Any program may write these words, so they need the details or the name of the error.
    const isCommon = / was expected|does not match|is too|is not a '/.test(words);
    if (isCommon && !/alidation ?[eE]rror|structured content/.test(text.text.slice(Math.max(0, start - 100), start)))
      return undefined;
    return { start, facts: { value: before?.node, keyword: before && sizeKeyword(words, before.node.value) } };
  }
  const [, keyword = '', isDefinition] = failed;
  const value = literalAt(text, endOf(instance));
  const properties = schema.node.get('properties')?.value;
  return {
    start,
    end: value?.end ?? endOf(instance),
    subject: isDefinition ? 'definition' : undefined,
    facts: {
      path: parsePath(instance[1] ?? ''),
      keyword,
      expected: complete(schema.node.get(keyword))?.value,
      value: before?.node ?? complete(value?.node),
      declared: isObject(properties) ? Object.keys(properties) : undefined,
    },
  };
};

export const jsonschema = defineValidator({
  library: 'jsonschema',
  phrases: PHRASES,
  surroundings,
});
