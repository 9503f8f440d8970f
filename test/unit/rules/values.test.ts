import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourcePassage } from '../../../src/core/json/passage';
import { Payload } from '../../../src/core/json/payload';
import { checkValue } from '../../../src/core/rules/checks';
import { explainCheck } from '../../../src/core/rules/explain/values/explain';
import { analyzer, analysisOf, chat, object, parse, paste, rpc, textAt } from '../support';

async function explain(schema, text) {
  const declared = { node: parse(JSON.stringify(schema)), field: 'parameters' };
  return explainCheck(
    await checkValue(Payload.text(sourcePassage(text)), analyzer.validator.bind(declared)),
    'arguments',
    'tide',
  );
}

const string = { type: 'string' };
const integer = { type: 'integer' };
const closed = { additionalProperties: false };
const v = (schema, rest?) => object({ v: schema }, rest);
const KILN = object({ kiln: string, peak: integer }, { required: ['kiln', 'peak'] });
const tagged = (kind, properties) =>
  object({ kind: { const: kind }, ...properties }, { required: ['kind', ...Object.keys(properties)] });
const NOTICE = { oneOf: [tagged('email', { to: string, subject: string }), tagged('sms', { phone: string })] };

/** The rule, the schema, the value, words of the message, and the fixed text if there is a fix. */
// prettier-ignore
const CAUSES = [
  ['arguments/stringified', v(integer), '{"v": "5"}', '/v is the string "5", but tide wants an integer. Sent as 5, the call passes.', '{"v": 5}'],
  ['arguments/stringified', v({ type: 'boolean' }), '{"v": "True"}', 'Sent as true', '{"v": true}'],
  ['arguments/stringified', v({ type: 'array' }), ' {"v": "[1.0, \\"a\\"]"}', 'a string that contains an array', ' {"v": [1.0, "a"]}'],
  ['arguments/stringified', v({ type: 'object' }), `{"v": "{'a': None}"}`, 'as a real object', '{"v": {"a": null}}'],
  ['arguments/stringified', v({ anyOf: [integer, { type: 'null' }] }), '{"v": "7"}', 'wants an integer or null', '{"v": 7}'],
  ['arguments/stringified', v({ ...integer, minimum: 9 }), '{"v": "5"}', 'wants an integer. Send it as 5.'],
  ['arguments/null-optional', v(string), '{"a": 1, "v": null}', 'optional, but not nullable', '{"a": 1}'],
  ['arguments/null-optional', v({ ...string, nullable: true }), '{"v": null}', '"nullable": true', '{}'],
  ['arguments/type', v(string, { required: ['v'] }), '{"v": null}', '/v is null, but tide wants a string.'],
  ['arguments/null-optional', v(integer), '{"v": "null"}', 'needs no placeholder', '{}'],
  ['arguments/type', v(integer, { required: ['v'] }), '{"v": ""}', 'wants an integer.'],
  ['arguments/type', v({ type: 'array' }), '{"v": {"0": "a", "1": "b"}}', 'the keys of an array', '{"v": ["a", "b"]}'],
  ['arguments/required', { ...KILN, ...closed }, '{"oven": "a", "peak": 9}', 'It does not allow oven, which may be meant for it.'],
  ['arguments/wrapper', { ...KILN, ...closed }, '{"name": "tide", "arguments": {"kiln": "a", "peak": 9}}', '/arguments is an unnecessary', '{"kiln": "a", "peak": 9}'],
  ['arguments/wrapper', KILN, JSON.stringify(KILN), 'repeats the schema'],
  ['arguments/missing-wrapper', object({ id: string, at: KILN }, { required: ['at'] }), '{"id": "x", "kiln": "a", "peak": 9}', 'one level too high', '{"id": "x", "at": {"kiln": "a", "peak": 9}}'],
  ['arguments/missing-wrapper', v({ type: 'array' }), '[1]', 'belongs under its key "v"', '{"v": [1]}'],
  ['arguments/type', v(integer), '{"v": "2.5"}', 'wants an integer.'],
  ['arguments/type', v(string), '{"v": 1.50}', 'the number 1.5', '{"v": "1.50"}'],
  ['arguments/type', v({ type: 'array' }), '{"v": "a"}', 'the one item', '{"v": ["a"]}'],
  ['arguments/type', v({ type: 'array' }), '{"v": "a, b"}', 'wants an array.'],
  ['arguments/enum', v({ ...string, enum: ['open', 'closed'] }), '{"v": "Open"}', 'only "open" or "closed". Letter case', '{"v": "open"}'],
  ['arguments/enum', v({ enum: ['open', 'closed'] }), '{"v": "close"}', 'Sent as "closed"', '{"v": "closed"}'],
  ['arguments/enum', v({ enum: ['tier-1', 'gold'] }), '{"v": "tier-7"}', 'only "tier-1" or "gold".'],
  ['arguments/enum', v({ ...string, enum: ['a', 'b'] }), '{"v": 3}', 'only "a" or "b".'],
  ['arguments/misspelt-key', object({ trackingCode: string }, { required: ['trackingCode'], ...closed }), '{"tracking_code": "x"}', 'requires "trackingCode"', '{"trackingCode": "x"}'],
  ['arguments/misspelt-key', object({ limit: integer }, closed), '{"limt": 1}', 'declares it as "limit"', '{"limit": 1}'],
  ['arguments/misspelt-key', object({ file_path: string }, { required: ['file_path'] }), '{"path": "a"}', 'requires "file_path"', '{"file_path": "a"}'],
  ['arguments/misspelt-key', { required: ['lat'] }, '{"latitude": 1, "x": 2}', 'requires "lat"', '{"lat": 1, "x": 2}'],
  ['arguments/required', { required: ['id'] }, '{"user_id": 1, "team_id": 2}', '/id is missing'],
  ['arguments/misspelt-key', KILN, '{"kiln": "a", "Peak": "9"}', 'Rename it to "peak".', '{"kiln": "a", "peak": 9}'],
  ['arguments/wrapper', KILN, '{"type": "object", "properties": {"kiln": "a", "peak": 9}}', 'copied from the schema', '{"kiln": "a", "peak": 9}'],
  ['arguments/wrapper', { ...KILN, ...closed }, '{"kiln": "a", "args": {"peak": 9}}', 'wants peak one level up', '{"kiln": "a", "peak": 9}'],
  ['arguments/wrapper', v({ type: 'array' }), '{"v": {"items": [1]}}', 'under the key "items"', '{"v": [1]}'],
  ['arguments/missing-wrapper', v(KILN, { required: ['v'] }), '{"kiln": "a", "peak": 9}', 'one level too high', '{"v": {"kiln": "a", "peak": 9}}'],
  ['arguments/required', KILN, '{"kiln": "a"}', '/peak is missing, but tide requires it (an integer).'],
  ['arguments/required', { dependentRequired: { lat: ['lon'] } }, '{"lat": 1}', 'along with lat'],
  ['arguments/required', { anyOf: [{ required: ['id'] }, { required: ['url'] }] }, '{}', 'one of id or url'],
  ['arguments/unknown-key', v(string, closed), '{"x": 1, "v": "a"}', 'It declares only v.', '{"v": "a"}'],
  ['arguments/unknown-key', { allOf: [v(string)], unevaluatedProperties: false }, '{"v": "a", "x": 1}', '/x is not', '{"v": "a"}'],
  ['arguments/range', { allOf: [object({ v: { minimum: 1 }, w: string })], unevaluatedProperties: false }, '{"v": 0, "w": "a"}', 'at least 1.'],
  ['arguments/unknown-key', { propertyNames: { pattern: '^a' } }, '{"b": 1}', 'has the key "b"'],
  ['arguments/range', v({ exclusiveMinimum: 0 }), '{"v": 0}', 'wants more than 0.'],
  ['arguments/length', v({ maxLength: 1 }), '{"v": "😀😀"}', 'has 2 characters, but tide wants at most 1.'],
  ['arguments/length', v({ prefixItems: [true], items: false }), '{"v": [1, 2]}', 'no more than 1.'],
  ['arguments/pattern', v({ pattern: '^T-' }), '{"v": "t7"}', 'to match ^T-'],
  ['arguments/duplicate-item', v({ uniqueItems: true }), '{"v": [1, 2, 1.0]}', '/v/2 repeats /v/0', '{"v": [1, 2]}'],
  ['arguments/union', v({ oneOf: [integer, { type: 'number' }] }), '{"v": 1}', 'more than one branch'],
  ['arguments/invalid', { not: { required: ['a', 'b'] } }, '{"a": 1, "b": 2}', 'a and b, which tide does not allow together'],
  ['arguments/invalid', v({ contains: integer }), '{"v": ["a", "b"]}', 'at least 1 of its items'],
  ['arguments/format', v({ anyOf: [{ ...string, format: 'date' }, { type: 'null' }] }), '{"v": "today"}', 'the format date'],
  ['arguments/unsafe-integer', v(integer), '{"v": 9007199254740993}', 'reads it as 9007199254740992'],
  ['arguments/type', NOTICE, '{"kind": "email", "to": true, "subject": "a", "phone": "1"}', '/to is', '{"kind": "email", "to": "true", "subject": "a", "phone": "1"}'],
  ['arguments/required', NOTICE, '{"kind": "sms", "to": "a", "subject": "b"}', '/phone is missing'],
  ['arguments/enum', NOTICE, '{"kind": "SMS", "phone": "1"}', 'only "email" or "sms"', '{"kind": "sms", "phone": "1"}'],
  ['arguments/required', NOTICE, '{"phone": "1"}', '/kind is missing, but tide requires it ("email" or "sms").'],
];

