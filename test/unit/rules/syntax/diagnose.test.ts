import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sourcePassage } from '../../../../src/core/json/passage';
import { diagnoseSyntax } from '../../../../src/core/rules/explain/syntax/diagnose';
import { analyzer, object, parse, textAt } from '../../support';

const diagnose = (text, options = { wantsObject: true }) => diagnoseSyntax(sourcePassage(text), options);
const raw = String.raw;

describe('a text that is not JSON', () => {
  // Rule, text, words of the clause, repair.
  test.each([
    ['syntax/cut-off', '{"a": 1, "b": "Bre', 'string at /b', '{"a": 1}'],
    ['syntax/cut-off', '{"amount": 12', 'in /amount', undefined],
    ['syntax/cut-off', '{"a": [{"id": 1}, {"id', '/a/1', '{"a": [{"id": 1}]}'],
    ['syntax/cut-off', '{"a": {"b": "c"}', 'after /a', '{"a": {"b": "c"}}'],
    ['syntax/cut-off', '{"a": true, ', 'closing bracket', '{"a": true}'],
    ['syntax/cut-off', raw`{"a": "{\"b\": \"c\"}`, 'string at /a', undefined],
    ['syntax/cut-off', '{"a": {"a": 1}', 'after /a', '{"a": {"a": 1}}'],
    ['syntax/cut-off', '{"text": "```js', 'string at /text', undefined],
    ['syntax/concatenated', '{"a":1}{"a":2}', '2 JSON objects', undefined],
    ['syntax/concatenated', '{"a":1},\n{"a":2}, {"a":3}', '3 JSON objects', undefined],
    ['syntax/concatenated', '{"a":1}{"a": 1}', 'back to back', '{"a":1}'],
    ['syntax/concatenated', '{}{"a":1}', 'back to back', '{"a":1}'],
    ['syntax/concatenated', '{"a":1}{"a":', 'back to back', undefined],
    ['syntax/concatenated', '{"po{"port":"B{"port":"Brest"}', 'starts again', '{"port":"Brest"}'],
    ['syntax/double-encoded', raw`"{\"a\":1.0}"`, 'encoded twice', '{"a":1.0}'],
    ['syntax/double-encoded', JSON.stringify(JSON.stringify('{"a":1}')), 'encoded twice', '{"a":1}'],
    ['syntax/double-encoded', raw`{\"a\": \"b\"}`, 'once too often', '{"a": "b"}'],
    ['syntax/double-encoded', '"{"a":1}"', 'wrapped in quotes', '{"a":1}'],
    ['syntax/double-encoded', `'{"a":1}'`, 'wrapped in quotes', '{"a":1}'],
    ['syntax/empty', ' \n', 'empty', '{}'],
    ['syntax/python-literal', "{'a': True, 'b': None}", 'single quotes, True and None', '{"a": true, "b": null}'],
    ['syntax/python-literal', '{"a": False}', 'with False', '{"a": false}'],
    ['syntax/python-literal', raw`{'a': 'caf\xe9', 'b': (1, 2)}`, 'single quotes', '{"a": "café", "b": [1, 2]}'],
    ['syntax/python-literal', "{'id': 1389204417735061579}", 'Python', '{"id": 1389204417735061579}'],
    ['syntax/python-literal', "{'a': nan}", 'Python', undefined],
    ['syntax/python-literal', "{'a': 'cut", 'Python', undefined],
    ['syntax/code-fence', '```json\n{"a": "```"}\n```', '```json', '{"a": "```"}'],
    ['syntax/code-fence', 'Here it is:\n```\n[1]\n```\nEnjoy.', 'code fence', '[1]'],
    ['syntax/code-fence', "```python\n{'a': True,}\n```", 'code fence', '{"a": true}'],
    ['syntax/code-fence', '{"a":1}\n```', 'followed by', '{"a":1}'],
    ['syntax/prose', 'Sure! {"a": 1}', '"Sure!" comes before', '{"a": 1}'],
    ['syntax/prose', '{"a": 1} Hope this helps', 'comes after', '{"a": 1}'],
    ['syntax/prose', 'undefined{"a": 1}', '"undefined"', '{"a": 1}'],
    ['syntax/prose', 'Either {"a": 1} or {"a": 2}', 'Either', undefined],
    ['syntax/prose', 'I cannot help with that.', 'only plain text', undefined],
    ['syntax/template-token', '{"a":1}<|call|>', '<|call|>', '{"a":1}'],
    ['syntax/template-token', '{"a":1}}\n</tool_call>', '</tool_call>', '{"a":1}'],
    ['syntax/template-token', '<|constrain|>json<|message|>{"a":1}', '<|constrain|>', '{"a":1}'],
    ['syntax/template-token', '{"a":1}<｜tool▁call▁end｜>', '<｜tool▁call▁end｜>', '{"a":1}'],
    ['syntax/template-token', '[ARGS]{"a":1}', '[ARGS]', '{"a":1}'],
    ['syntax/template-token', '{"a":<|"|>b<|"|>}', '<|"|>', '{"a":"b"}'],
    ['syntax/template-token', '<think>Maybe {"a":0}</think>{"a":1}', '<think>', '{"a":1}'],
    ['syntax/template-token', '{"a":"b<|im_end|>', '<|im_end|>', undefined],
    ['syntax/raw-line-break', '{"a": "b\nc\td"}', 'at /a, a string', raw`{"a": "b\nc\td"}`],
    ['syntax/bad-escape', raw`{"p": "C:\Users\new"}`, raw`/p contains \U`, raw`{"p": "C:\\Users\\new"}`],
    ['syntax/bad-escape', raw`{"p": "\d+\b\n"}`, raw`\d`, raw`{"p": "\\d+\\b\n"}`],
    ['syntax/bad-escape', raw`{"p": "it\'s"}`, raw`\'`, `{"p": "it's"}`],
    ['syntax/bad-escape', raw`{"p": "C:\\dir\"}`, 'ends in a backslash', raw`{"p": "C:\\dir\\"}`],
    ['syntax/inner-quote', '{"t": "say "hi" now", "n": 1}', 'string at /t', raw`{"t": "say \"hi\" now", "n": 1}`],
    ['syntax/inner-quote', '{"t": "a 27" screen"}', 'string at /t', raw`{"t": "a 27\" screen"}`],
    ['syntax/inner-quote', '{"t": "size 5", or so"}', 'string at /t', raw`{"t": "size 5\", or so"}`],
    ['syntax/inner-quote', '{"t": ["the "best" one"]}', '/t/0', raw`{"t": ["the \"best\" one"]}`],
    ['syntax/trailing-comma', '{"a": [1,], "b": ",}",\n}', 'after /a/0', '{"a": [1], "b": ",}"\n}'],
    ['syntax/missing-comma', '{"a": "x" "b": 2}', 'after /a', '{"a": "x", "b": 2}'],
    ['syntax/missing-comma', '[{"a": 1} {"a": 2}]', 'after /0', '[{"a": 1}, {"a": 2}]'],
    ['syntax/unquoted-key', '{port: "Brest", n: 1.50}', 'key port', '{"port": "Brest", "n": 1.50}'],
    ['syntax/unquoted-key', '{a: undefined}', 'key a', undefined],
    ['syntax/wrong-quotes', '{“a”: “b”}', 'typographic', '{"a": "b"}'],
    ['syntax/wrong-quotes', "{'a': true}", 'single', '{"a": true}'],
    ['syntax/comment', '{"a": "//x", // why\n"b": /* c */ 2}', '// comment', '{"a": "//x",\n"b": 2}'],
    ['syntax/bare-value', '{"a": NaN}', 'NaN at /a is not a JSON value', undefined],
    ['syntax/bare-value', '{"a": 60 * 5}', '60 * 5 at /a', undefined],
    ['syntax/bare-value', '{"a": 007}', '007', undefined],
    ['syntax/bare-value', '{"a": Brest}', 'string without quotes', '{"a": "Brest"}'],
    ['syntax/unbalanced', '{"a": 1}}', 'extra }', '{"a": 1}'],
    ['syntax/unbalanced', '{"a": [1}', '] must close the array', undefined],
    ['syntax/unbalanced', '{"a": 1}, "b": 2}', 'too early', undefined],
    ['syntax/invalid', '{"a" 1}', 'a colon', undefined],
    ['syntax/invalid', '{"a": }', 'a value', undefined],
    ['syntax/invalid', '['.repeat(600), '500 levels', undefined],
  ])('%s: %j', async (rule, text, words, after) => {
    const diagnosis = diagnose(text);
    expect(`syntax/${diagnosis.id}`).toBe(rule);
    expect(diagnosis.clause).toContain(words);
    expect((await diagnosis.repair())?.after).toBe(after);
  });

  test.each([
    ['{"a":1} <|call|>', '<|call|>'],
    ['{"a":1}{"a":2}', '{"a":2}'],
    [raw`{"p": "a\d"}`, raw`\d`],
    ['{"a": 1, }', ','],
    ['{port: 1}', 'port'],
  ])('%j is underlined at %j', (text, part) => {
    expect(textAt(text, diagnose(text).place)).toBe(part);
  });
});

