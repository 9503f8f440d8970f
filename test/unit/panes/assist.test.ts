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
  { marked: '{|', offered: '"status" "note" "urgent" "steps" "again"', replaced: '' },
  { marked: '{"note": "a, {", |, "steps": [], "again": {"urgent": 1}}', offered: '"status" "urgent"', replaced: '' },
  { marked: '{"note": "", "steps": [], "again": 1, "ur|}', offered: '"status" "urgent"', replaced: '"ur' },
  { marked: '{"|"note": "", "steps": [], "again": 1}', offered: '"status" "urgent"', replaced: '"' },
  { marked: '{"status": |}', offered: '"open" "closed"', replaced: '' },
  { marked: '{"status": "Op|en"}', offered: '"open" "closed"', replaced: '"Open"' },
  { marked: '{"status": "|, "note": "x"}', offered: '"open" "closed"', replaced: '"' },
  { marked: '{"urgent": t|', offered: 'true false null', replaced: 't' },
  { marked: '{"steps": [{}, {"kind": |}]}', offered: '"mail" "call"', replaced: '' },
  { marked: '{"steps": [{|, "kind": "call"}]}', offered: '"phone"', replaced: '' },
  { marked: '{"structuredContent": {"status": |}}', offered: '"open" "closed"', replaced: '' },
  { marked: '{"again": |}', offered: '', replaced: '' },
  { marked: '{"constructor": {|}}', offered: '', replaced: '' },
])('completes $marked', ({ marked, offered, replaced }) => {
  const { suggestions, start, end } = at(complete, marked);
  expect(suggestions.map(({ text }) => text).join(' ')).toBe(offered);
  expect(marked.replace('|', '').slice(start, end)).toBe(replaced);
});

test('offers nothing right after a value', () => {
  expect(at(complete, '{"note": "a" |}')).toBeUndefined();
});

test.each([
  { marked: '{"sta|tus": "x"}', paragraphs: ['Its state', 'string, required, allows "open" or "closed"'] },
  { marked: '{"note": "x|y"}', paragraphs: ['Free text', 'string'] },
  { marked: '{"oth|er": 1}', paragraphs: undefined },
])('describes $marked', ({ marked, paragraphs }) => {
  expect(at(describe, marked)?.paragraphs).toEqual(paragraphs);
});
