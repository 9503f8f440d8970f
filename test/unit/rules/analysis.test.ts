import { expect, test } from 'vitest';
import { analysisOf, chat, object } from '../support';

test('findings on the run come first, then call by call', async () => {
  const { findings } = await analysisOf(
    chat.request([chat.tool('tide', object({ day: { type: 'integer', minimum: 1 } }))]),
    chat.response(chat.assistant(chat.call('a', 'tide', { day: 0 }), chat.call('b', 'tide', '{"day" 1}'))),
    '{"tools": [{"name" "a"}]}',
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['source/broken', 'arguments/range', 'syntax/invalid']);
});
