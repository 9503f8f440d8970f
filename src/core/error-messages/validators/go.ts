import { pointerKeys } from '../../json/pointer';
import { lookUp, parsePath, toKey } from '../patterns';
import {
  defineValidator,
  eachProperty,
  matchBefore,
  parseValue,
  quotedNames,
  stringValue,
  type Facts,
  type Phrase,
  type Surroundings,
} from './phrases';

const JSON_TYPES: [RegExp, string][] = [
  [/^u?int\d*$/, 'integer'],
  [/^float|^json\.Number/, 'number'],
  [/^string$/, 'string'],
  [/^bool$/, 'boolean'],
  [/^\[/, 'array'],
  [/^(?:map\[|struct)/, 'object'],
];
/** The MCP Go SDK's validator names the schema of the failing value. */
const SCHEMA_PATH = /validating (root|\/\S*): $/;

function wrongType(received: string, number: string, goType: string): Facts {
  const expected = lookUp(JSON_TYPES, goType);
  const facts = { valueType: received.replace(/^bool$/, 'boolean'), value: number ? parseValue(number) : undefined };
  if (expected !== 'integer' || !/^-?\d+$/.test(number)) return { ...facts, keyword: 'type', expected };
  return {
    ...facts,
    ...(goType.startsWith('u') && number.startsWith('-')
      ? { keyword: 'minimum', expected: 0 }
      : { keyword: 'maximum' }),
  };
}

const PHRASES: Phrase[] = [
  // The path starts with the name of a struct, and has no array indexes.
  [
    /cannot unmarshal (\w+)(?: (\S{1,40}))? into Go struct field [^\s.]{0,200}\.(\S{1,300}) of type (\S{1,200}?)(?=[\s"',)]|$)/g,
    (received, number, path, goType) => ({
      ...wrongType(received, number, goType),
      path: parsePath(path),
      isPathPartial: true,
    }),
  ],
  [
    /cannot unmarshal (\w+)(?: (\S{1,40}))? into Go value of type (\S{1,200}?)(?=[\s"',)]|$)/g,
    (received, number, goType) => ({
      ...wrongType(received, number, goType.includes('.') && !goType.startsWith('[') ? 'struct' : goType),
      path: [],
    }),
  ],
  [
    /unmarshal JSON (\w+)(?: (\S{1,40}))? into Go (\S{1,200}) within "(\/[^"]{0,300})"/g,
    (received, number, goType, pointer) => ({
      ...wrongType(received, number, goType),
      path: pointerKeys(pointer).map(toKey),
    }),
  ],
  [
    /(?:json: unknown field|unknown object member name) "([^"]{1,200})"/g,
    (property) => ({ keyword: 'additionalProperties', property }),
  ],
  [
    /type: ((?:(?!type: ).){0,2000}?) has type "(\w+)", want (?:one of )?"([\w, ]{1,80})"/g,
    (value, valueType, types) => ({
      keyword: 'type',
      expected: types.split(', '),
      valueType,
      value: valueType === 'string' ? stringValue(value) : undefined,
    }),
  ],
  [/required: missing properties: \[([^\]]{1,2000})\]/g, (names) => eachProperty('required', quotedNames(names))],
  [
    /unexpected additional properties \[([^\]]{1,2000})\]/g,
    (names) => eachProperty('additionalProperties', quotedNames(names)),
  ],
  [
    /enum: (\S{1,200}) does not equal any of: \[([^\]]{1,2000})\]/g,
    (value, options) => ({ keyword: 'enum', expected: options.split(' '), value: stringValue(value) }),
  ],
];

const surroundings: Surroundings = ({ text }, match) => {
  const schemaPath = matchBefore(SCHEMA_PATH, text, match)?.group;
  if (schemaPath === undefined) return {};
  const path = [...schemaPath.matchAll(/\/properties\/([^/]+)/g)].map(([, name = '']) => name);
  return { facts: { path, isPathPartial: /\/(?:items|\$defs)\b/.test(schemaPath) } };
};

export const go = defineValidator({
  library: 'Go',
  phrases: PHRASES,
  surroundings,
});
