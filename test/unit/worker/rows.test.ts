import { expect, it } from 'vitest';
import { targetsOf } from '../../../src/core/session/excerpt/target';
import { adjacentFinding, filterRows, overview, rowViews } from '../../../src/worker/calls';
import { conversationRow } from '../../../src/core/session/row-id';
import { analysisOf, chat, object } from '../support';

const tools = [chat.tool('tide', object({ port: { type: 'string' } }))];
const user = { role: 'user', content: 'Tides?' };
const record = (id, ...messages) => ({ id, tools, messages: [user, ...messages] });
const call = (port) => chat.assistant(chat.call('call_0', 'tide', { port }));
const result = { role: 'tool', tool_call_id: 'call_0', content: 'noon' };
const dataset = () =>
  analysisOf(
    record('a', call(1), result),
    record('b', { role: 'assistant', content: 'No.' }),
    record('c', call('Oban'), result),
    record('d', call(2), result),
  );
const [a, b, c, d] = [0, 1, 2, 3].map(conversationRow);

it("keeps a call's index in the report as its row id in a grouped list", async () => {
  expect([...overview(await dataset()).order]).toEqual([a, 0, b, c, 1, d, 2]);
});

it.each([
  { subset: { calls: [1] }, listed: [c, 1] },
  { subset: { conversations: [1, 3] }, listed: [b, d, 2] },
  { subset: { calls: [0], conversations: [1] }, listed: [a, 0, b] },
  { subset: { calls: [] }, listed: [] },
])('lists only $subset', async ({ subset, listed }) => {
  expect([...filterRows(await dataset(), { text: '', isFailingOnly: false, subset })]).toEqual(listed);
});

it.each([
  { from: b, direction: 1, row: 2 },
  { from: b, direction: -1, row: 0 },
  { from: a, direction: -1, row: 2 },
])('steps from row $from by $direction to the finding in row $row', async ({ from, direction, row }) => {
  expect(adjacentFinding(await dataset(), { row: from, index: -1 }, direction).row).toBe(row);
});

it('lists a call that was written as text, and does not change the id of an answer for it', async () => {
  const response_format = { type: 'json_schema', json_schema: { name: 'a', schema: object({}) } };
  const content = '<tool_call>{"name":"tide","arguments":{"port":"Oban"}}</tool_call>';
  const analysis = await analysisOf(
    chat.request(tools),
    chat.response({ role: 'assistant', content }, 'stop'),
    chat.request(undefined, [{ role: 'user', content: 'Other' }], { response_format }),
    { ...chat.response({ role: 'assistant', content: '{}' }, 'stop'), id: 'second' },
  );
  expect([...rowViews(analysis, [0, 1]).values()].map(({ kind }) => kind)).toEqual(['answer', 'text']);
  expect(targetsOf(analysis)).toEqual([...analysis.answers, ...analysis.textCalls]);
});
