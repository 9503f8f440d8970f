import fc from 'fast-check';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { readLiteral } from '../../../src/core/read/literal';
import { parse, textAt } from '../support';

const r = String.raw;

describe('a complete literal', () => {
  test.each([
    {
      text: `{'a': True, 'b': None, 'c': (1, 2), 'd': (1,), 'e': (), 'f': (3)}`,
      value: { a: true, b: null, c: [1, 2], d: [1], e: [], f: 3 },
    },
    { text: `{'tags': {'x', 'y'}, 'none': set(), 1: 'one'}`, value: { tags: ['x', 'y'], none: [], 1: 'one' } },
    {
      text: r`['caf\xe9', '\U0001f600', '\101', '\d', 'it\'s', "a\"b", 'a"b']`,
      value: ['café', '😀', 'A', r`\d`, "it's", 'a"b', 'a"b'],
    },
    { text: r`[r'\n', b'caf\xc3\xa9', u'x', '''a` + `\n'b''']`, value: [r`\n`, 'café', 'x', "a\n'b"] },
    { text: `{'text': ('one '\n   "two's " 'three')}`, value: { text: "one two's three" } },
    {
      text: `Call(id='a', function=Function(name='f', extra=NOT_GIVEN), empty=Root())`,
      value: { id: 'a', function: { name: 'f' }, empty: {} },
    },
    { text: `[<Reason.STOP: 'stop'>, <Type.OBJECT: 6>, types.Type.STRING]`, value: ['stop', 'OBJECT', 'STRING'] },
    {
      text: `[AnyUrl('file:///a'), datetime.date(2026, 1, 2), datetime.datetime(2026, 1, 2, 3, 4, tzinfo=TzInfo(UTC))]`,
      value: ['file:///a', '2026-01-02', '2026-01-02T03:04:00Z'],
    },
    {
      text: `[HumanMessage('hi'), AIMessage(args={'m': AIMessage(a=1)})]`,
      value: [
        { __class__: 'HumanMessage', content: 'hi' },
        { __class__: 'AIMessage', args: { m: { a: 1 } } },
      ],
    },
    {
      text: "{ a: 'x' +\n 'y', b: `it's \"q\"`, c: undefined, d: 12n, e: Foo { f: 0x1f } }",
      value: { a: 'xy', b: `it's "q"`, d: 12, e: { f: 31 } },
    },
    {
      text: `{ a: [Object: null prototype] { b: .5, c: +1_000 }, s: Set(1) { 'x' } }`,
      value: { a: { b: 0.5, c: 1000 }, s: ['x'] },
    },
    { text: `// top\n{"a": [1, 2,], /* why */ "b": "http://x", // end\n}`, value: { a: [1, 2], b: 'http://x' } },
    { text: `{"a"=>nil, :b=>:c, d: [1]}`, value: { a: null, b: 'c', d: [1] } },
    { text: `{“a”: “b”}`, value: { a: 'b' } },
    { text: `{"arguments": "{"city": "Oslo"}"}`, value: { arguments: '{"city": "Oslo"}' } },
  ])('$text', ({ text, value }) => expect(readLiteral(text)?.node.value).toEqual(value));

  test.each([
    `{'a': 1`,
    `{'a': x}`,
    `{'a': [1, ...]}`,
    `{"a": 1 "b": 2}`,
    `["a" "b"]`,
    `{'a': 1} {}`,
    `{'a': f(1)}`,
    `{'a': 1 + 2}`,
    'word',
    '',
  ])('rejects %s', (text) => expect(readLiteral(text)).toBeUndefined());

  test.each([
    { text: `{'a': 1}`, syntax: 'Python' },
    { text: `{a: 'b'}`, syntax: 'JavaScript' },
    { text: `{"a": 1,}`, syntax: 'JSONC' },
    { text: `{"a"=>1}`, syntax: 'Ruby' },
  ])('$text is $syntax', ({ text, syntax }) => expect(readLiteral(text)?.syntax).toBe(syntax));

  test('keeps layout, numbers and duplicate keys', () => {
    const { node } = readLiteral(`{'n': 12345678901234567890,\n 'n': 1.0,}`);
    expect(node.text).toBe(`{"n": 12345678901234567890,\n "n": 1.0}`);
    expect(node.document.duplicates).toHaveLength(1);
  });

  test('places point into the text as written', () => {
    const text = r`Call(ok=True, url=AnyUrl('a'), arguments='{"caf\xe9": ' '"it\'s"}', last=[1,],)`;
    const { node } = readLiteral(text);
    expect(textAt(text, node)).toBe(text);
    expect(node.children().map((child) => textAt(text, child))).toEqual([
      'True',
      `'a'`,
      r`'{"caf\xe9": ' '"it\'s"}'`,
      '[1,]',
    ]);
    expect(textAt(text, { span: () => node.get('arguments').content().span(9, 15) })).toBe(r`"it\'s"`);
  });

  test('places inside a long JSON string point at each of its values', () => {
    const items = Array.from({ length: 600 }, (_, i) => (i % 2 ? `item ${i}` : { n: i }));
    const text = `{'arguments': '${JSON.stringify(items)}', 'ok': True}`;
    const sent = parse(readLiteral(text).node.get('arguments').content());
    expect(sent.items().map((item) => JSON.parse(textAt(text, item)))).toEqual(items);
  });

  test('reads back whatever Node prints', () => {
    const options = { depth: null, maxArrayLength: null, maxStringLength: null };
    const check = (value) => {
      const plain = JSON.parse(JSON.stringify(value).replaceAll('__proto__', 'proto'));
      expect(readLiteral(inspect(plain, options))?.node.value).toEqual(plain);
    };
    fc.assert(fc.property(fc.jsonValue({ stringUnit: 'binary-ascii' }), check), { seed: 5, numRuns: 500 });
  });
});
