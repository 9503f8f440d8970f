import { expect, test, vi } from 'vitest';
import { createAnalyzer } from '../../../src/core/analyzer';
import { AjvCompiler } from '../../../src/core/schema/engines/ajv-compile';
import { findSchemaErrors } from '../../../src/core/schema/schema-errors';
import { analyzer, parse, textAt } from '../support';

const schemaOf = (text, dialect?) => ({ node: parse(text), field: 'inputSchema', dialect });
const check = async (schema, value, dialect?) =>
  analyzer.validator.bind(schemaOf(schema, dialect)).validate(parse(value));
const draft = (name) => `"$schema": "http://json-schema.org/draft-0${name}/schema#"`;

test.each([
  { schema: '{"multipleOf": 0.01}', good: '19.99', bad: '19.995' },
  { schema: '{"multipleOf": 0.01, "unevaluatedItems": true}', good: '19.99', bad: '19.99000001' },
  { schema: '{"multipleOf": 3}', good: '3e400', bad: '1e400' },
  { schema: '{"maximum": 9223372036854775807}', good: '9223372036854775807', bad: '9223372036854775808' },
  { schema: '{"maximum": 9223372036854775807, "minimum": 1, "unevaluatedItems": true}', good: '1', bad: '0' },
  { schema: '{"type": "integer"}', good: '1e400', bad: '1.00000000000000000001' },
  { schema: '{"enum": [1234567890123456789]}', good: '1234567890123456789.0', bad: '1234567890123456788' },
  {
    schema: '{"uniqueItems": true}',
    good: '[9007199254740993, 9007199254740992]',
    bad: '[{"a": 1, "b": 2}, {"b": 2, "a": 1.0}]',
  },
  { schema: '{"const": {"valueOf": 1}}', good: '{"valueOf": 1}', bad: '{"valueOf": 2}' },
  { schema: '{"required": ["constructor"]}', good: '{"constructor": 1}', bad: '{}' },
  { schema: '{"properties": {"__proto__": {"type": "string"}}}', good: '{"__proto__": "a"}', bad: '{"__proto__": 1}' },
  { schema: '{"properties": {"a/b%~ ": {"type": "string"}}}', good: '{"a/b%~ ": "a"}', bad: '{"a/b%~ ": 1}' },
  { schema: '{"type": "string", "nullable": true, "$async": true, "id": "x"}', good: '"a"', bad: 'null' },
  { schema: '{"type": "string", "format": "email"}', good: '"not one"', bad: '1' },
  { schema: '{"pattern": "^[\\\\p{L}\\\\_]+$"}', good: '"é_"', bad: '"{"' },
  { schema: '{"pattern": "^[\\\\w-.]+$"}', good: '"a-."', bad: '"!"' },
  { schema: `{${draft(4)}, "minimum": 1, "exclusiveMinimum": true}`, good: '2', bad: '1' },
  { schema: `{${draft(6)}, "if": true, "then": false, "const": 1}`, good: '1', bad: '2' },
  { schema: `{${draft(7)}, "items": [{"type": "string"}], "additionalItems": false}`, good: '["a"]', bad: '["a", 1]' },
  {
    schema: `{${draft(7)}, "$ref": "#/definitions/a", "minimum": 9, "definitions": {"a": {"type": "number"}}}`,
    good: '1',
    bad: '"a"',
  },
  {
    schema: `{${draft(7)}, "$ref": "http://json-schema.org/draft-07/schema#"}`,
    good: '{"minLength": 1}',
    bad: '{"minLength": -1}',
  },
  {
    schema: '{"$ref": "a", "$defs": {"a": {"$id": "a", "$ref": "#/$defs/b", "$defs": {"b": {"const": 1}}}}}',
    good: '1',
    bad: '2',
  },
  { schema: '{"$dynamicAnchor": "n", "type": "array", "items": {"$dynamicRef": "#n"}}', good: '[[]]', bad: '[[1]]' },
  { schema: '{"type": "string", "description": null, "$defs": {"unused": {"$ref": "#/gone"}}}', good: '"a"', bad: '1' },
])('$schema accepts $good and rejects $bad', async ({ schema, good, bad }) => {
  expect([(await check(schema, good)).state, (await check(schema, bad)).state]).toEqual(['passed', 'failed']);
});

test("Gemini's dialect is validated as JSON Schema, and violations point into the pasted schema", async () => {
  const schema = '{"type": "ARRAY", "min_items": "1", "items": {"type": "STRING", "nullable": true}}';
  expect((await check(schema, '[null]', 'gemini')).state).toBe('passed');
  expect((await check(schema, '[]', 'gemini')).violations[0].rule.pointer).toBe('/min_items');
});

const chain = (length, link) =>
  JSON.stringify({
    $ref: '#/$defs/0',
    $defs: Object.fromEntries(
      Array.from({ length: length + 1 }, (_, i) => [i, i < length ? link({ $ref: `#/$defs/${i + 1}` }) : {}]),
    ),
  });

