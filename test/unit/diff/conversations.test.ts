import { expect, test } from 'vitest';
import { toDiffReport } from '../../../src/core/diff/report';
import { describeDiff } from '../../../src/core/diff/summary';
import { answered, record, status } from '../summary/runs';
import { analyzer, paste } from '../support';

const [GOOD, BAD] = [status('open'), status('Open')];

function diffOf(a, b, conversations) {
  const [first, second] = [a, b].map((records, side) => ({ name: 'ab'[side], text: paste(...records.map(record)) }));
  return analyzer.diff(first, second, { ignored: [], unordered: [], conversations });
}

test.each([
  {
    name: 'by key, in any order and with any prompt',
    a: [
      { run: 1, sent: GOOD },
      { run: 2, sent: BAD },
      { run: 3, sent: GOOD },
    ],
    b: [
      { run: 2, sent: GOOD },
      { run: 3, sent: GOOD },
      { run: 1, sent: BAD, prompt: 'New.' },
    ],
    pairs: [
      { a: 0, b: 2, pairedBy: 'key', trend: 'newly-failing', failure: 'find /status: arguments/enum' },
      { a: 1, b: 0, pairedBy: 'key', trend: 'fixed', failure: 'find /status: arguments/enum' },
      { a: 2, b: 1, pairedBy: 'key', status: 'same' },
    ],
  },
  {
    name: 'by prompt, when the keys differ',
    a: [
      { session_id: 'p', prompt: 'One.', sent: GOOD },
      { session_id: 'q', prompt: 'Two.', sent: GOOD },
    ],
    b: [
      { session_id: 'r', prompt: 'Two.', sent: GOOD },
      { session_id: 's', prompt: 'One.', sent: BAD },
    ],
    pairs: [
      { labelA: 'p', labelB: 's', pairedBy: 'prompt', trend: 'newly-failing' },
      { labelA: 'q', labelB: 'r', pairedBy: 'prompt', status: 'same' },
    ],
  },
  {
    name: 'in order for equal prompts, and leaves the rest alone',
    a: [{ sent: GOOD }, { sent: GOOD }, { prompt: 'Old.', sent: BAD }],
    b: [{ sent: GOOD }, { sent: GOOD }, { prompt: 'New.', sent: GOOD }],
    pairs: [
      { b: 2, status: 'added' },
      { a: 2, status: 'removed', trend: undefined },
      { a: 0, b: 0, status: 'same' },
      { a: 1, b: 1, status: 'same' },
    ],
  },
  {
    name: 'and does not call a conversation fixed that lost its call',
    a: [{ sent: BAD }, { sent: BAD }],
    b: [{}, { sent: BAD }],
    pairs: [
      { a: 1, status: 'same', trend: undefined },
      { a: 0, status: 'changed', trend: undefined },
    ],
  },
])('pairs conversations $name', async ({ a, b, pairs }) => {
  expect(toDiffReport(await diffOf(a, b)).conversations).toMatchObject(pairs);
});

const A = [
  { run: 1, sent: GOOD },
  { run: 2, sent: GOOD },
];
const B = [
  { run: 2, sent: BAD },
  { run: 1, sent: GOOD },
];

test('reports the rates, and the calls of each pair by their index in the run', async () => {
  const diff = await diffOf(A, B);
  const { rates, calls } = toDiffReport(diff);
  expect(rates).toContainEqual({
    name: 'Failing conversations',
    before: { count: 0, of: 2 },
    after: { count: 1, of: 2 },
  });
  expect(rates).toContainEqual({ name: 'find · arguments/enum', before: { count: 0 }, after: { count: 1, of: 2 } });
  expect(calls).toMatchObject([
    { a: 1, b: 0, status: 'changed', conversation: 0 },
    { a: 0, b: 1, status: 'same', conversation: 1 },
  ]);
  expect(describeDiff(diff)).toBe('Conversations: 1 changed, 1 same · 1 newly fails');
});

test.each([
  { conversations: ['run 2'], summary: 'Calls: 1 changed · 1 newly fails' },
  {
    conversations: ['run 1'],
    summary: 'No differences, apart from what is not compared, such as ids, timestamps, usage and reasoning',
  },
  { conversations: ['1', 'run 2'], summary: 'Calls: 1 changed · 1 newly fails' },
])('compares only $conversations', async ({ conversations, summary }) => {
  expect(describeDiff(await diffOf(A, B, conversations))).toBe(summary);
});

test('a pair and its call agree that an error in a result with no flag is a new failure', async () => {
  const [a, b] = ['Booked.', 'Error: no seats'].map((result) => ({
    name: 'run',
    text: paste(answered(result), answered('Booked.')),
  }));
  const { conversations, calls } = toDiffReport(await analyzer.diff(a, b, { ignored: [], unordered: [] }));
  expect([conversations[0].trend, calls[0].trend]).toEqual(['newly-failing', 'newly-failing']);
});

test('names the conversations that exist', async () => {
  await expect(diffOf(A, B, ['run 9'])).rejects.toThrow('a has no conversation "run 9". It has "run 1" and "run 2".');
});
