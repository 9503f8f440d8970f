import { expect, test } from 'vitest';
import { analysisOf, object } from '../support';
import { serving, text } from './table';

const outputSchema = object({ high: { type: 'integer' } }, { required: ['high'] });
const typed = (result) => serving({ port: 'Brest' }, result, { outputSchema });
const HIGH = '{"high":14}';

test.each([
  { result: text(HIGH), after: text(HIGH, { structuredContent: { high: 14 } }) },
  { result: text('{"high":"x"}'), after: undefined },
  { result: text(HIGH, { structuredContent: HIGH }), after: { high: 14 } },
  { result: text(HIGH, { structuredContent: '{}' }), after: undefined },
])('a fix for $result is offered only if it fits', async ({ result, after }) => {
  const fix = await (await analysisOf(...typed(result))).findings[0].fix();
  expect(fix && JSON.parse(fix.after)).toEqual(after);
});
