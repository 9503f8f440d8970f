import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportOf } from '../support';

const examples = [...readFileSync('docs/inputs.md', 'utf8').matchAll(/^```\w+\r?\n([^]*?)^```/gm)].map(
  ([, text]) => text,
);

test.each(examples)('the documented example is read: %s', async (text) => {
  const { calls, findings } = await reportOf(text);
  expect(calls).toMatchObject([{ tool: 'book', arguments: { seats: 2 } }]);
  expect(findings.filter(({ rule }) => rule.startsWith('source/'))).toEqual([]);
});
