import { expect, test } from 'vitest';
import { joinTexts, splitTexts } from '../../../src/worker/text-pieces';

test('arguments arrive as they were sent, with each long text in pieces', () => {
  const long = 'tide 潮'.repeat(2_500_000);
  const file = new Blob(['session']);
  const args = [{ sources: [{ name: 'a', added: long }] }, '\x007', 'short', 3, file, `${long}!`];
  const { outline, pieces } = splitTexts(args);
  expect(JSON.stringify(outline).length).toBeLessThan(200);
  expect(Math.max(...pieces.map(({ length }) => length))).toBe(1_000_000);
  const joined = joinTexts(outline, pieces);
  expect([joined[0].sources[0].added === long, joined[5] === `${long}!`]).toEqual([true, true]);
  expect(joined.slice(1, 4)).toEqual(['\x007', 'short', 3]);
  expect(joined[4]).toBe(file);
  expect(pieces).toEqual([]);
});
