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
  {
    name: 'order and wording',
    first: { enum: ['a', 'b'], description: 'x' },
    second: { type: 'string', enum: ['b', 'a'] },
  },
  {
    name: 'a ref and its target',
    first: object({ a: { $ref: '#/$defs/s' } }, { $defs: { s: string } }),
    second: object({ a: string }),
  },
  {
    name: 'a type list and a union',
    first: { type: ['string', 'null'] },
    second: { anyOf: [{ type: 'null' }, string] },
  },
  { name: 'an enum and constants', first: { enum: [1, 2] }, second: { oneOf: [{ const: 2 }, { const: 1 }] } },
  {
    name: 'allOf and the merged object',
    first: { allOf: [object({ a: string }), object({ b: string })] },
    second: object({ a: string, b: string }),
  },
  { name: 'integer bounds', first: { ...integer, exclusiveMinimum: 0 }, second: { ...integer, minimum: 1 } },
  { name: 'both booleans', first: { type: 'boolean' }, second: { enum: [true, false] } },
  { name: 'recursion under two names', first: tree('A', string), second: tree('B', string) },
  {
    name: 'tagged unions',
    first: { oneOf: [variant('a', string), variant('b', integer)] },
    second: { anyOf: [variant('b', integer), variant('a', string)] },
  },
  { name: 'the same negation', first: { not: { const: 1 }, title: 'x' }, second: { not: { const: 1 } } },
  {
    name: 'tuples of two drafts',
    first: { $schema: 'http://json-schema.org/draft-07/schema#', items: [string], additionalItems: false },
    second: { prefixItems: [string], items: false },
  },
])('$name mean the same', async ({ first, second }) => {
  expect(await compare(first, second)).toEqual({ relation: 'same', differences: [], omitted: 0 });
});

test.each([
  {
    first: { ...string, enum: ['open'] },
    second: string,
    clause: 'has "enum": ["open"] at the root',
    example: '"text"',
  },
  {
    first: object({ n: integer }),
    second: object({ n: { type: 'number' } }),
    clause: 'has "type": "integer" on /n',
    example: '{"n":1.5}',
  },
  {
    first: { ...integer, maximum: 100 },
    second: { ...integer, maximum: 500 },
    clause: 'has "maximum": 100 at the root',
    example: '500',
  },
  {
    first: object({ a: string }, { required: ['a'] }),
    second: object({ a: string }),
    clause: 'requires /a',
    example: '{}',
  },
  {
    first: { ...string, pattern: '^T-\\d+$' },
    second: string,
    clause: 'has "pattern": "^T-\\\\d+$" at the root',
    example: '"text"',
  },
  {
    first: { type: 'array', uniqueItems: true },
    second: { type: 'array' },
    clause: 'has "uniqueItems": true at the root',
    example: '["text","text"]',
  },
  {
    first: tree('A', { ...string, maxLength: 2 }),
    second: tree('B', string),
    clause: 'has "maxLength": 2 on /label',
    example: '{"label":"text"}',
  },
  {
    first: object(
      { id: { ...string, pattern: '^[A-Z]{2}-\\d+$' }, n: { ...integer, minimum: 5 } },
      { required: ['id'] },
    ),
    second: object({ id: { ...string, pattern: '^[A-Z]{2}-\\d+$' }, n: integer }, { required: ['id'] }),
    clause: 'has "minimum": 5 on /n',
    example: '{"id":"AA-1","n":1}',
  },
])('$first is stricter than $second', async ({ first, second, clause, example }) => {
  expect(await compare(first, second)).toMatchObject({ relation: 'stricter', differences: [{ clause, example }] });
  expect((await compare(second, first)).relation).toBe('looser');
});

test('each schema may reject a value that the other accepts', async () => {
  const { relation, differences } = await compare({ enum: ['a', 'b'] }, { enum: ['b', 'c'] });
  expect(relation).toBe('different');
  expect(differences.map(({ stricter, example }) => [stricter, example])).toEqual([
    ['second', '"a"'],
    ['first', '"c"'],
  ]);
});

test('differences past the limit are counted', async () => {
  const wide = (type) => object(Object.fromEntries(Array.from({ length: 35 }, (_, i) => [`p${i}`, { type }])));
  const { relation, differences, omitted } = await compare(wide('integer'), wide('number'));
  expect({ relation, listed: differences.length, omitted }).toEqual({ relation: 'stricter', listed: 30, omitted: 5 });
});

test('two spellings of one pattern cannot be decided', async () => {
  const { relation, differences } = await compare({ ...string, pattern: '^\\d+$' }, { ...string, pattern: '^[0-9]+$' });
  expect(relation).toBe('undecided');
  expect(differences.map(({ example }) => example)).toEqual([undefined, undefined]);
});

test('two bounds that round to the same double differ', () => {
  const [a, b] = ['6', '7'].map((last) => schemaOf(`{"type":"integer","maximum":922337203685477580${last}}`));
  expect(areEquivalent(a, b)).toBe(false);
});

test('an optional property that only one side declares is marked as such', async () => {
  const { differences } = await compare(object({ a: string }), object({ a: string, b: integer }));
  expect(differences).toMatchObject([{ stricter: 'second', pointer: '/b', isUndeclared: true }]);
});

test('a property is declared if any branch of a union declares it', async () => {
  const { differences } = await compare({ anyOf: [object({}), object({ a: string })] }, object({ a: integer }));
  expect(differences).toMatchObject([{ stricter: 'second', pointer: '/a', isUndeclared: false }]);
});

test("Gemini's dialect is read by meaning", () => {
  const gemini = schemaOf({ type: 'ARRAY', minItems: '1', items: { type: 'STRING', nullable: true } }, 'gemini');
  expect(areEquivalent(gemini, schemaOf({ type: 'array', minItems: 1, items: { type: ['string', 'null'] } }))).toBe(
    true,
  );
});

test("strict mode's null means an absent property, unless the other side requires it", async () => {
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

test('refs that double at every level are compared without expanding them', async () => {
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
