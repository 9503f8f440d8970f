import { expect, test } from 'vitest';
import { detail } from '../../../src/worker/calls/detail';
import { analysisOf, chat, rpc } from '../support';

const detailOf = async (...parts) => detail(await analysisOf(...parts), 0);
const sent = rpc.call(1, 'tide', { port: 'Brest' });
const failure = rpc.result(1, { content: [{ type: 'text', text: 'No such port' }], isError: true });
const [start, end] = ['2031-04-09T10:00:00.000Z', '2031-04-09T10:00:00.412Z'];
const history = (result) => [chat.user('Go'), chat.assistant(chat.call('a', 'tide', {})), result];

const entry = (time, request, response) => ({
  startedDateTime: start,
  time,
  request: {
    method: request ? 'POST' : 'GET',
    url: 'https://tides.example/mcp',
    headers: [],
    postData: request && { text: JSON.stringify(request) },
  },
  response: { status: 200, headers: [], content: { text: response && JSON.stringify(response) } },
});
const har = (...entries) => ({ log: { version: '1.2', entries } });
const line = (type, timestamp, block) => ({
  type,
  timestamp,
  sessionId: 's',
  uuid: type,
  parentUuid: null,
  message: { role: type, content: [block] },
});

test.each([
  { name: 'a HAR entry', parts: [har(entry(412, sent, failure))], duration: '412 ms' },
  {
    name: 'a response in the stream of another HAR entry',
    parts: [har(entry(3, sent), entry(90_000, undefined, failure))],
  },
  {
    name: 'a log with a duration',
    parts: [{ message: sent }, { duration_ms: 412, message: failure }],
    duration: '412 ms',
  },
  {
    name: 'a log with timestamps',
    parts: [
      { timestamp: start, message: sent },
      { timestamp: end, message: failure },
    ],
    duration: '412 ms',
  },
  { name: 'a tool message', parts: [history({ ...chat.result('a', 'high'), duration_ms: 412 })], duration: '412 ms' },
  { name: 'a record of a complete run', parts: [{ duration_ms: 9000, messages: history(chat.result('a', 'high')) }] },
  {
    name: 'a saved session',
    parts: [
      line('assistant', start, { type: 'tool_use', id: 'a', name: 'tide', input: {} }),
      line('user', end, { type: 'tool_result', tool_use_id: 'a', content: 'high' }),
    ],
    duration: '412 ms',
  },
])('the duration of a tool in $name is $duration', async ({ parts, duration }) => {
  expect(await detailOf(...parts)).toMatchObject({ name: 'tide', duration });
});

test.each([
  { name: 'flagged', parts: [sent, failure] },
  { name: 'only a text', parts: [history(chat.result('a', 'Error: No such port'))] },
])('an error that is $name is shown once', async ({ parts }) => {
  const { errorText = '', findings } = await detailOf(...parts);
  const texts = [errorText, ...findings.map(({ message }) => message)];
  expect(texts.filter((text) => text.includes('No such port'))).toHaveLength(1);
});
