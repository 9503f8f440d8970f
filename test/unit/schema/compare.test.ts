import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareSchemas, areEquivalent } from '../../../src/core/schema/compare';
import { textMatching } from '../../../src/core/schema/compare/pattern-sample';
import { analyzer, object } from '../support';
import { anySchema, objectSchema, schemaOf, seeded, stateOf, valueFor } from './schemas';

const string = { type: 'string' };
const integer = { type: 'integer' };
const compare = (first, second, isStrict?) =>
  compareSchemas(schemaOf(first), schemaOf(second), analyzer.validator, isStrict);
const tree = (name, label) => ({
  $ref: `#/$defs/${name}`,
  $defs: { [name]: object({ label, children: { type: 'array', items: { $ref: `#/$defs/${name}` } } }) },
});
const variant = (kind, size) => object({ kind: { const: kind }, size }, { required: ['kind'] });

test.each([
  ['order and wording', { enum: ['a', 'b'], description: 'x' }, { type: 'string', enum: ['b', 'a'] }],
  ['a ref and its target', object({ a: { $ref: '#/$defs/s' } }, { $defs: { s: string } }), object({ a: string })],
  ['a type list and a union', { type: ['string', 'null'] }, { anyOf: [{ type: 'null' }, string] }],
  ['an enum and constants', { enum: [1, 2] }, { oneOf: [{ const: 2 }, { const: 1 }] }],
  ['allOf and its merger', { allOf: [object({ a: string }), object({ b: string })] }, object({ a: string, b: string })],
  ['integer bounds', { ...integer, exclusiveMinimum: 0 }, { ...integer, minimum: 1 }],
  ['both booleans', { type: 'boolean' }, { enum: [true, false] }],
  ['recursion under two names', tree('A', string), tree('B', string)],
  [
    'tagged unions',
    { oneOf: [variant('a', string), variant('b', integer)] },
    { anyOf: [variant('b', integer), variant('a', string)] },
  ],
  ['the same negation', { not: { const: 1 }, title: 'x' }, { not: { const: 1 } }],
  [
    'tuples of two drafts',
    { $schema: 'http://json-schema.org/draft-07/schema#', items: [string], additionalItems: false },
    { prefixItems: [string], items: false },
  ],
])('%s mean the same', async (_, first, second) => {
  expect(await compare(first, second)).toEqual({ relation: 'same', differences: [] });
});

test.each([
  [{ ...string, enum: ['open'] }, string, 'has "enum": ["open"] at the root', '"text"'],
  [object({ n: integer }), object({ n: { type: 'number' } }), 'has "type": "integer" on /n', '{"n":1.5}'],
  [{ ...integer, maximum: 100 }, { ...integer, maximum: 500 }, 'has "maximum": 100 at the root', '500'],
  [object({ a: string }, { required: ['a'] }), object({ a: string }), 'requires /a', '{}'],
  [{ ...string, pattern: '^T-\\d+$' }, string, 'has "pattern": "^T-\\\\d+$" at the root', '"text"'],
  [{ type: 'array', uniqueItems: true }, { type: 'array' }, 'has "uniqueItems": true at the root', '["text","text"]'],
  [tree('A', { ...string, maxLength: 2 }), tree('B', string), 'has "maxLength": 2 on /label', '{"label":"text"}'],
  [
    object({ id: { ...string, pattern: '^[A-Z]{2}-\\d+$' }, n: { ...integer, minimum: 5 } }, { required: ['id'] }),
    object({ id: { ...string, pattern: '^[A-Z]{2}-\\d+$' }, n: integer }, { required: ['id'] }),
    'has "minimum": 5 on /n',
    '{"id":"AA-1","n":1}',
  ],
])('%j is stricter than %j', async (first, second, clause, example) => {
  expect(await compare(first, second)).toMatchObject({ relation: 'stricter', differences: [{ clause, example }] });
  expect((await compare(second, first)).relation).toBe('looser');
});

