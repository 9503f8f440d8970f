import { expect, test } from 'vitest';
import { complete, describe } from '../../../src/core/panes/assist';
import { object, parse } from '../support';

const schema = object(
  {
    note: { type: 'string', description: 'Free text' },
    status: { $ref: '#/$defs/status' },
    urgent: { type: ['boolean', 'null'] },
    steps: {
      type: 'array',
      items: {
        oneOf: [
          object({ kind: { const: 'mail' }, to: { type: 'string' } }),
          object({ kind: { const: 'call' }, phone: { type: 'string' } }),
        ],
      },
    },
    again: { $ref: '#/properties/again' },
  },
  { required: ['status'], $defs: { status: { type: 'string', enum: ['open', 'closed'], description: 'Its state' } } },
);
const schemas = [{ node: parse(JSON.stringify(schema)), field: 'parameters' }];
const at = (ask, marked) => ask(schemas, marked.replace('|', ''), marked.indexOf('|'));

test.each([
  ['{|', '"status" "note" "urgent" "steps" "again"', ''],
  ['{"note": "a, {", |, "steps": [], "again": {"urgent": 1}}', '"status" "urgent"', ''],
  ['{"note": "", "steps": [], "again": 1, "ur|}', '"status" "urgent"', '"ur'],
  ['{"|"note": "", "steps": [], "again": 1}', '"status" "urgent"', '"'],
  ['{"status": |}', '"open" "closed"', ''],
  ['{"status": "Op|en"}', '"open" "closed"', '"Open"'],
  ['{"status": "|, "note": "x"}', '"open" "closed"', '"'],
  ['{"urgent": t|', 'true false null', 't'],
  ['{"steps": [{}, {"kind": |}]}', '"mail" "call"', ''],
  ['{"steps": [{|, "kind": "call"}]}', '"phone"', ''],
  ['{"structuredContent": {"status": |}}', '"open" "closed"', ''],
  ['{"again": |}', '', ''],
  ['{"constructor": {|}}', '', ''],
])('completes %s', (marked, offered, replaced) => {
  const { suggestions, start, end } = at(complete, marked);
  expect(suggestions.map(({ text }) => text).join(' ')).toBe(offered);
  expect(marked.replace('|', '').slice(start, end)).toBe(replaced);
});

test('offers nothing right after a value', () => {
  expect(at(complete, '{"note": "a" |}')).toBeUndefined();
});

test.each([
  ['{"sta|tus": "x"}', ['Its state', 'string, required, allows "open" or "closed"']],
  ['{"note": "x|y"}', ['Free text', 'string']],
  ['{"oth|er": 1}', undefined],
])('describes %s', (marked, paragraphs) => {
  expect(at(describe, marked)?.paragraphs).toEqual(paragraphs);
});
