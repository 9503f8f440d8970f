import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonDocument } from '../../../src/core/json/document';
import { stringify } from '../../../src/core/json/exact';
import { JsonNode } from '../../../src/core/json/node';
import { sourcePassage } from '../../../src/core/json/passage';
import { readToolList } from '../../../src/core/json/repeated-tools';

const read = (text, readTools) => JsonDocument.at(sourcePassage(text), 0, readTools);
const tool = (name, rest = '') => `{"name":"${name}","description":"${'Finds the tide. '.repeat(10)}"${rest}}`;

/** All that a reader can learn from a document: its exact value, its duplicate keys and the text of each part. */
function describeDocument(document) {
  if (!(document instanceof JsonDocument)) return document;
  const texts = (node) => [node.text, ...node.children().map(texts)];
  const root = JsonNode.root(document);
  return { value: stringify(root.exact), duplicates: document.duplicates, texts: texts(root) };
}

test('documents share the value of a definition that they repeat', () => {
  const [a, b] = [`{"tools":[${tool('tide')}]}`, `{"body":{"tools": [ ${tool('wind')}, ${tool('tide')} ]}}`].map(
    (text) => read(text, readToolList).box[0],
  );
  expect(b.body.tools[1]).toBe(a.tools[0]);
});

test('one document never has the same value in two places', () => {
  const { tools } = read(`{"tools":[${tool('tide')},${tool('tide')},${tool('tide')}]}`, readToolList).box[0];
  expect(new Set(tools).size).toBe(3);
});

test('sharing never changes what a document says', () => {
  const item = fc.constantFrom(
    tool('tide'),
    tool('tide', ',"strict":true'),
    tool('tide', ',"max":12345678901234567890'),
    tool('tide', ',"name":"wind"'),
    tool('tide', ',"bad":"\\x"'),
    tool('tide', `,"tools":[${tool('wind')}]`),
    '{}',
    '7',
    '{"open":',
  );
  const list = fc.array(item, { maxLength: 3 }).map((items) => `"tools": [${items.join(' ,\n')}]`);
  const other = fc.constantFrom('"tools":1e999', '"tools":null', '"id":9007199254740993', '"a":1', '"tool\\u0073":[]');
  const member = fc.oneof(
    list,
    other,
    list.map((tools) => `"request":[{${tools}}]`),
  );
  const property = fc.property(fc.array(member, { maxLength: 3 }), (members) => {
    const text = `{${members.join()}}`;
    expect(describeDocument(read(text, readToolList))).toEqual(describeDocument(read(text)));
  });
  fc.assert(property, { seed: 19, numRuns: 2000 });
});

test.each([
  [250, 248, false],
  [250, 249, true],
])('the nesting limit counts the levels around a list of tools (%i) and in it (%i)', (outer, inner, isTooDeep) => {
  const nested = (depth, value) => `${'{"a":'.repeat(depth)}${value}${'}'.repeat(depth)}`;
  const text = nested(outer, `{"tools":[${nested(inner, '1')}]}`);
  expect([read(text, readToolList).kind === 'too-deep', read(text).kind === 'too-deep']).toEqual([
    isTooDeep,
    isTooDeep,
  ]);
});
