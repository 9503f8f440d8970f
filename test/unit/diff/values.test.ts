import fc from 'fast-check';
import { applyPatch } from 'rfc6902';
import { describe, expect, test } from 'vitest';
import { diffValues } from '../../../src/core/diff';
import { readValue } from '../../../src/core/diff/read-value';
import { jsonPatch } from '../../../src/core/diff/patch';
import { toDiffReport } from '../../../src/core/diff/report';
import { patternFor } from '../../../src/core/diff/scope';
import { stringify } from '../../../src/core/json/exact';
import { parse } from '../support';

const node = (value) => readValue({ name: 'A', text: typeof value === 'string' ? value : JSON.stringify(value) });
const reportOf = (a, b, filters = {}) =>
  toDiffReport(diffValues(node(a), node(b), { ignored: [], unordered: [], ...filters }));
const shown = (value) => (value === undefined ? '∅' : stringify(value));
const changesOf = (a, b, filters) =>
  reportOf(a, b, filters).changes.map(({ pointer, before, after, from }) =>
    from === undefined ? `${pointer} ${shown(before)}>${shown(after)}` : `${pointer} from ${from}`,
  );
const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));

describe('two values', () => {
  test.each([
    { name: 'key order', a: '{"a":1,"b":[{"x":1,"y":2}]}', b: '{"b":[{"y":2,"x":1}],"a":1}', expected: [] },
    {
      name: 'the notation of a number',
      a: '[1.0,1e2,-0,12345678901234567890.0]',
      b: '[1,100,0,1234567890123456789e1]',
      expected: [],
    },
    {
      name: 'neighbouring ids',
      a: '{"id":1234567890123456789}',
      b: '{"id":1234567890123456788}',
      expected: ['/id 1234567890123456789>1234567890123456788'],
    },
    { name: 'a number too large for a double', a: '1e400', b: '1e401', expected: [' 1e400>1e401'] },
    { name: 'null and absent', a: '{"a":null}', b: '{"b":null}', expected: ['/a null>∅', '/b ∅>null'] },
    {
      name: 'types',
      a: '{"a":[],"b":"1","c":0}',
      b: '{"a":{},"b":1,"c":false}',
      expected: ['/a []>{}', '/b "1">1', '/c 0>false'],
    },
    {
      name: 'special keys',
      a: '{"__proto__":{"a":1},"_t":"a"}',
      b: '{"__proto__":{"a":2},"constructor":1}',
      expected: ['/__proto__/a 1>2', '/_t "a">∅', '/constructor ∅>1'],
    },
    { name: 'keys that need escaping', a: '{"a/b~":1,"":1}', b: '{"a/b~":2,"":2}', expected: ['/a~1b~0 1>2', '/ 1>2'] },
    {
      name: 'an insertion',
      a: [{ id: 1 }, { id: 2 }],
      b: [{ id: 0 }, { id: 1 }, { id: 2 }],
      expected: ['/0 ∅>{"id":0}'],
    },
    {
      name: 'an insertion before an edit',
      a: [{ id: 1, n: 5 }],
      b: [
        { id: 0, n: 7 },
        { id: 1, n: 6 },
      ],
      expected: ['/0 ∅>{"id":0,"n":7}', '/1/n 5>6'],
    },
    { name: 'a move', a: [1, 2, 3, 4], b: [2, 3, 4, 1], expected: ['/3 from 0'] },
    {
      name: 'a move with an edit',
      a: [{ id: 1, n: 5 }, 2, 3],
      b: [2, 3, { id: 1, n: 6 }],
      expected: ['/2 from 0', '/2/n 5>6'],
    },
    { name: 'edits among equal numbers', a: [0, 0, 0, 0, 0, 0], b: [0, 1, 0, 0, 1, 0], expected: ['/1 0>1', '/4 0>1'] },
    {
      name: 'a repeated number is edited, not moved',
      a: [3, 5, 9, 8, 5, 3],
      b: [5, 5, 9, 8, 7, 3],
      expected: ['/0 3>5', '/4 5>7'],
    },
    { name: 'JSON in a string', a: { s: '{"a":1,"b":2}' }, b: { s: '{"b":2,"a":3}' }, expected: ['/s/a 1>3'] },
    {
      name: 'equal JSON in a string, formatted differently',
      a: { s: '[1]' },
      b: { s: '[ 1 ]' },
      expected: ['/s "[1]">"[ 1 ]"'],
    },
  ])('$name', ({ a, b, expected }) => expect(changesOf(a, b)).toEqual(expected));

  test('accepts the maximum nesting', () => {
    const deep = (leaf) => '[{"a":'.repeat(249) + leaf + '}]'.repeat(249);
    expect(changesOf(deep(1), deep(2))).toEqual([`${'/0/a'.repeat(249)} 1>2`]);
  });

  test.each([
    { name: 'records', a: range(5000, (id) => ({ id, name: `item ${id}` })) },
    { name: 'equal items', a: range(5000, () => 'x') },
    { name: 'alternating values', a: range(5000, (i) => i % 2) },
  ])('finds edits near both ends of 5,000 $name', ({ a }) => {
    expect(changesOf(a, a.toSpliced(4990, 0, 'late').toSpliced(3, 0, 'early'))).toEqual([
      '/3 ∅>"early"',
      '/4991 ∅>"late"',
    ]);
  });

  test.each([
    { name: 'distinct items', a: range(6000) },
    { name: 'zeros and ones', a: fc.sample(fc.nat(1), { seed: 1, numRuns: 6000, unbiased: true }) },
  ])('finds more edits than the maximum of the exact search, among $name', ({ a }) => {
    const b = a.flatMap((item, i) => (i % 40 === 0 ? ['new', item] : [item]));
    expect(reportOf(a, b).changes.map(({ after }) => after)).toEqual(range(150, () => 'new'));
  });

  test('pairs records by similarity when all of them changed and shifted', () => {
    const records = (at) => range(500, (id) => ({ id, at: `${at}${id}`, n: at + id }));
    const changes = changesOf(records('x'), [{ id: -1 }, ...records('y')]);
    expect(changes.filter((change) => change.includes('/id'))).toEqual([]);
    expect(changes).toHaveLength(1001);
  });
});

