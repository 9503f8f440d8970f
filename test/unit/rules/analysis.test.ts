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

test('a call that was written as text is not among the calls', async () => {
  const content = '<tool_call>{"name":"tide","arguments":{}}</tool_call>';
  const { calls, findings } = await analysisOf(chat.response({ role: 'assistant', content }, 'stop'));
  expect([calls, findings.map(({ rule }) => rule)]).toEqual([[], ['conversation/call-as-text']]);
});
