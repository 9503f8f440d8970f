import fc from 'fast-check';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { readLiteral } from '../../../src/core/read/literal';
import { parse, textAt } from '../support';

const r = String.raw;

describe('a whole literal', () => {
  test.each([
    [
      `{'a': True, 'b': None, 'c': (1, 2), 'd': (1,), 'e': (), 'f': (3)}`,
      { a: true, b: null, c: [1, 2], d: [1], e: [], f: 3 },
    ],
    [`{'tags': {'x', 'y'}, 'none': set(), 1: 'one'}`, { tags: ['x', 'y'], none: [], 1: 'one' }],
    [
      r`['caf\xe9', '\U0001f600', '\101', '\d', 'it\'s', "a\"b", 'a"b']`,
      ['café', '😀', 'A', r`\d`, "it's", 'a"b', 'a"b'],
    ],
    [r`[r'\n', b'caf\xc3\xa9', u'x', '''a` + `\n'b''']`, [r`\n`, 'café', 'x', "a\n'b"]],
    [`{'text': ('one '\n   "two's " 'three')}`, { text: "one two's three" }],
    [
      `Call(id='a', function=Function(name='f', extra=NOT_GIVEN), empty=Root())`,
      { id: 'a', function: { name: 'f' }, empty: {} },
    ],
    [`[<Reason.STOP: 'stop'>, <Type.OBJECT: 6>, types.Type.STRING]`, ['stop', 'OBJECT', 'STRING']],
    [
      `[AnyUrl('file:///a'), datetime.date(2026, 1, 2), datetime.datetime(2026, 1, 2, 3, 4, tzinfo=TzInfo(UTC))]`,
      ['file:///a', '2026-01-02', '2026-01-02T03:04:00Z'],
    ],
    [
      `[HumanMessage('hi'), AIMessage(args={'m': AIMessage(a=1)})]`,
      [
        { __class__: 'HumanMessage', content: 'hi' },
        { __class__: 'AIMessage', args: { m: { a: 1 } } },
      ],
    ],
    [
      "{ a: 'x' +\n 'y', b: `it's \"q\"`, c: undefined, d: 12n, e: Foo { f: 0x1f } }",
      { a: 'xy', b: `it's "q"`, d: 12, e: { f: 31 } },
    ],
    [`{ a: [Object: null prototype] { b: .5, c: +1_000 }, s: Set(1) { 'x' } }`, { a: { b: 0.5, c: 1000 }, s: ['x'] }],
    [`// top\n{"a": [1, 2,], /* why */ "b": "http://x", // end\n}`, { a: [1, 2], b: 'http://x' }],
    [`{"a"=>nil, :b=>:c, d: [1]}`, { a: null, b: 'c', d: [1] }],
    [`{“a”: “b”}`, { a: 'b' }],
    [`{"arguments": "{"city": "Oslo"}"}`, { arguments: '{"city": "Oslo"}' }],
  ])('%s', (text, value) => expect(readLiteral(text)?.node.value).toEqual(value));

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
  ])('is not %s', (text) => expect(readLiteral(text)).toBeUndefined());

  test.each([
    [`{'a': 1}`, 'Python'],
    [`{a: 'b'}`, 'JavaScript'],
    [`{"a": 1,}`, 'JSONC'],
    [`{"a"=>1}`, 'Ruby'],
  ])('%s is %s', (text, syntax) => expect(readLiteral(text)?.syntax).toBe(syntax));

  test('keeps layout, numbers and duplicate keys', () => {
    const { node } = readLiteral(`{'n': 12345678901234567890,\n 'n': 1.0,}`)!;
    expect(node.text).toBe(`{"n": 12345678901234567890,\n "n": 1.0}`);
    expect(node.document.duplicates).toHaveLength(1);
  });

  test('places point into the text as written', () => {
    const text = r`Call(ok=True, url=AnyUrl('a'), arguments='{"caf\xe9": ' '"it\'s"}', last=[1,],)`;
    const { node } = readLiteral(text)!;
    expect(textAt(text, node)).toBe(text);
    expect(node.children().map((child) => textAt(text, child))).toEqual([
      'True',
      `'a'`,
      r`'{"caf\xe9": ' '"it\'s"}'`,
      '[1,]',
    ]);
    expect(textAt(text, { span: () => node.get('arguments')!.content()!.span(9, 15) })).toBe(r`"it\'s"`);
  });

  test('places inside a long JSON string point at each of its values', () => {
    const items = Array.from({ length: 600 }, (_, i) => (i % 2 ? `item ${i}` : { n: i }));
    const text = `{'arguments': '${JSON.stringify(items)}', 'ok': True}`;
    const sent = parse(readLiteral(text)!.node.get('arguments')!.content());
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
