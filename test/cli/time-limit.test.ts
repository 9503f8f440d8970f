import { expect, test } from 'vitest';
import { slowRun, slowTitle } from '../slow-pattern';
import { callbench } from './command';

test('a pattern that runs too long is stopped and named, and the other calls get their verdicts', () => {
  // So many fast calls come first that the thread no longer reports each match.
  const fast = Array.from({ length: 300 }, (_, i) => `note ${i}`);
  const slow = Array.from({ length: 50 }, (_, i) => slowTitle(50 + i));
  const { calls, findings } = JSON.parse(
    callbench(['check', '-', '--json'], slowRun([...fast, ...slow, 'no!'])).stdout,
  );
  expect(calls.map(({ verdict }) => verdict)).toEqual([
    ...fast.map(() => 'valid'),
    ...slow.map(() => 'unchecked'),
    'invalid',
  ]);
  expect(findings.find(({ rule }) => rule === 'arguments/not-checked').message).toContain('^(\\w+\\s?)*$');
}, 60_000);