test('each may refuse something of the other', async () => {
  const { relation, differences } = await compare({ enum: ['a', 'b'] }, { enum: ['b', 'c'] });
  expect(relation).toBe('different');
  expect(differences.map(({ stricter, example }) => [stricter, example])).toEqual([
    ['second', '"a"'],
    ['first', '"c"'],
  ]);
});

test('two spellings of one pattern cannot be decided', async () => {
  const { relation, differences } = await compare({ ...string, pattern: '^\\d+$' }, { ...string, pattern: '^[0-9]+$' });
  expect(relation).toBe('undecided');
  expect(differences.map(({ example }) => example)).toEqual([undefined, undefined]);
});

test('bounds that one double holds are told apart', () => {
  const [a, b] = ['6', '7'].map((last) => schemaOf(`{"type":"integer","maximum":922337203685477580${last}}`));
  expect(areEquivalent(a, b)).toBe(false);
});

test('an optional property that only one side declares is marked as such', async () => {
  const { differences } = await compare(object({ a: string }), object({ a: string, b: integer }));
  expect(differences).toMatchObject([{ stricter: 'second', pointer: '/b', isUndeclared: true }]);
});

test("Gemini's dialect is read by meaning", () => {
  const gemini = schemaOf({ type: 'ARRAY', minItems: '1', items: { type: 'STRING', nullable: true } }, 'gemini');
  expect(areEquivalent(gemini, schemaOf({ type: 'array', minItems: 1, items: { type: ['string', 'null'] } }))).toBe(
    true,
  );
});

test("strict mode's nulls stand for absent properties, but not for required ones", async () => {
  const strict = object(
    { a: string, b: { type: ['integer', 'null'] } },
    { required: ['a', 'b'], additionalProperties: false },
  );
  const server = (...required) => object({ a: string, b: integer }, { required });
  expect((await compare(strict, server('a'), true)).relation).toBe('same');
  expect((await compare(strict, server('a'))).relation).toBe('different');
  expect((await compare(strict, server('a', 'b'), true)).differences).toMatchObject([
    { example: '{"a":"text","b":null}' },
  ]);
});

test('refs that double at every level are compared at once', async () => {
  const tower = (leaf) => {
    const level = (n) =>
      object({ l: { $ref: `#/$defs/${n + 1}` }, r: { $ref: `#/$defs/${n + 1}` } }, { required: ['l', 'r'] });
    return {
      $ref: '#/$defs/0',
      $defs: { ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n, level(n)])), 40: leaf },
    };
  };
  expect(areEquivalent(schemaOf(tower(string)), schemaOf(tower({ ...string, title: 'x' })))).toBe(true);
  expect((await compare(tower(string), tower(integer))).relation).toBe('undecided');
});

test.each(['^[A-Z]{3}-\\d{2,4}$', '^(?:ab|cd)+\\.json$', '^#?[0-9a-f]{6}$', '^\\p{Lu}\\w*$', '^(?!x)[^/]+/[^/]+$'])(
  'a text is found for %s',
  (pattern) => expect(textMatching(pattern, 1)).toMatch(new RegExp(pattern, 'u')),
);

test('no value contradicts a side that was proved to accept all of the other', async () => {
  const random = seeded(7);
  let proofs = 0;
  for (const [base, one, other] of fc.sample(fc.tuple(objectSchema, anySchema, anySchema), { seed: 7, numRuns: 150 })) {
    const [a, b] = [one, other].map((changed) => ({ ...base, properties: { ...base.properties, a: changed } }));
    const [first, second] = [schemaOf(a), schemaOf(b)];
    const { differences } = await compareSchemas(first, second, analyzer.validator);
    if (differences.some(({ stricter }) => stricter === 'second')) continue;
    proofs++;
    for (let tries = 0; tries < 60; tries++) {
      const value = valueFor(a, a, random);
      if ((await stateOf(first, value)) === 'passed')
        expect(await stateOf(second, value), JSON.stringify([a, b, value])).toBe('passed');
    }
  }
  expect(proofs).toBeGreaterThan(10);
});
