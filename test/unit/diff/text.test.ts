import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffText, diffExcerpt } from '../../../src/core/diff/text';

const marked = (pieces) =>
  [...pieces].map(({ kind, text }) => ({ same: text, added: `{${text}}`, removed: `[${text}]` })[kind]).join('');

test.each([
  ['Keep it short. Be kind.', 'Keep it shorter. Be kind.', 'Keep it [short]{shorter}. Be kind.'],
  ['the quick brown fox', 'the slow red fox', 'the [quick brown]{slow red} fox'],
  ['one\ntwo\n', 'one\nnew\ntwo\n', 'one\n{new\n}two\n'],
  ['明日の東京の天気を教えて', '明日の京都の天気を教えて', '明日の[東京]{京都}の天気を教えて'],
  ['APIキーを再発行する', 'APIトークンを再発行する', 'API[キー]{トークン}を再発行する'],
  ['ok 👍🏻 now', 'ok 👍🏿 now', 'ok [👍🏻]{👍🏿} now'],
  ['', 'new', '{new}'],
])('%j to %j', (before, after, expected) => expect(marked(diffText(before, after))).toBe(expected));

test('the pieces add up to both texts', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'b', ' ', '.', '\n', '東', '京', '。', '😀', '\ud83d'),
    size: '+1',
  });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const without = (kind) =>
        [...diffText(before, after)].flatMap((piece) => (piece.kind === kind ? [] : piece.text)).join('');
      expect([without('added'), without('removed')]).toEqual([before, after]);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('an excerpt finds one word in a long text', () => {
  const filler = 'some words '.repeat(20_000);
  const pieces = diffExcerpt(`${filler}old ${filler}`, `${filler}new ${filler}`, 6, 100);
  expect(marked(pieces)).toBe('…words [old]{new} some …');
});

test('finds every edit in a long text with no sentences', () => {
  const words = Array.from({ length: 12_000 }, (_, i) => `w${i}`);
  const edited = words.map((word, i) => (i % 1000 === 500 ? `${word} new` : word));
  const pieces = [...diffText(words.join(' '), edited.join(' '))];
  expect(pieces.filter(({ kind }) => kind !== 'same').map(({ text }) => text.trim())).toEqual(Array(12).fill('new'));
  expect(pieces.map(({ text }) => text).join('')).toBe(edited.join(' '));
});