test.each([
  {
    kind: 'invalid',
    words: '/allOf/0/type is "int", but must be "integer"',
    schema: '{"allOf": [{"type": "int"}]}',
  },
  {
    kind: 'invalid',
    words: '/items is an array, which draft 2020-12 writes as prefixItems',
    schema: '{"items": [{}]}',
  },
  { kind: 'invalid', words: '/pattern is not an ECMAScript regular expression', schema: '{"pattern": "\\\\Aa"}' },
  {
    kind: 'dangling',
    words: '/not/$ref is "#/$defs/a", where there is no schema',
    schema: '{"not": {"$ref": "#/$defs/a"}}',
  },
  {
    kind: 'remote',
    words: 'nothing is fetched',
    schema: '{"$ref": "https://example.com/a.json", "unevaluatedItems": false}',
  },
  { kind: 'dialect', words: '/$schema is', schema: `{${draft(3)}}` },
  { kind: 'loop', words: '/allOf/0/$ref leads back to itself', schema: '{"allOf": [{"$ref": "#"}]}' },
  { kind: 'too-large', words: 'more than 100,000 schemas', schema: chain(40, (next) => ({ allOf: [next, next] })) },
  { kind: 'too-large', words: 'more than 500 references deep', schema: chain(5000, (next) => next) },
])('a schema that is $kind gives no verdict: $words', async ({ kind, words, schema }) => {
  const [error] = findSchemaErrors(schemaOf(schema));
  const validation = await check(schema, '1');
  expect(error.kind).toBe(kind);
  expect(validation).toMatchObject({ state: 'unchecked', reason: expect.stringContaining(words) });
  expect(validation.rule.pointer).toBe(error.place.pointer);
});

test('schemas with the same text are compiled once, and each violation points into its own schema', ({
  onTestFinished,
}) => {
  const compile = vi.spyOn(AjvCompiler.prototype, 'compile');
  onTestFinished(() => compile.mockRestore());
  const { validator } = createAnalyzer();
  const text = '[{"items": {"maximum": 1}}, {"items": {"maximum": 1.0}}]';
  const places = parse(text)
    .items()
    .map((node) => {
      const [{ rule }] = validator.bind({ node, field: 'parameters' }).validate(parse('[2]')).violations;
      return { pointer: rule.pointer, text: textAt(text, rule) };
    });
  expect(places).toEqual([
    { pointer: '/0/items/maximum', text: '1' },
    { pointer: '/1/items/maximum', text: '1.0' },
  ]);
  expect(compile).toHaveBeenCalledOnce();
});

test.each([
  { engine: 'Ajv', keywords: {} },
  { engine: 'Hyperjump', keywords: { unevaluatedItems: true } },
])('each analyzer has its own skip list and heartbeats with $engine', async ({ keywords }) => {
  const schema = schemaOf(JSON.stringify({ $ref: '#/$defs/a', $defs: { a: { pattern: '^a+$' } }, ...keywords }));
  const match = { pattern: '^a+$', length: 2, ends: 'aa' };
  async function validateWithSkipList(timedOut) {
    const heartbeats = [];
    const watchdog = {
      config: { timedOut, reportsEveryMatch: false },
      send: (heartbeat) => heartbeats.push(heartbeat),
    };
    const { state, rule } = await createAnalyzer({ watchdog }).validator.bind(schema).validate(parse('"aa"'));
    return { state, rule: rule?.text, heartbeats };
  }
  expect(await validateWithSkipList([match])).toEqual({ state: 'unchecked', rule: '"^a+$"', heartbeats: [] });
  expect(await validateWithSkipList([])).toEqual({ state: 'passed', heartbeats: [match, 'idle'] });
});

test('a recursive union is followed once for each part of the value', async () => {
  const branch = (op) => ({ properties: { of: { $ref: '#' }, op: { const: op } } });
  const value = (op) => `${'{"op": "c", "of": '.repeat(100)}{"op": "${op}"}${'}'.repeat(100)}`;
  const schema = JSON.stringify({ oneOf: ['a', 'b', 'c'].map(branch) });
  expect((await check(schema, value('a'))).state).toBe('passed');
  expect((await check(schema, value('z'))).violations.map(({ value }) => value.text)).toEqual(['"z"']);
});

test('two schemas with one $id do not affect each other', async () => {
  const typed = (type) => `{"$id": "https://example.com/a", "type": "${type}", "unevaluatedItems": false}`;
  expect([(await check(typed('number'), '1')).state, (await check(typed('null'), '1')).state]).toEqual([
    'passed',
    'failed',
  ]);
});

test('a very long number gets no verdict from the engine that would round it', async () => {
  const validation = await check('{"maximum": 9007199254740992, "unevaluatedItems": false}', '9007199254740993');
  expect(validation).toMatchObject({ state: 'unchecked', isPastLimit: true });
});
