import { expect, test } from 'vitest';
import { findSchemaErrors } from '../../../src/core/schema/schema-errors';
import { analyzer, parse } from '../support';

const schemaOf = (text, dialect?) => ({ node: parse(text), field: 'inputSchema', dialect });
const check = async (schema, value, dialect?) => analyzer.validator.bind(schemaOf(schema, dialect)).validate(parse(value));
const draft = (name) => `"$schema": "http://json-schema.org/draft-0${name}/schema#"`;

// prettier-ignore
test.each([
  ['{"multipleOf": 0.01}', '19.99', '19.995'],
  ['{"multipleOf": 0.01, "unevaluatedItems": true}', '19.99', '19.99000001'],
  ['{"multipleOf": 3}', '3e400', '1e400'],
  ['{"maximum": 9223372036854775807}', '9223372036854775807', '9223372036854775808'],
  ['{"maximum": 9223372036854775807, "minimum": 1, "unevaluatedItems": true}', '1', '0'],
  ['{"type": "integer"}', '1e400', '1.00000000000000000001'],
  ['{"enum": [1234567890123456789]}', '1234567890123456789.0', '1234567890123456788'],
  ['{"uniqueItems": true}', '[9007199254740993, 9007199254740992]', '[{"a": 1, "b": 2}, {"b": 2, "a": 1.0}]'],
  ['{"const": {"valueOf": 1}}', '{"valueOf": 1}', '{"valueOf": 2}'],
  ['{"required": ["constructor"]}', '{"constructor": 1}', '{}'],
  ['{"properties": {"__proto__": {"type": "string"}}}', '{"__proto__": "a"}', '{"__proto__": 1}'],
  ['{"properties": {"a/b%~ ": {"type": "string"}}}', '{"a/b%~ ": "a"}', '{"a/b%~ ": 1}'],
  ['{"type": "string", "nullable": true, "$async": true, "id": "x"}', '"a"', 'null'],
  ['{"type": "string", "format": "email"}', '"not one"', '1'],
  ['{"pattern": "^[\\\\p{L}\\\\_]+$"}', '"é_"', '"{"'],
  ['{"pattern": "^[\\\\w-.]+$"}', '"a-."', '"!"'],
  [`{${draft(4)}, "minimum": 1, "exclusiveMinimum": true}`, '2', '1'],
  [`{${draft(6)}, "if": true, "then": false, "const": 1}`, '1', '2'],
  [`{${draft(7)}, "items": [{"type": "string"}], "additionalItems": false}`, '["a"]', '["a", 1]'],
  [`{${draft(7)}, "$ref": "#/definitions/a", "minimum": 9, "definitions": {"a": {"type": "number"}}}`, '1', '"a"'],
  [`{${draft(7)}, "$ref": "http://json-schema.org/draft-07/schema#"}`, '{"minLength": 1}', '{"minLength": -1}'],
  ['{"$ref": "a", "$defs": {"a": {"$id": "a", "$ref": "#/$defs/b", "$defs": {"b": {"const": 1}}}}}', '1', '2'],
  ['{"$dynamicAnchor": "n", "type": "array", "items": {"$dynamicRef": "#n"}}', '[[]]', '[[1]]'],
  ['{"type": "string", "description": null, "$defs": {"unused": {"$ref": "#/gone"}}}', '"a"', '1'],
])('%s takes %s and refuses %s', async (schema, good, bad) => {
  expect([(await check(schema, good)).state, (await check(schema, bad)).state]).toEqual(['passed', 'failed']);
});

test("Gemini's dialect is judged as JSON Schema, and blamed as it was pasted", async () => {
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
  ['invalid', '/properties/a/type is "int", but must be "integer"', '{"properties": {"a": {"type": "int"}}}'],
  ['invalid', '/items is an array, which draft 2020-12 writes as prefixItems', '{"items": [{}]}'],
  ['invalid', '/pattern is not an ECMAScript regular expression', '{"pattern": "\\\\Aa"}'],
  ['dangling', '/not/$ref is "#/$defs/a", where there is no schema', '{"not": {"$ref": "#/$defs/a"}}'],
  ['remote', 'nothing is fetched', '{"$ref": "https://example.com/a.json", "unevaluatedItems": false}'],
  ['dialect', '/$schema is', `{${draft(3)}}`],
  ['loop', '/allOf/0/$ref leads back to itself', '{"allOf": [{"$ref": "#"}]}'],
  ['explosion', 'more than 100,000 schemas', chain(40, (next) => ({ allOf: [next, next] }))],
  ['explosion', 'more than 500 references deep', chain(5000, (next) => next)],
])('a schema that is %s gives no verdict: %s', async (kind, words, schema) => {
  const [fault] = findSchemaErrors(schemaOf(schema));
  const outcome = await check(schema, '1');
  expect(fault.kind).toBe(kind);
  expect(outcome).toMatchObject({ state: 'unchecked', reason: expect.stringContaining(words) });
  expect(outcome.rule.pointer).toBe(fault.place.pointer);
});

test('a recursive union is followed once for each part of the value', async () => {
  const branch = (op) => ({ properties: { of: { $ref: '#' }, op: { const: op } } });
  const value = (op) => `${'{"op": "c", "of": '.repeat(100)}{"op": "${op}"}${'}'.repeat(100)}`;
  const schema = JSON.stringify({ oneOf: ['a', 'b', 'c'].map(branch) });
  expect((await check(schema, value('a'))).state).toBe('passed');
  expect((await check(schema, value('z'))).violations.map(({ value }) => value.text)).toEqual(['"z"']);
});

test('two schemas with one $id stay apart', async () => {
  const typed = (type) => `{"$id": "https://example.com/a", "type": "${type}", "unevaluatedItems": false}`;
  expect([(await check(typed('number'), '1')).state, (await check(typed('null'), '1')).state]).toEqual([
    'passed',
    'failed',
  ]);
});

test('a wide number gets no verdict from the engine that would round it', async () => {
  const outcome = await check('{"maximum": 9007199254740992, "unevaluatedItems": false}', '9007199254740993');
  expect(outcome).toMatchObject({ state: 'unchecked', isPastLimit: true });
});
