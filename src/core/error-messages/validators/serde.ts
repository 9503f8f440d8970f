import { lookUp, parsePath } from '../patterns';
import {
  defineValidator,
  matchBefore,
  parseValue,
  pattern,
  quotedNames,
  stringValue,
  type Facts,
  type Phrase,
  type Surroundings,
} from './phrases';

const NAME = '`([^`]{1,200})`';
const NAMES = '((?:one of )?`[^`]{1,200}`(?:(?:,| or) `[^`]{1,200}`){0,500})';
const RECEIVED = String.raw`(string "(?:[^"\\]|\\.){0,5000}"|(?:integer|floating point|boolean) \x60[^\x60]{1,80}\x60|null|unit value|sequence|map)`;
const EXPECTED = String.raw`([iuf](?:\d+|size)|(?:an?|struct|(?:internally tagged )?enum) \w+|\w+)`;
const JSON_TYPES: [RegExp, string][] = [
  [/^[iu](?:\d+|size)$|integer/, 'integer'],
  [/^f\d+$|number/, 'number'],
  [/string|character/, 'string'],
  [/bool/, 'boolean'],
  [/sequence|array|tuple/, 'array'],
  [/^struct |map|tagged/, 'object'],
];
/** serde_path_to_error writes the path before the message. */
const PATH_BEFORE = /: ((?!error|parameters|params|arguments)[a-z_][\w.[\]]*): $/;
/** serde also reads configuration files, and the requests that a provider's server gets. */
const OTHER_INPUT = /toml|ya?ml|config|manifest|JSON body into the target type/i;

function received(text: string): Facts {
  if (text === 'sequence' || text === 'map') return { valueType: text === 'map' ? 'object' : 'array' };
  return { value: parseValue(text === 'unit value' ? 'null' : text.replace(/^string |^[a-z ]+`|`$/g, '')) };
}

function wrongType(value: string, expected: string): Facts {
  return { keyword: 'type', expected: lookUp(JSON_TYPES, expected), ...received(value) };
}

/** An integer that does not fit its Rust type. */
function outOfRange(value: string, sign: string, bits: string): Facts {
  const size = 2 ** (Number(bits || 64) - Number(sign === 'i'));
  const limit = value.startsWith('-')
    ? { keyword: 'minimum', expected: sign === 'u' ? 0 : -size }
    : { keyword: 'maximum', expected: size - 1 };
  return { ...limit, value: parseValue(value) };
}

const PHRASES: Phrase[] = [
  [pattern`invalid type: ${RECEIVED}, expected ${EXPECTED}`, wrongType],
  [/invalid value: integer `(-?\d+)`, expected ([iu])(?:(\d+)|size)/g, outOfRange],
  [pattern`invalid value: ${RECEIVED}, expected (?![iu](?:\d|size))${EXPECTED}`, received],
  [
    /invalid length (\d+), expected (?:a tuple of size|an array of length) (\d+)/g,
    (length, limit) => ({ keyword: Number(length) < Number(limit) ? 'minItems' : 'maxItems', expected: Number(limit) }),
  ],
  // The Rust compiler continues with "in initializer of".
  [pattern`missing field ${NAME}(?! in )`, (property) => ({ keyword: 'required', property })],
  [
    pattern`unknown field ${NAME}, (?:expected ${NAMES}|there are no fields)`,
    (property, names) => ({ keyword: 'additionalProperties', property, declared: quotedNames(names) }),
  ],
  [
    pattern`unknown variant ${NAME}, expected ${NAMES}`,
    (value, names) => ({ keyword: 'enum', expected: quotedNames(names), value: stringValue(value) }),
  ],
  [/data did not match any variant of untagged enum \w+/g, () => ({ keyword: 'anyOf' })],
];

const surroundings: Surroundings = ({ text }, match) => {
  if (OTHER_INPUT.test(text.slice(Math.max(0, match.index - 200), match.index))) return undefined;
  const before = matchBefore(PATH_BEFORE, text, match);
  return before ? { facts: { path: parsePath(before.group) } } : {};
};

export const serde = defineValidator({
  library: 'serde',
  phrases: PHRASES,
  surroundings,
});
