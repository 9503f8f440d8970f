import { describe, expect, test } from 'vitest';
import { analysisOf, chat } from '../support';
import recorded from './recorded.json';

const callOf = (value) => chat.response(chat.assistant(chat.call('call_1', 'book', value)));
const request = chat.request([chat.tool('book', recorded.schema)]);
const firstProblem = async (...parts) =>
  (await analysisOf(...parts)).findings.find(({ severity }) => severity !== 'note');

// recorded.json has what each library printed for these values, under a schema equal to its `schema`.
describe.each(recorded.faults)('the messages about $value', ({ value, messages }) => {
  test.each(Object.entries(messages))('%s gives the cause of the direct check', async (_, message) => {
    const direct = await firstProblem(request, callOf(value));
    const alone = await firstProblem(message);
    expect(alone.pointer).toBe(direct.pointer);
    // A message that has only the type cannot prove what a string contains.
    expect([direct.rule, direct.rule.replace('stringified', 'type')]).toContain(alone.rule);

    const withCall = await firstProblem(callOf(value), message);
    expect(withCall).toMatchObject({ rule: direct.rule, pointer: direct.pointer, call: { name: 'book' } });

    const { findings } = await analysisOf(request, callOf(value), message);
    expect(findings.filter(({ severity }) => severity !== 'note')).toMatchObject([
      { rule: direct.rule, message: expect.stringMatching(/ error agrees\.$/) },
    ]);
  });
});

const CHAIN = (path) => `\n at [Source: (String)"{}"; line: 1, column: 8] (through reference chain: ${path})`;
const AT = (path) => ` Path: ${path} | LineNumber: 0 | BytePositionInLine: 12.`;

test.each([
  { text: 'invalid type: string "3", expected u32 at line 1 column 8', rule: 'arguments/stringified' },
  {
    text: 'invalid value: integer `-1`, expected u32 at line 1 column 7',
    rule: 'arguments/range',
    words: 'at least 0',
  },
  { text: 'missing field `row` at line 1 column 22', rule: 'arguments/required', pointer: '' },
  {
    text: 'unknown field `Towm`, expected `town` or `n` at line 1 column 7',
    rule: 'arguments/misspelt-key',
    pointer: '/Towm',
  },
  {
    text: 'unknown variant `Fast`, expected `fast` or `slow` at line 1 column 14',
    rule: 'arguments/enum',
    words: 'as "fast"',
  },
  {
    text: 'json: cannot unmarshal number 2.5 into Go struct field A.n of type uint',
    rule: 'arguments/type',
    pointer: '/n',
  },
  {
    text: 'Invalid input: expected object, received undefined',
    rule: 'arguments/required',
    pointer: '',
    words: 'send {}',
  },
  { text: 'Validation failed:\n  - edits: must be array', rule: 'arguments/type', pointer: '/edits' },
  {
    text: '1 validation error for A\nFirst Name\n  Field required [type=missing, input_value={}, input_type=dict]',
    rule: 'arguments/required',
    pointer: '',
    words: '/First Name',
  },
  { text: 'json: unknown field "extra"', rule: 'arguments/unknown-key', pointer: '/extra' },
  {
    text: 'validating root: validating /properties/n: type: 3 has type "string", want "integer"',
    rule: 'arguments/stringified',
    pointer: '/n',
  },
  {
    text: `Missing required creator property 'row' (index 0)${CHAIN('A["shops"]->java.util.ArrayList[1]->Shop["row"]')}`,
    rule: 'arguments/required',
    pointer: '/shops/1',
  },
  {
    text: `Cannot deserialize value of type \`Mode\` from String "Fast": not one of the values accepted for Enum class: [slow, fast]${CHAIN('A["mode"]')}`,
    rule: 'arguments/enum',
    pointer: '/mode',
  },
  {
    text: `The JSON value could not be converted to System.Int32.${AT('$.shops[0].row')}`,
    rule: 'arguments/type',
    pointer: '/shops/0/row',
  },
  {
    text: "JSON deserialization for type 'A' was missing required properties, including the following: town",
    rule: 'arguments/required',
    pointer: '',
    words: '/town',
  },
  {
    text: '1 validation error for A\nxs\n  Input should be a valid list [type=list_type, input_value=\'[{"kind": "cat", "lives"...d": "cat", "lives": 9}]\', input_type=str]',
    rule: 'arguments/stringified',
    pointer: '/xs',
  },
  {
    text: "1 validation error for A\ndescription\n  Field required [type=missing, input_value={'properties': {'descript...ark indeed', 'size': 3}}, input_type=dict]",
    rule: 'arguments/wrapper',
    pointer: '/properties',
  },
  {
    text: '1 validation error for A\n  Input should be a valid dictionary or instance of A [type=model_type, input_value=\'{"a":1}\', input_type=str]',
    rule: 'syntax/double-encoded',
  },
  {
    text: 'Error: schema is invalid: data/properties/n/type must be equal to one of the allowed values',
    rule: 'definition/invalid',
    pointer: '/properties/n/type',
  },
  { text: 'JSONDecodeError: Unterminated string starting at: line 1 column 7 (char 6)', rule: 'syntax/cut-off' },
  { text: 'JSONDecodeError: Invalid \\escape: line 1 column 10 (char 9)', rule: 'syntax/bad-escape' },
  {
    text: "JSONDecodeError: Expecting ',' delimiter: line 1 column 11 (char 10)",
    rule: 'syntax/invalid',
    words: 'unescaped "',
  },
  {
    text: `SyntaxError: Unexpected token 'T', "{"a": True}" is not valid JSON`,
    rule: 'syntax/python-literal',
    pointer: '/a',
  },
  { text: "invalid character '}' looking for beginning of object key string", rule: 'syntax/trailing-comma' },
])('$text is $rule', async ({ text, rule, pointer, words = '' }) => {
  const { findings } = await analysisOf(text);
  // With no sign of a tool, any program may have printed the message.
  const severity = rule === 'definition/invalid' ? 'error' : 'warning';
  expect(findings).toMatchObject([{ rule, severity, message: expect.stringContaining(words) }]);
  expect(findings[0].pointer).toBe(pointer);
});

test.each([
  'error[E0063]: missing field `row` in initializer of `Shop`',
  'TOML parse error at line 3, column 1\nmissing field `name`',
  `SyntaxError: Unexpected token '<', "<!DOCTYPE "... is not valid JSON`,
  'requests.exceptions.JSONDecodeError: Expecting value: line 1 column 1 (char 0)',
  '1 validation error for Settings\napi_key\n  Field required [type=missing, input_value={}, input_type=dict]',
  'TypeError: the name must be string, not int',
  '✖ 3 problems (3 errors, 0 warnings)',
  'Attendance: Required',
  '{"detail":[{"type":"missing","loc":["body","email"],"msg":"Field required","input":{}}]}',
  'Required at the door: a ticket',
  'The parcel is not one of ours, and a signature was expected.',
])('%j is not read', async (text) => {
  expect((await analysisOf(text)).sources[0].readAs.size).toBe(0);
});
