import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffText, diffExcerpt } from '../../../src/core/diff/text';

const marked = (segments) =>
  [...segments].map(({ kind, text }) => ({ same: text, added: `{${text}}`, removed: `[${text}]` })[kind]).join('');

test.each([
  {
    before: 'Keep it short. Be kind.',
    after: 'Keep it shorter. Be kind.',
    expected: 'Keep it [short]{shorter}. Be kind.',
  },
  { before: 'the quick brown fox', after: 'the slow red fox', expected: 'the [quick brown]{slow red} fox' },
  { before: 'one\ntwo\n', after: 'one\nnew\ntwo\n', expected: 'one\n{new\n}two\n' },
  {
    before: '明日の東京の天気を教えて',
    after: '明日の京都の天気を教えて',
    expected: '明日の[東京]{京都}の天気を教えて',
  },
  { before: 'APIキーを再発行する', after: 'APIトークンを再発行する', expected: 'API[キー]{トークン}を再発行する' },
  { before: 'ok 👍🏻 now', after: 'ok 👍🏿 now', expected: 'ok [👍🏻]{👍🏿} now' },
  { before: '', after: 'new', expected: '{new}' },
])('$before to $after', ({ before, after, expected }) => expect(marked(diffText(before, after))).toBe(expected));

test('the segments contain both texts exactly', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'b', ' ', '.', '\n', '東', '京', '。', '😀', '\ud83d'),
    size: '+1',
  });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const without = (kind) =>
        [...diffText(before, after)].flatMap((segment) => (segment.kind === kind ? [] : segment.text)).join('');
      expect([without('added'), without('removed')]).toEqual([before, after]);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test('an excerpt finds one word in a long text', () => {
  const filler = 'some words '.repeat(20_000);
  const segments = diffExcerpt(`${filler}old ${filler}`, `${filler}new ${filler}`, 6, 100);
  expect(marked(segments)).toBe('…words [old]{new} some …');
});

test('finds every edit in a long text with no sentences', () => {
  const words = Array.from({ length: 12_000 }, (_, i) => `w${i}`);
  const edited = words.map((word, i) => (i % 1000 === 500 ? `${word} new` : word));
  const segments = [...diffText(words.join(' '), edited.join(' '))];
  expect(segments.filter(({ kind }) => kind !== 'same').map(({ text }) => text.trim())).toEqual(Array(12).fill('new'));
  expect(segments.map(({ text }) => text).join('')).toBe(edited.join(' '));
});
