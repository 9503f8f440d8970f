import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/core/limits';
import { analysisOf, chat, paste, rpc, textAt } from '../support';

const MESSAGE = `1 validation error for Booking
guests
  Input should be a valid list [type=list_type, input_value='["Ada", "Max"]', input_type=str]
    For further information visit https://errors.pydantic.dev/2.12/v/list_type`;
const SENT = { guests: '["Ada", "Max"]', nights: 2 };

const eachLine = (change) => MESSAGE.split('\n').map(change).join('\n');
const failure = (text) => rpc.result(1, { isError: true, content: [{ type: 'text', text }] });

test.each([
  { form: 'alone', text: MESSAGE },
  { form: 'with a BOM, a title and CRLF', text: `\ufeffMy error:\n\n${MESSAGE}`.replaceAll('\n', '\r\n') },
  { form: 'in colour', text: eachLine((line) => `\x1b[31m${line}\x1b[0m`) },
  { form: 'behind a log prefix', text: eachLine((line, i) => `api-1  | 2026-03-14T09:12:0${i}Z [worker] ${line}`) },
  { form: 'in a box', text: eachLine((line) => `│ ${line.padEnd(100)} │`) },
  { form: 'in a quotation', text: eachLine((line) => `> ${line}`) },
  { form: 'in an exception group', text: eachLine((line) => `    | ${line}`) },
  { form: 'on one line', text: MESSAGE.replace(/\s+/g, ' ') },
  { form: 'wrapped between words', text: MESSAGE.replace(/(.{30,40}) /g, '$1\n') },
  { form: 'wrapped inside words', text: MESSAGE.replace(/.{80}(?=.)/g, '$&\n') },
  { form: 'in a JSON log line', text: JSON.stringify({ level: 50, msg: MESSAGE }) },
  { form: 'escaped twice', text: JSON.stringify({ log: JSON.stringify({ msg: MESSAGE }) }) },
  { form: 'repeated', text: `${MESSAGE}\nretrying\n${MESSAGE}` },
  { form: 'in a long log', text: `${'all is well\n'.repeat(5000)}${MESSAGE}\n${'all is well\n'.repeat(5000)}` },
])('a message $form gives one finding, with its fix and its place', async ({ text }) => {
  const { findings, sources } = await analysisOf(text);
  expect(findings).toMatchObject([{ rule: 'arguments/stringified', pointer: '/guests' }]);
  expect(JSON.parse((await findings[0].fix()).after)).toEqual({ guests: ['Ada', 'Max'] });
  expect(textAt(text, findings[0].place)).toMatch(/^1 validation error.*list_type$/s);
  expect([...sources[0].readAs.keys()]).toEqual(['Pydantic error']);
  expect(sources[0].skipped).toEqual([]);
});

test.each([
  { where: 'an MCP result', parts: [rpc.call(1, 'book', SENT), failure(MESSAGE)] },
  { where: 'a protocol error', parts: [rpc.call(1, 'book', SENT), rpc.error(1, -32602, MESSAGE)] },
  {
    where: "the model's history",
    parts: [
      { messages: [chat.assistant(chat.call('call_1', 'book', SENT)), chat.result('call_1', `Error: ${MESSAGE}`)] },
    ],
  },
])('a message in $where supplies the finding on a call that has no schema', async ({ parts }) => {
  const { findings, calls } = await analysisOf(...parts);
  const errors = findings.filter(({ severity }) => severity !== 'note');
  expect(errors).toMatchObject([{ rule: 'arguments/stringified', call: calls[0] }]);
  expect(JSON.parse((await errors[0].fix()).after)).toEqual({ guests: ['Ada', 'Max'], nights: 2 });
  expect(textAt(paste(...parts), errors[0].place)).toContain('Ada');
});

test("an error about a tool's other data is not blamed on the arguments", async () => {
  const { findings } = await analysisOf(rpc.call(1, 'book', { guests: ['Ada'] }), failure(MESSAGE));
  expect(findings.map(({ rule }) => rule)).toEqual(['results/tool-error']);
});

test('a message that fits no call of a log is only a warning', async () => {
  const { findings } = await analysisOf(
    rpc.call(1, 'book', { guests: ['Ada'] }),
    rpc.result(1, { content: [] }),
    MESSAGE,
  );
  expect(findings).toMatchObject([{ rule: 'arguments/stringified', severity: 'warning', call: undefined }]);
});

test("a message in a user's prompt is not read", async () => {
  expect((await analysisOf(chat.request([], [chat.user(MESSAGE)]))).findings).toEqual([]);
});

test('a call gives a path to a message that has none', async () => {
  const sent = { shops: [{ row: 1 }, { row: '2' }] };
  const { findings } = await analysisOf(rpc.call(1, 'book', sent), failure('invalid type: string "2", expected i32'));
  expect(findings).toMatchObject([{ rule: 'arguments/stringified', pointer: '/shops/1/row' }]);
});

test('a note says that there are more messages than the limit', async () => {
  const { findings } = await analysisOf(
    'JSONDecodeError: Extra data: line 1 column 8 (char 7)\n'.repeat(LIMITS.errorMessages + 1),
  );
  expect(findings.map(({ rule }) => rule)).toEqual(['syntax/concatenated', 'source/cut-off']);
});

const failingRun = (id) => ({
  id,
  model: 'm',
  messages: [
    chat.user('Go'),
    chat.assistant(chat.call('call_1', 'book', SENT)),
    chat.result('call_1', `Error: ${MESSAGE}`),
    { role: 'assistant', content: 'Sorry.' },
  ],
});

test('a conversation among more than the limit has the findings that it has alone', async () => {
  const runs = Array.from({ length: LIMITS.errorMessages + 1 }, (_, id) => failingRun(id));
  const { findings } = await analysisOf(...runs);
  expect(findings.map(({ conversation, rule, severity }) => ({ conversation, rule, severity }))).toEqual(
    runs.map(({ id }) => ({ conversation: id, rule: 'arguments/stringified', severity: 'error' })),
  );
});

test('a message in a result and again in the log gives one finding', async () => {
  const { findings } = await analysisOf(rpc.call(1, 'book', SENT), failure(MESSAGE), MESSAGE);
  expect(findings).toMatchObject([{ rule: 'arguments/stringified', conversation: 0 }]);
});
