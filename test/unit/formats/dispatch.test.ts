import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/limits';
import { chat, reportOf } from '../support';
import { BREST, runOf } from './support';

const message = chat.assistant(chat.call('call_1', 'tide', BREST));
const nested = (levels) => (levels === 0 ? message : { log: JSON.stringify(nested(levels - 1)) });

test('reads JSON inside strings up to the limit, and labels it once', () => {
  const { calls, sources } = runOf(nested(LIMITS.stringNesting));
  expect([calls.length, [...sources[0].syntaxes]]).toEqual([1, ['a string in JSON']]);
});

test('reports JSON that is nested in more strings than the limit', async () => {
  const { calls, findings } = await reportOf(message, nested(LIMITS.stringNesting + 1));
  expect(calls).toHaveLength(1);
  expect(findings).toMatchObject([{ rule: 'source/elided', message: expect.stringContaining('levels of strings') }]);
});
