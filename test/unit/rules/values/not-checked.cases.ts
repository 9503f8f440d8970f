import { object } from '../../support';
import { asking } from '../table';

const url = 'https://example.com/port.json';

export default [
  {
    title: 'a schema that refers to another document',
    input: asking({ port: 'Brest' }, { schema: object({ port: { $ref: url } }) }),
    findings: [
      { severity: 'warning', rule: 'definition/dangling-ref', underlined: `"${url}"` },
      { severity: 'note', rule: 'arguments/not-checked', underlined: `"${url}"`, words: ['tide were not checked'] },
    ],
  },
];