describe.each([
  ['Ajv', {}],
  ['Hyperjump', { unevaluatedItems: true }],
])('one cause gives one finding under %s', (engine, extra) => {
  const causes = CAUSES.filter(([rule]) => engine === 'Ajv' || rule !== 'arguments/unsafe-integer');
  test.each(causes)('%s: %j, %s', async (rule, schema, text, words, after?) => {
    const findings = await explain({ ...schema, ...extra }, text);
    expect(findings.map((finding) => finding.rule)).toEqual([rule]);
    expect(findings[0].message).toContain(words);
    expect((await findings[0].fix?.())?.after).toBe(after);
  });
});

test('a format in a branch that does not apply is no breach', async () => {
  expect(await explain(v({ anyOf: [{ format: 'date' }, { format: 'uuid' }] }), '{"v": "2031-04-09"}')).toEqual([]);
});

test('with two faults neither mend is said to be enough, and both can be made at once', async () => {
  const findings = await explain(object({ a: integer, b: string }), '{"a": "1", "n": 1e400, "b": null}');
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => message.includes('passes'))).toEqual([false, false]);
  expect((await errors[0].fix()).after).toBe('{"a": 1, "n": 1e400, "b": null}');
  expect((await errors[0].fixAll()).after).toBe('{"a": 1, "n": 1e400}');
});

