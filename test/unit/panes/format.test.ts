import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatJson } from '../../../src/core/json/format';
import { toTextEdit } from '../../../src/core/panes/edit';
import { formatDocuments, readForFormat } from '../../../src/core/panes/format';
import { textAt } from '../support';

const shown = (text, layout = 'minified', expands = false) =>
  formatDocuments(readForFormat(text).roots, layout, expands).join('\n');
const quoted = JSON.stringify;
const ODD = '{"2":1.0,"1":12345678901234567890,"a":1e400,"a":-0}';

describe('layout', () => {
  test('numbers, key order and duplicate keys survive every layout', () => {
    expect(shown(ODD, 'pretty')).toBe('{\n  "2": 1.0,\n  "1": 12345678901234567890,\n  "a": 1e400,\n  "a": -0\n}');
    expect(shown(shown(ODD, 'pretty'))).toBe(ODD);
    expect(shown(ODD, 'escaped')).toBe(quoted(ODD));
    expect(readForFormat(ODD).findings.map(({ rule }) => rule)).toEqual(['syntax/duplicate-key']);
  });

  test('agrees with JSON.stringify, across the chunks that it is written in', () => {
    const large = fc.tuple(fc.jsonValue(), fc.nat(3000), fc.nat(20_000));
    fc.assert(
      fc.property(large, ([item, copies, length]) => {
        const value = [Array(copies % 400).fill(item), 'é'.repeat(length), Array(copies).fill('😀')];
        expect(formatJson(quoted(value))).toBe(quoted(value, null, 2));
        expect(formatJson(quoted(value, null, 3), '')).toBe(quoted(value));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test('decodes visible \\u escapes only', () => {
    expect(shown(String.raw`["\u7d4c\u8cbb","\ud83d\ude00","\u200b\u0022\ud800","\\u0041"]`)).toBe(
      String.raw`["経費","😀","\u200b\u0022\ud800","\\u0041"]`,
    );
  });

  test('expands JSON in values at any depth, and leaves keys and other strings', () => {
    const text = quoted({ '{"k":1}': quoted({ inner: quoted(ODD) }), n: '5', s: '[draft] plan', t: '"x"' });
    expect(shown(text, 'minified', true)).toBe(
      `{"{\\"k\\":1}":{"inner":${ODD}},"n":"5","s":"[draft] plan","t":"\\"x\\""}`,
    );
    expect(shown(text)).toBe(text);
  });
});

describe('unwrapping', () => {
  const VALUE = '{"q":"a\\"b","n":1.0}';
  test.each([
    { name: 'a quoted string', text: quoted(VALUE) },
    { name: 'a quoted string with the comma after it', text: `${quoted(VALUE)},` },
    { name: 'a string encoded three times', text: quoted(quoted(quoted(VALUE))) },
    { name: 'an arguments pair', text: `  "arguments": ${quoted(VALUE)},\n` },
    { name: 'a pair with an object', text: `"arguments": ${VALUE}` },
    { name: 'a Python argument', text: String.raw`arguments='{"q":"a\\"b","n":1.0}'` },
    { name: 'text with no outer quotes', text: quoted(VALUE).slice(1, -1) },
    { name: 'indented text with no outer quotes', text: quoted(formatJson(VALUE)).slice(1, -1) },
    { name: 'members with no braces', text: `${VALUE.slice(1, -1)},` },
    { name: 'a BOM and CRLF', text: `\ufeff\r\n${VALUE}\r\n` },
    { name: 'a code fence', text: `\`\`\`json\n${VALUE}\n\`\`\`` },
    { name: 'a log line', text: `12:00:01 INFO sent ${VALUE}` },
  ])('$name', ({ text }) => {
    expect(shown(text)).toBe(VALUE);
    expect(readForFormat(text).findings).toEqual([]);
  });

  test.each(['"hello"', '"[1] see the note"', '"{name} is here"', '"\\"quoted\\""', '"5"', '0', 'null'])(
    '%s is not unwrapped',
    (text) => {
      expect(shown(text)).toBe(text);
      expect(readForFormat(text).findings).toEqual([]);
    },
  );

  test('several documents stay several', () => {
    expect(shown('{"a": 1}\r\n\r\n[2]{"b": 3}\n4\n')).toBe('{"a":1}\n[2]\n{"b":3}\n4');
    expect(shown('{"a": 1}\n\ndata: {"b": 2}\n\ndata: [DONE]\n')).toBe('{"a":1}\n{"b":2}');
    expect(readForFormat('{}\n{}').description).toBe('Detected: 2 JSON documents.');
  });

  test.each([
    {
      text: "{'a': (1, None), 'b': True, 'c': 'caf\\xe9'}",
      json: '{"a":[1,null],"b":true,"c":"café"}',
      syntax: 'Python',
    },
    { text: "{ a: 1, b: 'x' }", json: '{"a":1,"b":"x"}', syntax: 'JavaScript' },
    { text: '{"a": 1,}', json: '{"a":1}', syntax: 'JSONC' },
  ])('$text is shown, with a warning that it is not JSON', ({ text, json, syntax }) => {
    expect(shown(text)).toBe(json);
    expect(readForFormat(text).findings).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(`read as ${syntax}`) },
    ]);
  });
});

describe('a syntax error', () => {
  test.each([
    { text: '{"a": 1, "b": "he', cause: 'cut-off', underlined: 'e', fixed: '{"a": 1}' },
    { text: '{"a": 1 "b": 2}', cause: 'missing-comma', underlined: '"', fixed: '{"a": 1, "b": 2}' },
    { text: '{"a": 1}\nDone.', cause: 'prose', underlined: 'Done.', fixed: '{"a": 1}' },
    { text: '{"a": 1}}', cause: 'unbalanced', underlined: '}', fixed: '{"a": 1}' },
    {
      text: '{"a":1}\n{"b":2,"c":"x\n{"d":4}\n',
      cause: 'cut-off',
      underlined: 'x',
      fixed: '{"a":1}\n{"b":2}\n{"d":4}\n',
    },
    { text: quoted('{"a":"b","c":[1,'), cause: 'cut-off', underlined: ',', fixed: quoted('{"a":"b","c":[1]}') },
    {
      text: `"arguments": ${quoted('{"a":"b","c":"d')}`,
      cause: 'cut-off',
      underlined: 'd',
      fixed: `"arguments": ${quoted('{"a":"b"}')}`,
    },
  ])('in $text is underlined, and fixed in place', async ({ text, cause, underlined, fixed }) => {
    const { roots, findings, fixTarget } = readForFormat(text);
    expect(roots).toEqual([]);
    expect(findings).toMatchObject([{ rule: `syntax/${cause}`, severity: 'error' }]);
    expect(textAt(text, findings[0].place)).toEqual(underlined);
    const edit = toTextEdit(text, fixTarget, await findings[0].fix());
    expect(text.slice(0, edit.start) + edit.text + text.slice(edit.end)).toBe(fixed);
  });

  test('nesting past the limit is named', () => {
    expect(readForFormat('['.repeat(501) + ']'.repeat(501)).findings[0].message).toContain('500 levels');
  });
});

async function fixed(text) {
  const { findings, fixTarget } = readForFormat(text);
  const edit = toTextEdit(text, fixTarget, await findings[0].fix());
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

describe('an arguments string that is cut off', () => {
  const literal = String.raw`"{\"account\":12345678901234567890,\"note\":\"pay \u00e9 \\\"it\\\"\",\"tags\":[true,null]}"`;

  test.each([
    { title: 'a pair', start: '"arguments": ', rest: literal },
    { title: 'a bare string', start: '"{', rest: literal.slice(2) },
    { title: 'escaped text', start: '{\\"', rest: literal.slice(4, -2) },
    { title: 'a string encoded twice', start: '"arguments": ', rest: quoted(literal) },
    { title: 'an inline value', start: '"arguments": ', rest: JSON.parse(literal) },
    { title: 'several members', start: '"name": "pay", "arguments": ', rest: literal },
    { title: 'a Python pair', start: `'arguments': '`, rest: `{"account":1,"note":"pay"}'` },
  ])('is reported and repaired wherever the cut falls in $title', async ({ start, rest }) => {
    for (let length = 0; length < rest.length; length++) {
      const text = start + rest.slice(0, length);
      expect(readForFormat(text).findings, text).toMatchObject([{ rule: 'syntax/cut-off' }]);
      expect(readForFormat(await fixed(text)).findings, text).toEqual([]);
    }
  });

  test('keeps its key and its digits', async () => {
    expect(await fixed(`"arguments": ${literal.slice(0, 48)}`)).toBe(
      String.raw`"arguments": "{\"account\":12345678901234567890}"`,
    );
  });
});

describe.each(['{"a":2,}', '{"a":2 "b":3}', '{"a":}', "{'a':2}", '{"a":2'])('the broken document %s', (broken) => {
  test.each([
    { title: 'JSON Lines', lines: ['{"a":1}', broken, '{"a":3}'] },
    { title: 'a log', lines: ['INFO sent {"a":1}', `INFO sent ${broken}`, 'INFO sent {"a":3}'] },
    { title: 'a log line alone', lines: ['Started', `INFO sent ${broken}`] },
    { title: 'a code fence', lines: ['```json', broken, '```'] },
    { title: 'JSON Lines in a code fence', lines: ['```json', broken, '{"a":3}', '```'] },
    { title: 'a stream', lines: ['event: a', `data: ${broken}`, '', 'data: {"a":3}'] },
  ])('has a finding on its line in $title', ({ lines }) => {
    const text = lines.join('\r\n');
    const [finding] = readForFormat(text).findings;
    expect(text.slice(0, finding.place.span().start).split('\n')).toHaveLength(2);
  });
});

test('a trailing comma in JSON Lines is an error with no output, and only its line is fixed', async () => {
  const text = '{"a":1}\n{"a":2,}\n{"a":3}';
  expect(readForFormat(text)).toMatchObject({ roots: [], findings: [{ severity: 'error' }] });
  expect(await fixed(text)).toBe('{"a":1}\n{"a":2}\n{"a":3}');
  expect(await fixed(quoted(text))).toBe(quoted('{"a":1}\n{"a":2}\n{"a":3}'));
});
