import { expect, test } from 'vitest';
import { analysisOf, paste, textAt } from '../../support';
import { asking } from '../table';

test('an error is located inside the escaped string, and its fix is validated', async () => {
  const parts = asking('{"port": "Brest", day: 2}');
  const [finding] = (await analysisOf(...parts)).findings;
  expect(textAt(paste(...parts), finding.place)).toBe('day');
  expect((await finding.fix()).after).toBe('{"port": "Brest", "day": 2}');
});

test('what the token limit cut has no fix', async () => {
  const [finding] = (await analysisOf(...asking('{"port": "a", "day": 1', { finish: 'length' }))).findings;
  expect(finding.fix).toBeUndefined();
});

test('the last reported repeated key says that there are more', async () => {
  const members = Array.from({ length: 12 }, (_, i) => `"k${i}": 1, "k${i}": 2`);
  const { findings } = await analysisOf(...asking(`{"port": "a", ${members.join(', ')}}`));
  expect(findings.map(({ message }) => message.includes('more repeated keys'))).toEqual([
    ...Array(9).fill(false),
    true,
  ]);
});
