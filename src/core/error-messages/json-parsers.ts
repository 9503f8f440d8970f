import { slice } from '../json/passage';
import { lookUp, defineReader, type Interpret } from './patterns';
import type { InvalidJson, Reader, Reading, Symptom } from './types';

/** Words that tell the symptoms apart, from all parsers. The first match wins. */
const SYMPTOMS: [RegExp, Symptom][] = [
  [/No content to map|does not contain any JSON tokens/, 'empty'],
  [/end of JSON input/, 'empty-or-unexpected-end'],
  [/unexpected end|Unterminated|EOF|end of (?:data|input)|open JSON object/i, 'unexpected-end'],
  [/Extra data|trailing (?:characters|token)|after (?:JSON|top-level|a single JSON)/i, 'extra-data'],
  [/trailing comma/i, 'trailing-comma'],
  [/control character|CTRL-CHAR|in string literal|within a JSON string/i, 'control-character'],
  [/escap/i, 'bad-escape'],
  [/','|`,`|comma to separate|after (?:object key:value|array element|a value)/, 'expected-comma'],
  [/':'|`:`|colon|object separator|after (?:object key|a property name)/, 'expected-colon'],
  [/property name|key must be|object key|field name/i, 'expected-key'],
  [/value|Unrecognized token|expected ident/, 'expected-value'],
];

function parserError(words: string, facts: Partial<InvalidJson> = {}): Partial<Reading> {
  const symptom = lookUp(SYMPTOMS, words) ?? 'unexpected-token';
  return { fault: { kind: 'invalid-json', symptom, ...facts } };
}

const toNumber = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);

/** V8 quotes a short text completely, and otherwise 10 characters on each side of the error. */
const quotedByV8: Interpret = (match, { lines }) => {
  const [, token, dotsBefore, quoted = '', dotsAfter] = match;
  const [start, end] = match.indices?.[3] ?? [0, 0];
  if (/^\s*<(?:!doctype|html|\?xml)/i.test(quoted)) return { ...parserError(''), subject: 'unrelated' };
  if (!dotsBefore && !dotsAfter) return parserError('', { token, text: slice(lines, start, end) });
  const word = dotsBefore ? /^[A-Za-z]+/.exec(quoted.slice(10))?.[0] : undefined;
  return parserError('value', { token: word ?? token, excerpt: dotsBefore ? undefined : { start: quoted } });
};

const javaScript = defineReader('JSON.parse', [
  [/Unexpected token '(.{1,2})', (\.\.\.)?"(.{0,80}?)"(\.\.\.)? is not valid JSON/dg, quotedByV8],
  [/(?<!, )()()"(\[object Object\]|NaN)" is not valid JSON/dg, quotedByV8],
  [/"undefined" is not valid JSON/g, () => parserError('', { symptom: 'empty' })],
  [
    /((?:Unexpected (?:token (.)|non-whitespace character|number|string)|Expected [^.:]{0,20}?(?:':')?[^.:]{1,40}?|Unterminated [a-z ]{1,20}?|Bad [\w ]{1,40}?|No number after minus sign) (?:in|after) JSON) at position (\d+)/g,
    ([, words = '', token, offset]) => parserError(words, { token, offset: toNumber(offset) }),
  ],
  [/Unexpected end of JSON input/g, ([words]) => parserError(words)],
  [
    /JSON\.parse: (.{1,80}?) at line (\d+) column (\d+) of the JSON data/g,
    ([, words = '', line, column]) => parserError(words, { offset: line === '1' ? Number(column) - 1 : undefined }),
  ],
  [
    /JSON Parse error: (Unexpected (?:EOF|identifier "(\w{1,80})")|Unterminated string|Property name|Invalid escape|Expected '.')/g,
    ([, words = '', token]) => parserError(words, { token }),
  ],
]);

const python = defineReader('Python json', [
  [
    /((?:Expecting|Unterminated string|Extra data|Invalid (?:control|\\{1,2}(?:uXXXX )?escape)|Illegal trailing comma)(?: ':')?[^:]{0,50}): line \d+ column \d+ \(char (\d+)\)/g,
    ([, words = '', offset]) => parserError(words, { offset: toNumber(offset) }),
  ],
]);

/** Pydantic's parser uses the same words. */
const serde = defineReader('serde_json', [
  [
    /(EOF while parsing an? \w+|trailing (?:characters|comma)|key must be a string|expected (?:value|ident|`.`(?: or `.`)?)|invalid (?:escape|number)|control character \(.{1,20}\) found while parsing a string)(?: at line|", line:) (\d+),? column:? (\d+)/g,
    ([, words = '', line, column]) => {
      if (line === '1' && column === '0') return parserError(words, { symptom: 'empty' });
      return parserError(words, { offset: line === '1' ? Number(column) - 1 : undefined });
    },
  ],
]);

const go = defineReader('Go encoding/json', [
  [
    /invalid character '(\\?.)' (looking for beginning of (?:value|object key string)|after (?:top-level value|object key(?::value pair)?|array element)|in (?:string (?:literal|escape code)|(?:numeric )?literal))/g,
    ([, token, words = '']) => parserError(words, { token: token === "\\'" ? "'" : token }),
  ],
  [/unexpected end of JSON input/g, ([words]) => parserError(words)],
]);

const jackson = defineReader('Jackson', [
  [
    /Unexpected character \('(.)' \(code \d+\)\): ((?:was expecting|expected) .{1,60})/g,
    ([, token, words = '']) => parserError(words, { token }),
  ],
  [/Unrecognized token '(\w{1,256})': was expecting/g, ([words, token]) => parserError(words, { token })],
  [
    /Unexpected end-of-input|No content to map due to end-of-input|Illegal unquoted character \(\(CTRL-CHAR|Unrecognized character escape|Trailing token \(of type/g,
    ([words]) => parserError(words),
  ],
]);

const dotNet = defineReader('System.Text.Json', [
  [
    /(?:'(.{1,40}?)' is (?:an )?invalid|Expected (?:end of string|depth to be zero|start of a property name)|The JSON (?:object|array) contains a trailing|The input does not contain any).{0,200}?LineNumber: (\d+) \| BytePositionInLine: (\d+)/g,
    ([words, token, line, offset]) => parserError(words, { token, offset: line === '0' ? Number(offset) : undefined }),
  ],
]);

const nlohmann = defineReader('nlohmann/json', [
  [
    /parse error at line (\d+), column (\d+): syntax error while parsing ([a-z ]{1,20} - [^;]{1,120})(?:;.{0,100}?(expected end of input))?/g,
    ([, line, column, words = '', isExtra]) => {
      const offset = line === '1' ? Number(column) - 1 : undefined;
      if (isExtra) return parserError(words, { symptom: 'extra-data' });
      if (words.includes('missing closing quote')) return parserError(words, { symptom: 'unexpected-end', offset });
      return parserError(words.replace('after backslash', 'escape'), { offset });
    },
  ],
]);

export const jsonParsers: readonly Reader[] = [javaScript, python, serde, go, jackson, dotNet, nlohmann];
