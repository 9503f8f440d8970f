import { expect, test } from 'vitest';
import { analysisOf, object } from '../support';
import { asking, table } from './table';

const string = { type: 'string' };
const SEARCH = object({
  pageSize: { type: 'integer' },
  tags: { type: 'array', items: object({ label: string }) },
  range: object({ since: string }),
  min_price: string,
  line1: string,
  date: string,
  labels: object({ title: string }, { additionalProperties: string }),
});
const searching = (sent, schema = SEARCH) => asking(sent, { schema });

// prettier-ignore
table([
  ['another case', searching({ page_size: 5 }), ['warning', 'arguments/misspelt-key', '/page_size', '"pageSize"', 'probably ignore']],
  ['a slip in an item', searching({ tags: [{ label: 'a' }, { lable: 'b' }] }), ['warning', 'arguments/misspelt-key', '/tags/1/lable']],
  ['a singular', searching({ tag: [] }), ['warning', 'arguments/misspelt-key', '"tags"']],
  ['a wrapper', searching({ params: { pageSize: 5 } }), ['warning', 'arguments/wrapper', '/params', 'pageSize']],
  ['a level too high', searching({ date: 'a', since: 'b' }), ['warning', 'arguments/missing-wrapper', '/range', 'since']],
  ['beside a failure', searching({ date: 1, PageSize: 5 }), ['error', 'arguments/type'], ['warning', 'arguments/misspelt-key']],
  ['an unrelated key', searching({ reason: 'curious' })],
  ['a key beside the one that it resembles', searching({ pageSize: 5, page_size: 5 })],
  ['the other end of a pair', searching({ max_price: '9', line2: 'b' })],
  ['a short word that is another word', searching({ data: 'a' })],
  ['a key of a map', searching({ labels: { Title: 'a' } })],
  ['a key of the other branch', searching({ Name: 'a' }, { type: 'object', anyOf: [object({ name: string }), object({ Name: string })] })],
  ['a key that a pattern declares', searching({ Name: 'a' }, object({ name: string }, { patternProperties: { '^N': string } }))],
]);

test('the fix renames an ignored key', async () => {
  const { findings } = await analysisOf(...searching('{"page_size": 5}'));
  expect((await findings[0].fix()).after).toBe('{"pageSize": 5}');
});
