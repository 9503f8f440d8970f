import { object } from '../../support';
import { asking } from '../table';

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

export default [
  {
    title: 'another case',
    input: searching({ page_size: 5 }),
    findings: [
      {
        severity: 'warning',
        rule: 'arguments/misspelt-key',
        underlined: '\\"page_size\\"',
        words: ['/page_size', '"pageSize"', 'probably ignore'],
      },
    ],
  },
  {
    title: 'a typo in an item',
    input: searching({ tags: [{ label: 'a' }, { lable: 'b' }] }),
    findings: [
      { severity: 'warning', rule: 'arguments/misspelt-key', underlined: '\\"lable\\"', words: ['/tags/1/lable'] },
    ],
  },
  {
    title: 'a singular',
    input: searching({ tag: [] }),
    findings: [{ severity: 'warning', rule: 'arguments/misspelt-key', underlined: '\\"tag\\"', words: ['"tags"'] }],
  },
  {
    title: 'a wrapper',
    input: searching({ params: { pageSize: 5 } }),
    findings: [
      { severity: 'warning', rule: 'arguments/wrapper', underlined: '\\"params\\"', words: ['/params', 'pageSize'] },
    ],
  },
  {
    title: 'a level too high',
    input: searching({ date: 'a', since: 'b' }),
    findings: [{ severity: 'warning', rule: 'arguments/missing-wrapper', underlined: '{', words: ['/range', 'since'] }],
  },
  {
    title: 'beside a failure',
    input: searching({ date: 1, PageSize: 5 }),
    findings: [
      { severity: 'error', rule: 'arguments/type', underlined: '1' },
      { severity: 'warning', rule: 'arguments/misspelt-key', underlined: '\\"PageSize\\"' },
    ],
  },
  { title: 'an unrelated key', input: searching({ reason: 'curious' }) },
  { title: 'a key beside the one that it resembles', input: searching({ pageSize: 5, page_size: 5 }) },
  { title: 'the other end of a pair', input: searching({ max_price: '9', line2: 'b' }) },
  { title: 'a short word that is another word', input: searching({ data: 'a' }) },
  { title: 'a key of a map', input: searching({ labels: { Title: 'a' } }) },
  {
    title: 'a key of the other branch',
    input: searching({ Name: 'a' }, { type: 'object', anyOf: [object({ name: string }), object({ Name: string })] }),
  },
  {
    title: 'a key that a pattern declares',
    input: searching({ Name: 'a' }, object({ name: string }, { patternProperties: { '^N': string } })),
  },
];
