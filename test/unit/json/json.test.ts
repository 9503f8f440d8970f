import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeSyntaxError } from '../../../src/core/json/describe-error';
import { copy, equal, stringify } from '../../../src/core/json/exact';
import { formatJson } from '../../../src/core/json/format';
import { JsonNode } from '../../../src/core/json/node';
import { join, slice, sourcePassage } from '../../../src/core/json/passage';
import { isSyntaxError } from '../../../src/core/json/scan';
import { parse, textAt } from '../support';

const seeded = { seed: 7, numRuns: 400 };
const everyNode = (node) => [node, ...node.children().flatMap(everyNode)];

function parses(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

describe('scanning', () => {
  test('agrees with JSON.parse on damaged text', () => {
    const damage = fc.constantFrom('', ...'{}[],:"\\ \n0-.eu1t'.split(''));
    fc.assert(
      fc.property(fc.json(), fc.nat(), damage, (json, seed, character) => {
        const at = seed % json.length;
        const text = json.slice(0, at) + character + json.slice(at + 1);
        expect(!isSyntaxError(JsonNode.parse(text))).toBe(parses(text));
      }),
      { ...seeded, numRuns: 3000 },
    );
  });

  test('reports every proper prefix of a container as truncated', () => {
    const text = '{"a": [1.5e-3, -0, true, null, "x\\u00e9\\n"], "b": {}}';
    for (let end = 1; end < text.length; end++) expect(JsonNode.parse(text.slice(0, end)).kind).toBe('truncated');
  });

  test.each([
    { text: '{"a":1,}', offset: 7, clause: 'expected a key in double quotes but found "}"' },
    { text: '{"a":True}', offset: 5, clause: 'expected a value but found "True"' },
    { text: '{"a":"x\ny"}', offset: 7, clause: 'a string contains a raw line break, which must be written as \\n' },
    { text: '{"a":"\\d"}', offset: 6, clause: '\\d is not a JSON escape' },
    { text: '{}{}', offset: 2, clause: 'expected the end of the text but found "{"' },
    { text: '['.repeat(501), offset: 500, clause: 'it is nested more than 500 levels deep' },
  ])('locates and explains the error in $text', ({ text, offset, clause }) => {
    const error = JsonNode.parse(text);
    expect([error.offset, describeSyntaxError(text, error)]).toEqual([offset, clause]);
  });
});

describe('exact values', () => {
  test.each([
    { a: '1.0', b: '1', same: true },
    { a: '[1e2]', b: '[100]', same: true },
    { a: '{"a":1,"b":2}', b: '{"b":2,"a":1}', same: true },
    { a: '[1234567890123456789]', b: '[1234567890123456788]', same: false },
    { a: '1234567890123456789', b: '12345678901234567890e-1', same: true },
    { a: '[1e400]', b: '[2e400]', same: false },
    { a: '{"a":null}', b: '{}', same: false },
    { a: '{"constructor":1}', b: '{"toString":1}', same: false },
    { a: '{"a":{"n":1234567890123456789},"a":{"n":1}}', b: '{"a":{"n":1}}', same: true },
  ])('compares $a with $b', ({ a, b, same }) => {
    const [left, right] = [parse(a).exact, parse(b).exact];
    expect(equal(left, right)).toBe(same);
    expect(stringify(left, true) === stringify(right, true)).toBe(same);
  });

  test('a copy keeps wide numbers and __proto__', () => {
    const text = '{"__proto__":{"id":9007199254740993},"list":[0.10000000000000000001]}';
    expect(stringify(copy(parse(text).exact))).toBe(text);
  });

  test('duplicate keys are found, even if one is escaped', () => {
    expect(parse('[{"a":1,"\\u0061":2}]').document.duplicates).toEqual([
      { key: 'a', pointer: '/0/a', start: 8, end: 16 },
    ]);
  });
});

describe('places', () => {
  test('every node is found in the text, also through two layers of escaping', () => {
    fc.assert(
      fc.property(fc.json({ stringUnit: 'binary' }), (json) => {
        const text = JSON.stringify({ body: JSON.stringify({ arguments: json }, null, 1) });
        const inner = parse(parse(parse(text).get('body').content()).get('arguments').content());
        for (const node of everyNode(inner)) {
          expect(JSON.parse(`"${JSON.parse(`"${textAt(text, node)}"`)}"`)).toBe(node.text);
          expect(JSON.parse(node.text)).toEqual(node.value);
        }
      }),
      seeded,
    );
  });

  test.each([0, 2])('items of a long array are found by its commas, with an indent of %i', (indent) => {
    const items = Array.from({ length: 2000 }, (_, i) => [i, `a,"${i}]`, { deep: [i, []] }, null][i % 4]);
    const text = ` ${JSON.stringify({ before: [1], items, after: 'end' }, null, indent)}`;
    const root = parse(text);
    expect(root.items('items').map((item) => JSON.parse(textAt(text, item)))).toEqual(items);
    expect(textAt(text, root.get('after'))).toBe('"end"');
  });

  test('a value in joined fragments points into them', () => {
    const text = 'one {"a": | two 17, | three "b":2}';
    const source = sourcePassage(text);
    const joined = parse(join([slice(source, 4, 9), slice(source, 11, 11), slice(source, 16, 19), slice(source, 28)]));
    expect([textAt(text, joined.get('a')), textAt(text, joined.get('b'))]).toEqual(['17', '2']);
  });
});

describe('formatting', () => {
  test('formats as JSON.stringify does', () => {
    fc.assert(
      fc.property(fc.json(), (json) => {
        expect(formatJson(json)).toBe(JSON.stringify(JSON.parse(json), null, 2));
        expect(formatJson(formatJson(json), '')).toBe(json);
      }),
      seeded,
    );
  });

  test.each([
    { text: '{"2":1.0, "1":12345678901234567890, "1":1E+2}', formatted: '{"2":1.0,"1":12345678901234567890,"1":1E+2}' },
    { text: '"\\u7d4c\\u8cbb \\ud83d\\ude00"', formatted: '"経費 😀"' },
    { text: '"\\\\u7d4c \\u0022 \\u200b \\ud83d"', formatted: '"\\\\u7d4c \\u0022 \\u200b \\ud83d"' },
  ])('$text', ({ text, formatted }) => expect(formatJson(text, '')).toBe(formatted));
});
