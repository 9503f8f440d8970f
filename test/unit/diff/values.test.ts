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
    ['key order', '{"a":1,"b":[{"x":1,"y":2}]}', '{"b":[{"y":2,"x":1}],"a":1}', []],
    ['the spelling of a number', '[1.0,1e2,-0,12345678901234567890.0]', '[1,100,0,1234567890123456789e1]', []],
    [
      'neighbouring ids',
      '{"id":1234567890123456789}',
      '{"id":1234567890123456788}',
      ['/id 1234567890123456789>1234567890123456788'],
    ],
    ['a lone wide number', '1e400', '1e401', [' 1e400>1e401']],
    ['null and absent', '{"a":null}', '{"b":null}', ['/a null>∅', '/b ∅>null']],
    ['types', '{"a":[],"b":"1","c":0}', '{"a":{},"b":1,"c":false}', ['/a []>{}', '/b "1">1', '/c 0>false']],
    [
      'special keys',
      '{"__proto__":{"a":1},"_t":"a"}',
      '{"__proto__":{"a":2},"constructor":1}',
      ['/__proto__/a 1>2', '/_t "a">∅', '/constructor ∅>1'],
    ],
    ['keys that need escaping', '{"a/b~":1,"":1}', '{"a/b~":2,"":2}', ['/a~1b~0 1>2', '/ 1>2']],
    ['an insertion', [{ id: 1 }, { id: 2 }], [{ id: 0 }, { id: 1 }, { id: 2 }], ['/0 ∅>{"id":0}']],
    [
      'an insertion before an edit',
      [{ id: 1, n: 5 }],
      [
        { id: 0, n: 7 },
        { id: 1, n: 6 },
      ],
      ['/0 ∅>{"id":0,"n":7}', '/1/n 5>6'],
    ],
    ['a move', [1, 2, 3, 4], [2, 3, 4, 1], ['/3 from 0']],
    ['a move with an edit', [{ id: 1, n: 5 }, 2, 3], [2, 3, { id: 1, n: 6 }], ['/2 from 0', '/2/n 5>6']],
    ['edits among equal numbers', [0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 1, 0], ['/1 0>1', '/4 0>1']],
    ['a common number is not followed', [3, 5, 9, 8, 5, 3], [5, 5, 9, 8, 7, 3], ['/0 3>5', '/4 5>7']],
    ['JSON in a string', { s: '{"a":1,"b":2}' }, { s: '{"b":2,"a":3}' }, ['/s/a 1>3']],
    ['a string that is spelled otherwise', { s: '[1]' }, { s: '[ 1 ]' }, ['/s "[1]">"[ 1 ]"']],
  ])('%s', (_, a, b, expected) => expect(changesOf(a, b)).toEqual(expected));

  test('takes the deepest nesting', () => {
    const deep = (leaf) => '[{"a":'.repeat(249) + leaf + '}]'.repeat(249);
    expect(changesOf(deep(1), deep(2))).toEqual([`${'/0/a'.repeat(249)} 1>2`]);
  });

  test.each([
    ['records', range(5000, (id) => ({ id, name: `item ${id}` }))],
    ['equal items', range(5000, () => 'x')],
    ['two values in turn', range(5000, (i) => i % 2)],
  ])('finds edits near both ends of 5,000 %s', (_, a) => {
    expect(changesOf(a, a.toSpliced(4990, 0, 'late').toSpliced(3, 0, 'early'))).toEqual([
      '/3 ∅>"early"',
      '/4991 ∅>"late"',
    ]);
  });

  test.each([
    ['distinct items', range(6000)],
    ['noughts and ones', fc.sample(fc.nat(1), { seed: 1, numRuns: 6000, unbiased: true })],
  ])('finds more edits than the exact search is given, among %s', (_, a) => {
    const b = a.flatMap((item, i) => (i % 40 === 0 ? ['new', item] : [item]));
    expect(reportOf(a, b).changes.map(({ after }) => after)).toEqual(range(150, () => 'new'));
  });

  test('follows records by what they share when all of them changed and shifted', () => {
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
    [{ ignored: ['/at'] }, ['/at']],
    [{ ignored: ['/rows/*/made_at'] }, ['/rows/0/made_at']],
    [{ ignored: ['/rows'] }, ['/rows/0/made_at', '/rows/0/tags/0']],
    [{ ignored: ['/**/*at'] }, ['/at', '/rows/0/made_at']],
    [{ ignored: ['made_at'] }, ['/rows/0/made_at']],
    [{ ignored: [patternFor(['a*'])] }, ['/a*']],
    [{ ignored: ['/made_at', '/a*t*t'] }, []],
    [{ unordered: [patternFor(['rows', 0, 'tags'])] }, ['/rows/0/tags/0']],
  ])('%j hides %j, and counts it', (filters, gone) => {
    const { changes, hidden, patch } = reportOf(a, b, filters);
    expect(changes.map(({ pointer }) => pointer)).toEqual(all.filter((pointer) => !gone.includes(pointer)));
    expect(hidden).toBe(gone.length);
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
    ['any two values', fc.tuple(value, value), 1500],
    ['two shuffles of one array', shuffled, 500],
    ['long arrays with many duplicates', fc.tuple(long, long), 60],
  ])(
    'turns A into B, by an independent library: %s',
    (_, pairs, numRuns) => {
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

  test('keeps wide numbers and special keys, and replaces a string whole', () => {
    const patch = jsonPatch(parse('{"s":"[1]"}'), parse('{"s":"[2]","__proto__":[1234567890123456789]}'));
    expect(stringify(patch)).toBe(
      '[{"op":"replace","path":"/s","value":"[2]"},{"op":"add","path":"/__proto__","value":[1234567890123456789]}]',
    );
  });
});

describe('reading a value', () => {
  test.each(['\ufeff{"a":1}', '\r\n{"a":1}\r\n', 'Response body:\n{"a":1}', "{'a': 1}"])('takes %j', (text) => {
    expect(readValue({ name: 'A', text }).node.value).toEqual({ a: 1 });
  });

  test.each(['', '[1, {"a":1}', '{"a":'])('refuses %j', (text) => {
    expect(() => readValue({ name: 'A', text })).toThrow(/^A is not JSON: .*line \d/);
  });

  test('takes JSONL as an array', () => {
    expect(changesOf('{"a":1}\n{"a":2}', '{"a":1}\n{"a":3}')).toEqual(['/1/a 2>3']);
  });

  test('says when a side is no JSON', () => {
    expect(reportOf("{'a': None}", '{"a":null}').caveats).toEqual(['A is not JSON. It was read as Python.']);
  });

  test('says when a key is there twice', () => {
    expect(reportOf('{"a":1,"a":2}', '{"a":2}').caveats).toEqual(['A has "/a" twice. Only the last counts.']);
  });
});
