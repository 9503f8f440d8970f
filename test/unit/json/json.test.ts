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

  test('calls every proper prefix of a container truncated', () => {
    const text = '{"a": [1.5e-3, -0, true, null, "x\\u00e9\\n"], "b": {}}';
    for (let end = 1; end < text.length; end++) expect(JsonNode.parse(text.slice(0, end)).kind).toBe('truncated');
  });

  test.each([
    ['{"a":1,}', 7, '"}" stands where a key in double quotes should be'],
    ['{"a":True}', 5, '"True" stands where a value should be'],
    ['{"a":"x\ny"}', 7, 'a string holds a raw line break, which must be written as \\n'],
    ['{"a":"\\d"}', 6, '\\d is not a JSON escape'],
    ['{}{}', 2, '"{" stands where the end of the text should be'],
    ['['.repeat(501), 500, 'it is nested more than 500 levels deep'],
  ])('places and explains the fault in %j', (text, offset, clause) => {
    const fault = JsonNode.parse(text);
    expect([fault.offset, describeSyntaxError(text, fault)]).toEqual([offset, clause]);
  });
});

describe('exact values', () => {
  test.each([
    ['1.0', '1', true],
    ['[1e2]', '[100]', true],
    ['{"a":1,"b":2}', '{"b":2,"a":1}', true],
    ['[1234567890123456789]', '[1234567890123456788]', false],
    ['1234567890123456789', '12345678901234567890e-1', true],
    ['[1e400]', '[2e400]', false],
    ['{"a":null}', '{}', false],
    ['{"constructor":1}', '{"toString":1}', false],
    ['{"a":{"n":1234567890123456789},"a":{"n":1}}', '{"a":{"n":1}}', true],
  ])('%s against %s', (a, b, same) => {
    const [left, right] = [parse(a).exact, parse(b).exact];
    expect(equal(left, right)).toBe(same);
    expect(stringify(left, true) === stringify(right, true)).toBe(same);
  });

  test('a copy keeps wide numbers and __proto__', () => {
    const text = '{"__proto__":{"id":9007199254740993},"list":[0.10000000000000000001]}';
    expect(stringify(copy(parse(text).exact))).toBe(text);
  });

  test('duplicate keys are found, however they are spelt', () => {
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
    const whole = sourcePassage(text);
    const joined = parse(join([slice(whole, 4, 9), slice(whole, 11, 11), slice(whole, 16, 19), slice(whole, 28)]));
    expect([textAt(text, joined.get('a')), textAt(text, joined.get('b'))]).toEqual(['17', '2']);
  });
});

describe('formatting', () => {
  test('lays out as JSON.stringify does', () => {
    fc.assert(
      fc.property(fc.json(), (json) => {
        expect(formatJson(json)).toBe(JSON.stringify(JSON.parse(json), null, 2));
        expect(formatJson(formatJson(json), '')).toBe(json);
      }),
      seeded,
    );
  });

  test.each([
    ['{"2":1.0, "1":12345678901234567890, "1":1E+2}', '{"2":1.0,"1":12345678901234567890,"1":1E+2}'],
    ['"\\u7d4c\\u8cbb \\ud83d\\ude00"', '"経費 😀"'],
    ['"\\\\u7d4c \\u0022 \\u200b \\ud83d"', '"\\\\u7d4c \\u0022 \\u200b \\ud83d"'],
  ])('%s', (text, formatted) => expect(formatJson(text, '')).toBe(formatted));
});
