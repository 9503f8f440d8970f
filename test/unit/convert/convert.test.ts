import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { toStrictJsonSchema } from 'openai/lib/transform';
import { describe, expect, test } from 'vitest';
import { convertTools } from '../../../src/core/convert';
import { stringify } from '../../../src/core/json/exact';
import { readRun } from '../../../src/core/run';
import { TARGET_IDS, TARGETS, findToolIssues } from '../../../src/core/schema/targets';
import { objectSchema, schemaOf, seeded, stateOf, valueFor } from '../schema/schemas';
import { object, paste, rpc } from '../support';

const string = { type: 'string' };
const toolsIn = (text) => readRun([{ name: 'paste', text }]).tools;
const listed = (inputSchema, fields = {}) => toolsIn(paste(rpc.listing({ name: 'tool', inputSchema, ...fields })));
const rejections = (violations) => violations.filter(({ rule }) => !rule.effect).map(({ problem }) => problem);
const sample = toolsIn(readFileSync('samples/library-catalog/tools-list.json', 'utf8'));

function convert(inputSchema, target) {
  const [{ definition, losses, error }] = convertTools(listed(inputSchema), target).tools;
  return { input: definition?.input, kinds: losses.map(({ kind }) => kind), error };
}

test.each(TARGET_IDS)('the sample, written for %s and read back, passes its rules', (target) => {
  const { text, violations } = convertTools(sample, target);
  const tools = toolsIn(text);
  expect(tools).toHaveLength(sample.length);
  expect(rejections([...violations, ...tools.flatMap((tool) => findToolIssues(tool, TARGETS[target]))])).toEqual([]);
  expect(text).toContain('9223372036854775807');
});

test('the Responses API gets flat tools that say whether they are strict', () => {
  const { tools } = JSON.parse(convertTools(listed(object({})), 'openai', 'responses').text);
  expect(tools).toEqual([
    { type: 'function', name: 'tool', description: 'A tool.', strict: false, parameters: object({}) },
  ]);
});

test.each([
  {
    target: 'openai-strict',
    before: { enum: ['a'], description: 'A.' },
    after: { type: ['string', 'null'], enum: ['a', null], description: 'A.' },
    kinds: ['nulls'],
  },
  {
    target: 'openai-strict',
    before: { type: 'integer', default: 3 },
    after: { type: ['integer', 'null'], description: '(default: 3)' },
    kinds: ['dropped', 'nulls'],
  },
  {
    target: 'openai-strict',
    before: { type: 'object' },
    after: { type: ['string', 'null'], description: '(a JSON object, written as a string)' },
    kinds: ['reshaped', 'nulls'],
  },
  {
    target: 'anthropic-strict',
    before: { type: 'integer', minimum: 1, description: 'Page' },
    after: { type: 'integer', description: 'Page (minimum: 1)' },
    kinds: ['loosened'],
  },
  {
    target: 'anthropic-strict',
    before: { oneOf: [string, { type: 'integer' }] },
    after: { anyOf: [string, { type: 'integer' }] },
    kinds: [],
  },
  {
    target: 'anthropic-strict',
    before: { oneOf: [{ type: 'number' }, { type: 'integer' }] },
    after: { anyOf: [{ type: 'number' }, { type: 'integer' }] },
    kinds: ['loosened'],
  },
  { target: 'gemini', before: { type: ['string', 'null'] }, after: { type: 'STRING', nullable: true }, kinds: [] },
  {
    target: 'gemini',
    before: { type: 'integer', exclusiveMinimum: 0 },
    after: { type: 'INTEGER', minimum: 1 },
    kinds: [],
  },
  {
    target: 'gemini',
    before: { enum: [1, 2] },
    after: { type: 'INTEGER', description: '(enum: [1,2])' },
    kinds: ['loosened'],
  },
  { target: 'gemini-json', before: { const: 'a' }, after: { enum: ['a'] }, kinds: [] },
  { target: 'openai', before: { type: 'array' }, after: { type: 'array', items: {} }, kinds: [] },
  {
    target: 'anthropic',
    before: { items: [string], additionalItems: false },
    after: { prefixItems: [string], items: false },
    kinds: ['dropped'],
  },
  {
    target: 'anthropic',
    before: { type: 'NUMBER', minimum: 0, exclusiveMinimum: true },
    after: { type: 'number', exclusiveMinimum: 0 },
    kinds: ['dropped', 'dropped'],
  },
  { target: 'mcp', before: { not: string, 'x-unit': 'cm' }, after: { not: string, 'x-unit': 'cm' }, kinds: [] },
])('for $target, $before becomes $after', ({ target, before, after, kinds }) => {
  const root = object({ a: before }, target.endsWith('strict') ? { additionalProperties: false } : {});
  expect(convert(root, target)).toEqual({
    input: expect.objectContaining({ properties: { a: after } }),
    kinds,
  });
});

