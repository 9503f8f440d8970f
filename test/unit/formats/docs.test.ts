import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportOf } from '../support';
import { BREST } from './support';

const blocks = readFileSync('docs/formats.md', 'utf8').matchAll(/^```\w+\r?\n([^]*?)^```/gm);

test.each([...blocks].map(([, text]) => text))('the documented example is read: %s', async (text) => {
  expect(await reportOf(text)).toMatchObject({ calls: [{ tool: 'tide', arguments: BREST }], findings: [] });
});
