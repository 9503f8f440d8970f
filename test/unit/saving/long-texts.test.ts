import { expect, test } from 'vitest';
import { LongTexts } from '../../../src/ui/saving/long-texts';

const LOG = '0123456789'.repeat(250_000);

test.each([
  { title: 'a log that has grown', next: `${LOG}more`, kept: 2 },
  { title: 'a log whose start has changed', next: `x${LOG}`, kept: 0 },
])('$title keeps the keys of $kept stored pieces', ({ next, kept }) => {
  const longTexts = new LongTexts();
  const before = longTexts.pack({ text: LOG });
  const after = longTexts.pack({ text: next });
  expect([...after.pieces.keys()].filter((key) => before.pieces.has(key))).toHaveLength(kept);
  // Storage does not write a piece again under a key that it has.
  const stored = new Map([...after.pieces, ...before.pieces]);
  expect(new LongTexts().unpack({ outline: after.outline, pieces: stored }).text === next).toBe(true);
});