test.each(['{"a": "```json <|call|> {\'b\': None}"}', '[]', '0', '"plain"'])('%j has no diagnosis', (text) => {
  expect(diagnose(text)).toBeUndefined();
});

test('JSON in a string is a fault only where an object is wanted', () => {
  expect(diagnose(raw`"{\"a\":1}"`, {})).toBeUndefined();
});

test('a repair must fit the schema', async () => {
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
    fc.asyncProperty(objects, fc.nat(), async (whole, at) => {
      const text = whole.slice(0, 1 + (at % (whole.length - 1)));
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
    fc.asyncProperty(objects, fc.array(fc.tuple(fc.nat(), fc.nat(2), junk), { maxLength: 3 }), async (whole, edits) => {
      const text = edits.reduce((one, [n, cut, put]) => {
        const at = n % (one.length + 1);
        return one.slice(0, at) + put + one.slice(at + cut);
      }, whole);
      const diagnosis = diagnose(text);
      if (!diagnosis) return void JSON.parse(text);
      expect(diagnosis.range.start).toBeGreaterThanOrEqual(0);
      expect(diagnosis.range.end).toBeLessThanOrEqual(text.length);
      const fix = await diagnosis.repair();
      if (fix) JSON.parse(fix.after);
    }),
    { seed: 2, numRuns: 2000 },
  );
});
