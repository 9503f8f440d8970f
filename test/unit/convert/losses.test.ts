import { expect, test } from 'vitest';
import { convertTools } from '../../../src/core/convert';
import { schemaLosses } from '../../../src/core/convert/losses';
import { readRun } from '../../../src/core/run';
import { object, parse, paste, rpc } from '../support';

const string = { type: 'string' };
const closed = (properties) => object(properties, { required: Object.keys(properties), additionalProperties: false });
const linesOf = (losses) => losses.map(({ kind, message }) => `${kind}: ${message}`);

function convert(input, target, api) {
  const { text, tools } = convertTools(readRun([{ name: 'paste', text: paste(input) }]).tools, target, api);
  return { output: JSON.parse(text), input: tools[0].definition.input, lines: linesOf(tools[0].losses) };
}
const convertSchema = (inputSchema, target) => convert(rpc.listing({ name: 'tool', inputSchema }), target);

test.each(['openai-strict', 'anthropic-strict', 'gemini'])(
  '%s lists annotations, and keeps what the model needs',
  (target) => {
    const file = { type: 'string', contentEncoding: 'base64', examples: ['aGk='], deprecated: true, 'x-unit': 'cm' };
    const { input, lines } = convertSchema(closed({ file }), target);
    expect(input.properties.file.description).toBe('(examples: ["aGk="], deprecated: true, contentEncoding: "base64")');
    expect(lines.filter((line) => line.startsWith('dropped'))).toEqual([
      'dropped: Moved "contentEncoding": "base64" of /file into its description.',
      'dropped: Moved "examples": ["aGk="] of /file into its description.',
      'dropped: Moved "deprecated": true of /file into its description.',
      'dropped: Left out "x-unit": "cm" of /file.',
    ]);
  },
);

test('"nullable" lets the model send null, and that is listed', () => {
  const { input, lines } = convertSchema(closed({ note: { type: 'string', nullable: true } }), 'openai-strict');
  expect(input.properties.note).toEqual({ type: ['string', 'null'] });
  expect(lines).toEqual([expect.stringMatching(/^loosened: \/note accepts null for "nullable": true/)]);
});

test.each([
  { before: { ...string, 'x-new': 1 }, after: string, line: 'dropped: Left out "x-new": 1 of /a/0.' },
  { before: { ...string, description: 'A.' }, after: string, line: 'dropped: Left out "description": "A." of /a/0.' },
  {
    before: { ...string, maxLength: 3 },
    after: string,
    line: 'loosened: Only the original has "maxLength": 3 on /a/0.',
  },
  { before: string, after: { enum: ['x'] }, line: 'narrowed: Only the converted schema has "enum": ["x"] on /a/0.' },
  { before: object({}), after: closed({}), line: 'narrowed: Undeclared properties are no longer accepted in /a/0.' },
])('the comparison alone finds it: $line', ({ before, after, line }) => {
  const behindRef = { ...object({ a: { type: 'array', items: { $ref: '#/$defs/item' } } }), $defs: { item: before } };
  const inline = object({ a: { type: 'array', items: after } });
  expect(linesOf(schemaLosses(parse(JSON.stringify(behindRef)), parse(JSON.stringify(inline))))).toEqual([line]);
});

test('each of 300 removed bounds is listed', () => {
  const properties = Object.fromEntries(
    Array.from({ length: 300 }, (_, i) => [`p${i}`, { type: 'integer', minimum: i }]),
  );
  expect(convertSchema(closed(properties), 'anthropic-strict').lines).toHaveLength(300);
});

const schema = closed({ city: { type: 'string', examples: ['Oslo'] } });
const anthropicTool = {
  name: 'weather',
  description: 'Weather.',
  strict: true,
  input_schema: closed({ city: string }),
  cache_control: { type: 'ephemeral' },
  input_examples: [{ city: 'Oslo' }],
};

test.each([
  { target: 'anthropic', tool: anthropicTool },
  { target: 'anthropic-strict', tool: anthropicTool },
  {
    target: 'openai',
    tool: {
      type: 'function',
      function: { name: 'a', strict: false, parameters: schema },
      cache_control: { type: 'ephemeral' },
    },
  },
  {
    target: 'openai',
    api: 'responses',
    tool: { type: 'function', name: 'a', parameters: schema, defer_loading: true, output_schema: string },
  },
  { target: 'mcp', tool: { name: 'a', title: 'A', inputSchema: schema, outputSchema: schema, _meta: { id: 1 } } },
])('a tool that is already written for $target is unchanged', ({ target, api, tool }) => {
  const { output, lines } = convert([tool], target, api);
  expect(output.tools).toEqual([tool]);
  expect(lines).toEqual([]);
});

test('fields that another provider lacks are listed, and examples move to the description', () => {
  const { output, lines } = convert([anthropicTool], 'gemini-json');
  expect(output.tools[0].functionDeclarations[0].description).toBe('Weather. (input_examples: [{"city":"Oslo"}])');
  expect(lines).toEqual([
    'dropped: Moved input_examples into the description.',
    'dropped: Left out strict and cache_control.',
  ]);
});

test('strict is removed, and listed, if the provider rejects the tool with it', () => {
  const { output, lines } = convert([{ name: 'a', strict: true, input_schema: object({ city: string }) }], 'anthropic');
  expect(output.tools[0].strict).toBeUndefined();
  expect(lines).toEqual(['dropped: Left out strict.']);
});

test('an enum that Gemini cannot take moves to the description with all its values', () => {
  const values = Array.from({ length: 200 }, (_, i) => 1000 + i);
  const { input, lines } = convertSchema(object({ code: { type: 'integer', enum: values } }), 'gemini');
  expect(input.properties.code.description).toBe(`(enum: ${JSON.stringify(values)})`);
  expect(lines).toEqual([expect.stringMatching(/^loosened: Only the original has "enum".* now mentions it\.$/)]);
});

test.each([
  { type: 'object' },
  { type: 'object', additionalProperties: true },
  { type: 'object', additionalProperties: string },
])('for Gemini, the open root %j is narrowed to no arguments', (root) => {
  const { input, lines } = convertSchema(root, 'gemini');
  expect(input).toBeUndefined();
  expect(lines).toEqual([expect.stringMatching(/^narrowed: The model can send no arguments/)]);
});