describe('filters', () => {
  const a = { at: 1, rows: [{ id: 1, made_at: 1, tags: ['x', 'y'] }], 'a*': 1, ab: 1 };
  const b = { at: 2, rows: [{ id: 1, made_at: 2, tags: ['y', 'x'] }], 'a*': 2, ab: 2 };
  const all = ['/at', '/rows/0/made_at', '/rows/0/tags/0', '/a*', '/ab'];

  test.each([
    { filters: { ignored: ['/at'] }, hiddenPointers: ['/at'] },
    { filters: { ignored: ['/rows/*/made_at'] }, hiddenPointers: ['/rows/0/made_at'] },
    { filters: { ignored: ['/rows'] }, hiddenPointers: ['/rows/0/made_at', '/rows/0/tags/0'] },
    { filters: { ignored: ['/**/*at'] }, hiddenPointers: ['/at', '/rows/0/made_at'] },
    { filters: { ignored: ['made_at'] }, hiddenPointers: ['/rows/0/made_at'] },
    { filters: { ignored: [patternFor(['a*'])] }, hiddenPointers: ['/a*'] },
    { filters: { ignored: ['/made_at', '/a*t*t'] }, hiddenPointers: [] },
    { filters: { unordered: [patternFor(['rows', 0, 'tags'])] }, hiddenPointers: ['/rows/0/tags/0'] },
  ])('$filters hides $hiddenPointers, and counts it', ({ filters, hiddenPointers }) => {
    const { changes, hidden, patch } = reportOf(a, b, filters);
    expect(changes.map(({ pointer }) => pointer)).toEqual(all.filter((pointer) => !hiddenPointers.includes(pointer)));
    expect(hidden).toBe(hiddenPointers.length);
    expect(patch).toHaveLength(all.length);
  });

  test('an unordered array still counts its duplicates', () => {
    expect(changesOf([1, 1, 2], [2, 1], { unordered: [''] })).toEqual([expect.stringMatching(/ 1>∅$/)]);
  });
});