test('leaving out any members keeps the others as they were', async () => {
  const isKept = fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }).filter((kept) => kept.includes(false));
  const property = fc.asyncProperty(isKept, async (kept) => {
    const write = (members) => `{ ${members.join(' , ')} }`;
    const members = kept.map((stays, i) => `"${i}": ${stays ? '1.0' : 'null'}`);
    const schema = object(Object.fromEntries(kept.map((_, i) => [i, integer])));
    const [first] = await explain(schema, write(members));
    expect((await (first.fixAll ?? first.fix)()).after).toBe(write(members.filter((_, i) => kept[i])));
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
});

test('100,000 equal errors are one finding that knows every place', async () => {
  const text = JSON.stringify({ v: Array.from({ length: 100_000 }, (_, i) => `${i}`) });
  const [finding, ...others] = await explain(v({ items: integer }), text);
  expect(others).toEqual([]);
  expect(finding.message).toContain('99,997 more places');
  expect(textAt(text, finding.otherPlaces.at(-1))).toBe('"99999"');
}, 30_000);

describe('in a run', () => {
  const rulesOf = async (...parts) => (await analysisOf(...parts)).findings.map(({ rule }) => rule);
  const asking = (schema, sent) => [
    chat.request([chat.tool('tide', schema)]),
    chat.response(chat.assistant(chat.call('a', 'tide', sent))),
  ];

  test('a finding has its place inside escaped arguments, and its rule in the schema', async () => {
    const parts = asking(v(integer), { v: '5' });
    const [finding] = (await analysisOf(...parts)).findings;
    expect(textAt(paste(...parts), finding.place)).toBe('\\"5\\"');
    expect(finding.schemaRule.text).toBe('"integer"');
  });

  test('the call is said to pass only if the server would take it too', async () => {
    const listing = rpc.listing({ name: 'tide', inputSchema: v({ ...integer, minimum: 9 }) });
    const { findings } = await analysisOf(listing, ...asking(v(integer), { v: '5' }));
    expect(findings.find(({ rule }) => rule === 'arguments/stringified').message).toMatch(/Send it as 5\.$/);
  });

  test('a remote $ref is named, with its place', async () => {
    const { findings } = await analysisOf(...asking(v({ $ref: 'https://example.com/v.json' }), { v: 1 }));
    const { severity, place } = findings.find(({ rule }) => rule === 'arguments/not-checked');
    expect([severity, place.text]).toEqual(['note', '"https://example.com/v.json"']);
  });

  test('arguments encoded twice are left to the rules on syntax', async () => {
    expect(await rulesOf(...asking(KILN, '"{\\"kiln\\": \\"a\\", \\"peak\\": 1}"'))).toEqual(['syntax/double-encoded']);
  });

  test.each([
    ['answer/stringified', v(integer)],
    ['answer/not-checked', v({ $ref: 'https://example.com/v.json' })],
  ])('%s is tied to its answer', async (rule, schema) => {
    const response_format = { type: 'json_schema', json_schema: { name: 'a', schema } };
    const { findings, answers } = await analysisOf(
      chat.request(undefined, undefined, { response_format }),
      chat.response({ role: 'assistant', content: '{"v": "5"}' }, 'stop'),
    );
    expect(findings.find((finding) => finding.rule === rule).answer).toBe(answers[0]);
  });
});
