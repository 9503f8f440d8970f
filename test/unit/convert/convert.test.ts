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
const refusals = (breaches) => breaches.filter(({ rule }) => !rule.effect).map(({ problem }) => problem);
const sample = toolsIn(readFileSync('samples/library-catalog/tools-list.json', 'utf8'));

function convert(inputSchema, target) {
  const [{ definition, losses, error }] = convertTools(listed(inputSchema), target).tools;
  return { input: definition?.input, kinds: losses.map(({ kind }) => kind), error };
}

test.each(TARGET_IDS)('the sample, written for %s and read back, passes its rules', (target) => {
  const { text, violations } = convertTools(sample, target);
  const tools = toolsIn(text);
  expect(tools).toHaveLength(sample.length);
  expect(refusals([...violations, ...tools.flatMap((tool) => findToolIssues(tool, TARGETS[target]))])).toEqual([]);
  expect(text).toContain('9223372036854775807');
});

test('the Responses API gets flat tools that say whether they are strict', () => {
  const { tools } = JSON.parse(convertTools(listed(object({})), 'openai', 'responses').text);
  expect(tools).toEqual([
    { type: 'function', name: 'tool', description: 'A tool.', strict: false, parameters: object({}) },
  ]);
});

test.each([
  [
    'openai-strict',
    { enum: ['a'], description: 'A.' },
    { type: ['string', 'null'], enum: ['a', null], description: 'A.' },
    ['nulls'],
  ],
  [
    'openai-strict',
    { type: 'integer', default: 3 },
    { type: ['integer', 'null'], description: '(default: 3)' },
    ['dropped', 'nulls'],
  ],
  [
    'openai-strict',
    { type: 'object' },
    { type: ['string', 'null'], description: '(a JSON object, written as a string)' },
    ['reshaped', 'nulls'],
  ],
  [
    'anthropic-strict',
    { type: 'integer', minimum: 1, description: 'Page' },
    { type: 'integer', description: 'Page (minimum: 1)' },
    ['loosened'],
  ],
  ['anthropic-strict', { oneOf: [string, { type: 'integer' }] }, { anyOf: [string, { type: 'integer' }] }, []],
  [
    'anthropic-strict',
    { oneOf: [{ type: 'number' }, { type: 'integer' }] },
    { anyOf: [{ type: 'number' }, { type: 'integer' }] },
    ['loosened'],
  ],
  ['gemini', { type: ['string', 'null'] }, { type: 'STRING', nullable: true }, []],
  ['gemini', { type: 'integer', exclusiveMinimum: 0 }, { type: 'INTEGER', minimum: 1 }, []],
  ['gemini', { enum: [1, 2] }, { type: 'INTEGER', description: '(enum: [1,2])' }, ['loosened']],
  ['gemini-json', { const: 'a' }, { enum: ['a'] }, []],
  ['openai', { type: 'array' }, { type: 'array', items: {} }, []],
  ['anthropic', { items: [string], additionalItems: false }, { prefixItems: [string], items: false }, []],
  ['anthropic', { type: 'NUMBER', minimum: 0, exclusiveMinimum: true }, { type: 'number', exclusiveMinimum: 0 }, []],
  ['mcp', { not: string, 'x-unit': 'cm' }, { not: string, 'x-unit': 'cm' }, []],
])('for %s, %j becomes %j', (target, before, after, kinds) => {
  expect(convert(object({ a: before }), target)).toEqual({
    input: expect.objectContaining({ properties: { a: after } }),
    kinds,
  });
});

test('a ref into properties moves to $defs, and loses its siblings to a wrapper', () => {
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

test('names are mended without colliding, and each change is listed', () => {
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

test('what cannot be converted says why', () => {
  expect(convert({ type: 'array' }, 'openai').error).toMatch(/accepts no object/);
  const level = (n) => [n, object({ l: { $ref: `#/$defs/${n + 1}` }, r: { $ref: `#/$defs/${n + 1}` } })];
  const tower = {
    $ref: '#/$defs/0',
    $defs: { ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => level(n))), 40: string },
  };
  expect(convert(tower, 'gemini').error).toMatch(/over 20,000 parts/);
  expect(convert(tower, 'anthropic-strict').error).toBeUndefined();
  const crowd = Array.from({ length: 21 }, () => listed(object({}))[0]);
  expect(refusals(convertTools(crowd, 'anthropic-strict').violations)).toEqual(['there are 21 strict tools']);
});

/** The value with each choice of its null properties left out, since only the original knows which of them were optional. */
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
        expect(refusals(violations.filter(({ rule }) => !rule.id.endsWith('loop'))), context).toEqual([]);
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
