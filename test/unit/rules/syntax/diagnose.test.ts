import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sourcePassage } from '../../../../src/core/json/passage';
import { diagnoseSyntax } from '../../../../src/core/rules/explain/syntax/diagnose';
import { analyzer, object, parse, textAt } from '../../support';
import { INVALID_TEXTS } from './causes.cases';

const diagnose = (text, options = { wantsObject: true }) => diagnoseSyntax(sourcePassage(text), options);
const raw = String.raw;

test.each(INVALID_TEXTS)('$rule: $text', async ({ rule, text, underlined, words, fixed }) => {
  const diagnosis = diagnose(text);
  expect(`syntax/${diagnosis.id}`).toBe(rule);
  expect(textAt(text, diagnosis.place)).toBe(underlined);
  expect(diagnosis.clause).toContain(words);
  expect((await diagnosis.repair())?.after).toBe(fixed);
});

test.each(['{"a": "```json <|call|> {\'b\': None}"}', '[]', '0', '"plain"'])('%j has no diagnosis', (text) => {
  expect(diagnose(text)).toBeUndefined();
});

test('JSON in a string is an error only where an object is wanted', () => {
  expect(diagnose(raw`"{\"a\":1}"`, {})).toBeUndefined();
});

test('a repair must pass the schema', async () => {
  const schema = analyzer.validator.bind({
    node: parse(JSON.stringify(object({ a: { type: 'integer' } }))),
    field: 'parameters',
  });
  expect(await diagnose('{"a": 1,}', { schema }).repair()).toMatchObject({ after: '{"a": 1}' });
  expect(await diagnose('{"a": "x",}', { schema }).repair()).toBeUndefined();
});

test('a repair names each of its steps', async () => {
  expect((await diagnose('```\n{"a": 1,}\n```').repair()).title).toBe(
    'Remove the code fence, then remove the trailing commas',
  );
});

const objects = fc
  .dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 })
  .map((one) => JSON.stringify(one));

test('any start of an object is cut off, and its repair adds nothing but brackets', async () => {
  await fc.assert(
    fc.asyncProperty(objects, fc.nat(), async (complete, at) => {
      const text = complete.slice(0, 1 + (at % (complete.length - 1)));
      fc.pre(!text.endsWith('\\"}'));
      const diagnosis = diagnose(text);
      expect(diagnosis.id).toBe('cut-off');
      const after = (await diagnosis.repair())?.after ?? '';
      expect(text.startsWith(after.replace(/[}\]]+$/, ''))).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('any damage gets a place inside the text, and any repair parses', async () => {
  const junk = fc.constantFrom(...'"\'\\{}[],:`\n x/#“'.split(''), '<|call|>', 'None', '');
  await fc.assert(
    fc.asyncProperty(
      objects,
      fc.array(fc.tuple(fc.nat(), fc.nat(2), junk), { maxLength: 3 }),
      async (complete, edits) => {
        const text = edits.reduce((one, [n, cut, put]) => {
          const at = n % (one.length + 1);
          return one.slice(0, at) + put + one.slice(at + cut);
        }, complete);
        const diagnosis = diagnose(text);
        if (!diagnosis) return void JSON.parse(text);
        expect(diagnosis.range.start).toBeGreaterThanOrEqual(0);
        expect(diagnosis.range.end).toBeLessThanOrEqual(text.length);
        const fix = await diagnosis.repair();
        if (fix) JSON.parse(fix.after);
      },
    ),
    { seed: 2, numRuns: 2000 },
  );
});