test('a ref into properties moves to $defs, and its siblings move to a wrapper', () => {
  const { input } = convert(
    object({ from: string, to: { $ref: '#/properties/from', description: 'End' } }, { required: ['from', 'to'] }),
    'openai-strict',
  );
  expect(input.properties.to).toEqual({ anyOf: [{ $ref: '#/$defs/from' }], description: 'End' });
  expect(input.$defs).toEqual({ from: string });
});

test("Gemini's dialect is read by meaning, and a tool with no arguments gets no parameters", () => {
  const declarations = [
    { name: 'a', parameters: { type: 'OBJECT', properties: { n: { type: 'INTEGER', nullable: true } } } },
    { name: 'b' },
  ];
  const tools = toolsIn(paste({ contents: [], tools: [{ functionDeclarations: declarations }] }));
  expect(convertTools(tools, 'mcp').tools[0].definition.input).toEqual(object({ n: { type: ['integer', 'null'] } }));
  expect(JSON.parse(convertTools(tools, 'gemini').text).tools[0].functionDeclarations).toEqual(declarations);
});

test('names are fixed without collisions, and each change is listed', () => {
  const inputSchema = object({ $top: string, _top: string }, { required: ['$top'] });
  const { tools } = convertTools(
    toolsIn(paste(rpc.listing({ name: 'a.b', inputSchema }, { name: 'a_b', inputSchema }))),
    'anthropic',
  );
  expect(tools.map(({ definition }) => definition.name)).toEqual(['a_b_2', 'a_b']);
  expect(tools[0].definition.input).toEqual(object({ _top_2: string, _top: string }, { required: ['_top_2'] }));
  expect(tools[0].losses.map(({ kind }) => kind)).toEqual(['reshaped', 'reshaped']);
});

test.each(TARGET_IDS)('a property named __proto__ survives for %s', (target) => {
  const { input } = convert(JSON.parse('{"properties":{"__proto__":{"type":"string"}}}'), target);
  expect(Object.keys(input.properties)).toEqual(['__proto__']);
});

test('a tool that cannot be converted gets a reason', () => {
  expect(convert({ type: 'array' }, 'openai').error).toMatch(/accepts no object/);
  const level = (n) => [n, object({ l: { $ref: `#/$defs/${n + 1}` }, r: { $ref: `#/$defs/${n + 1}` } })];
  const exponential = {
    $ref: '#/$defs/0',
    $defs: { ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => level(n))), 40: string },
  };
  expect(convert(exponential, 'gemini').error).toMatch(/over 20,000 parts/);
  expect(convert(exponential, 'anthropic-strict').error).toBeUndefined();
  const manyTools = Array.from({ length: 21 }, () => listed(object({}))[0]);
  expect(rejections(convertTools(manyTools, 'anthropic-strict').violations)).toEqual(['there are 21 strict tools']);
});

/** Every way to omit null properties from the value, because any of them may have been optional in the original. */
function withNullsDropped(value) {
  if (typeof value !== 'object' || value === null) return [value];
  return Object.entries(value).reduce(
    (partials, [key, member]) => {
      const kept = withNullsDropped(member).flatMap((one) =>
        partials.map((partial) => (Array.isArray(value) ? [...partial, one] : { ...partial, [key]: one })),
      );
      return member === null && !Array.isArray(value) ? [...partials, ...kept] : kept;
    },
    [Array.isArray(value) ? [] : {}],
  );
}

describe('generated schemas', () => {
  const schemas = fc.sample(objectSchema, { seed: 11, numRuns: 120 });

  test.each(TARGET_IDS)(
    'what is valid for %s is valid in the original, unless a loss was listed',
    async (target) => {
      const random = seeded(11);
      let checked = 0;
      for (const original of schemas) {
        const [tool] = listed(original);
        const [{ definition, losses, violations }] = convertTools([tool], target).tools;
        if (!definition?.input) continue;
        const input = JSON.parse(stringify(definition.input));
        const context = JSON.stringify({ original, input });
        expect(rejections(violations.filter(({ rule }) => !rule.id.endsWith('loop'))), context).toEqual([]);
        if (target === 'openai-strict') expect(toStrictJsonSchema(input), context).toEqual(input);
        if (losses.some(({ kind }) => kind === 'loosened' || kind === 'reshaped')) continue;
        const converted = schemaOf(input, target === 'gemini' ? 'gemini' : undefined);
        for (let tries = 0; tries < 25; tries++) {
          const value = valueFor(input, input, random);
          if (JSON.stringify(value).split(':null').length > 7 || (await stateOf(converted, value)) !== 'passed')
            continue;
          const sent = target === 'openai-strict' ? withNullsDropped(value) : [value];
          expect(
            await Promise.all(sent.map((one) => stateOf(tool.input, one))),
            `${JSON.stringify(value)} ${context}`,
          ).toContain('passed');
          checked++;
        }
      }
      expect(checked).toBeGreaterThan(50);
    },
    120_000,
  );
});