describe('JSON Patch', () => {
  const scalar = fc.oneof(fc.nat(3), fc.constantFrom(null, true, '', 'a', 'b c', '[1]', '[ 1]', '{"a":1}', 0.5));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.array(tie('value'), { maxLength: 8 }),
      fc.dictionary(fc.constantFrom('a', 'b', '_t', '0', '-', '', 'a/b', '~1'), tie('value'), { maxKeys: 4 }),
    ),
  }));
  const shuffled = fc
    .array(value, { maxLength: 30, size: 'max' })
    .chain((items) => fc.tuple(fc.shuffledSubarray(items), fc.shuffledSubarray(items)));
  const long = fc.array(fc.nat(40), { maxLength: 400, size: 'max' });

  test.each([
    { name: 'any two values', pairs: fc.tuple(value, value), numRuns: 1500 },
    { name: 'two shuffles of one array', pairs: shuffled, numRuns: 500 },
    { name: 'long arrays with many duplicates', pairs: fc.tuple(long, long), numRuns: 60 },
  ])(
    'turns A into B, by an independent library: $name',
    ({ pairs, numRuns }) => {
      fc.assert(
        fc.property(pairs, (pair) => {
          const [a, b] = pair.map((side) => JSON.stringify(side));
          // The library patches in place, so it needs a parent to replace a root in.
          const box = { root: JSON.parse(a) };
          const patch = JSON.parse(stringify(jsonPatch(parse(a), parse(b)))).map((operation) => ({
            ...operation,
            path: `/root${operation.path}`,
            from: `/root${operation.from}`,
          }));
          expect(applyPatch(box, patch).filter(Boolean)).toEqual([]);
          expect(box.root).toEqual(JSON.parse(b));
          expect(reportOf(a, b).changes.length === 0).toBe(patch.length === 0);
        }),
        { seed: 6902, numRuns },
      );
    },
    60_000,
  );

  test('keeps wide numbers and special keys, and replaces a complete string', () => {
    const patch = jsonPatch(parse('{"s":"[1]"}'), parse('{"s":"[2]","__proto__":[1234567890123456789]}'));
    expect(stringify(patch)).toBe(
      '[{"op":"replace","path":"/s","value":"[2]"},{"op":"add","path":"/__proto__","value":[1234567890123456789]}]',
    );
  });
});

describe('reading a value', () => {
  test.each(['\ufeff{"a":1}', '\r\n{"a":1}\r\n', 'Response body:\n{"a":1}', "{'a': 1}"])('accepts %j', (text) => {
    expect(readValue({ name: 'A', text }).node.value).toEqual({ a: 1 });
  });

  test.each(['', '[1, {"a":1}', '{"a":'])('rejects %j', (text) => {
    expect(() => readValue({ name: 'A', text })).toThrow(/^A is not JSON: .*line \d/);
  });

  test('reads JSONL as an array', () => {
    expect(changesOf('{"a":1}\n{"a":2}', '{"a":1}\n{"a":3}')).toEqual(['/1/a 2>3']);
  });

  test('warns when a side is not JSON', () => {
    expect(reportOf("{'a': None}", '{"a":null}').caveats).toEqual(['A is not JSON. It was read as Python.']);
  });

  test('warns about a duplicate key', () => {
    expect(reportOf('{"a":1,"a":2}', '{"a":2}').caveats).toEqual(['A has "/a" twice. Only the last counts.']);
  });
});
