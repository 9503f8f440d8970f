import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourcePassage } from '../../../../src/core/json/passage';
import { Payload } from '../../../../src/core/json/payload';
import { checkValue } from '../../../../src/core/rules/checks';
import { explainCheck } from '../../../../src/core/rules/explain/values/explain';
import { analyzer, analysisOf, chat, object, parse, paste, rpc, textAt } from '../../support';
import { integer, INVALID_VALUES, KILN, string, v } from './causes.cases';

async function explain(schema, text) {
  const declared = { node: parse(JSON.stringify(schema)), field: 'parameters' };
  return explainCheck(
    await checkValue(Payload.text(sourcePassage(text)), analyzer.validator.bind(declared)),
    'arguments',
    'tide',
  );
}

describe.each([
  { engine: 'Ajv', extra: {} },
  { engine: 'Hyperjump', extra: { unevaluatedItems: true } },
])('one cause gives one finding under $engine', ({ engine, extra }) => {
  const rows = INVALID_VALUES.filter(({ rule }) => engine === 'Ajv' || rule !== 'arguments/unsafe-integer');
  test.each(rows)('$rule: $text', async ({ rule, schema, text, underlined, words, fixed }) => {
    const findings = await explain({ ...schema, ...extra }, text);
    expect(findings.map((finding) => finding.rule)).toEqual([rule]);
    expect(textAt(text, findings[0].place)).toBe(underlined);
    expect(findings[0].message).toContain(words);
    expect((await findings[0].fix?.())?.after).toBe(fixed);
  });
});

test('the fix renames an ignored key', async () => {
  const [finding] = await explain(object({ pageSize: integer }), '{"page_size": 5}');
  expect((await finding.fix()).after).toBe('{"pageSize": 5}');
});

test('a format in a branch that does not apply is not reported', async () => {
  expect(await explain(v({ anyOf: [{ format: 'date' }, { format: 'uuid' }] }), '{"v": "2031-04-09"}')).toEqual([]);
});

test('with two errors neither fix makes the value pass, and both can be applied at once', async () => {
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

  test('the call is reported to pass only if the server accepts it too', async () => {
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
    { rule: 'answer/stringified', schema: v(integer) },
    { rule: 'answer/not-checked', schema: v({ $ref: 'https://example.com/v.json' }) },
  ])('$rule belongs to its answer', async ({ rule, schema }) => {
    const response_format = { type: 'json_schema', json_schema: { name: 'a', schema } };
    const { findings, answers } = await analysisOf(
      chat.request(undefined, undefined, { response_format }),
      chat.response({ role: 'assistant', content: '{"v": "5"}' }, 'stop'),
    );
    expect(findings.find((finding) => finding.rule === rule).answer).toBe(answers[0]);
  });
});
