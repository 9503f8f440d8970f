import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createAnalyzer } from '../../../src/core/analyzer';
import { analysisOf, object, parse, rpc } from '../support';

const { validator } = createAnalyzer();
const check = async (schema, value, using = validator) =>
  using.bind({ node: parse(JSON.stringify(schema)), field: 'inputSchema' }).validate(parse(JSON.stringify(value)));
const nest = (levels, leaf, wrap) => Array.from({ length: levels }).reduce(wrap, leaf);
const BROKEN = { type: 'string', pattern: '(?i)^a$' };
const count = { type: 'integer' };

test.each([
  { schema: object({ a: BROKEN, n: count }), value: { a: 'a', n: 'x' }, state: 'failed' },
  { schema: object({ a: BROKEN, n: count }), value: { a: 1 }, state: 'failed' },
  { schema: object({ a: BROKEN, n: count }), value: { a: 'a', n: 1 }, state: 'unchecked' },
  { schema: object({ a: BROKEN, n: count }), value: { n: 1 }, state: 'passed' },
  { schema: object({ n: { ...count, required: true } }), value: { n: 'x' }, state: 'failed' },
  { schema: object({ n: { ...count, required: true } }), value: { n: 1 }, state: 'unchecked' },
  { schema: object({ a: 'string', n: count }), value: { n: 'x' }, state: 'failed' },
  { schema: object({ a: 'string' }, { additionalProperties: false }), value: { a: 1 }, state: 'unchecked' },
  { schema: object({ a: { $ref: '#/gone' }, n: count }), value: { n: 'x' }, state: 'failed' },
  { schema: { anyOf: [BROKEN, { type: 'null' }] }, value: null, state: 'passed' },
  { schema: { not: { $ref: '#/$defs/a' }, $defs: { a: BROKEN } }, value: 'b', state: 'unchecked' },
  { schema: { oneOf: [BROKEN, { type: 'string' }] }, value: 'b', state: 'unchecked' },
  { schema: { oneOf: [BROKEN, { type: 'string' }] }, value: 1, state: 'failed' },
  { schema: { if: BROKEN, else: false }, value: 'b', state: 'unchecked' },
  { schema: { patternProperties: { '(?i)a': {} }, additionalProperties: false }, value: { A: 1 }, state: 'unchecked' },
  { schema: { allOf: [{ $ref: '#/gone' }], unevaluatedProperties: false }, value: { a: 1 }, state: 'unchecked' },
])('with an unusable keyword, $value is $state under $schema', async ({ schema, value, state }) => {
  expect((await check(schema, value)).state).toBe(state);
});

test('the reason names the unusable keyword that the value reaches', async () => {
  const { reason } = await check(object({ a: BROKEN, b: { minimum: 'x' } }), { b: 1 });
  expect(reason).toContain('/properties/b/minimum');
});

test('violations beside any unusable keyword are explained', async () => {
  const keywords = 'type enum required properties items anyOf oneOf allOf $ref minimum pattern patternProperties';
  const junk = fc.constantFrom(true, null, 5, '(?i)x', [], [5], { a: 5 }, { '(?i)': {} });
  const broken = fc.dictionary(fc.constantFrom(...keywords.split(' ')), junk, { minKeys: 1, maxKeys: 2 });
  const property = fc.asyncProperty(broken, fc.jsonValue({ maxDepth: 1 }), async (part, a) => {
    const inputSchema = object({ a: { maxLength: 0, required: ['q'], ...part }, n: count }, { allOf: [part] });
    const { findings } = await analysisOf(rpc.listing({ name: 't', inputSchema }), rpc.call(1, 't', { a, n: 'x' }));
    expect(findings.map(({ pointer }) => pointer)).toContain('/n');
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each(['^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$', '^([A-Za-z0-9+\\/]{4})*$'])(
  'the base64 pattern %s gives a verdict on 8 MB',
  async (pattern) => {
    const data = 'QUJD'.repeat(2_100_000);
    expect((await check({ pattern }, data)).state).toBe('passed');
    expect((await check({ pattern }, `${data}!`)).state).toBe('failed');
  },
);

test('a pattern that fills the backtracking stack is named as the cause', async () => {
  const { state, rule, reason } = await check({ pattern: '^((a)|(b))*$' }, 'a'.repeat(8_000_000));
  expect([state, rule.key]).toEqual(['unchecked', 'pattern']);
  expect(reason).toContain('backtracking');
});

test('an engine that stops a match and reports "no match", as WebKit does, gives no verdict', async ({
  onTestFinished,
}) => {
  // oxlint-disable-next-line typescript/unbound-method -- It is called with `call`.
  const { exec } = RegExp.prototype;
  onTestFinished(() => void (RegExp.prototype.exec = exec));
  RegExp.prototype.exec = function (text) {
    return text === 'aaaa!' && this.source.includes('a+') ? null : exec.call(this, text);
  };
  expect((await check({ pattern: '^(a+)+$|!' }, 'aaaa!')).state).toBe('unchecked');
});

test('an error is found at the maximum depth', async () => {
  const schema = { anyOf: [{ type: 'null' }, object({ next: { allOf: [{ $ref: '#' }] } })] };
  const chain = (leaf) => nest(495, leaf, (next) => ({ next }));
  expect((await check(schema, chain(null))).state).toBe('passed');
  expect((await check(schema, chain(7))).violations.map(({ value }) => value.pointer)).toEqual(['/next'.repeat(495)]);
});

test('a recursive union is followed once for each part of the value in Hyperjump', async () => {
  const branch = (op) => ({ properties: { of: { $ref: '#' }, op: { const: op } } });
  const schema = { oneOf: ['a', 'b', 'c', 'd'].map(branch), unevaluatedProperties: false };
  const chain = (leaf) => nest(40, leaf, (of) => ({ op: 'c', of }));
  expect((await check(schema, chain({ op: 'a' }))).state).toBe('passed');
  const { violations } = await check(schema, chain({ op: 'z' }));
  expect(violations.map(({ value }) => value.text)).toContain('"z"');
});

test('after a timeout, every schema with the same text has a short limit', async ({ onTestFinished }) => {
  let now = 0;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());
  const own = createAnalyzer().validator;
  const states = [];
  for (const length of [10_000, 50_000, 10_000, 10])
    states.push((await check({ items: { anyOf: [count] } }, Array(length).fill(1), own)).state);
  expect(states).toEqual(['passed', 'unchecked', 'unchecked', 'passed']);
});
