import { expect, test } from 'vitest';
import { secretsInLargeRun } from '../../../src/core/session/masks/large-run';
import { analysisOf, chat, object, paste } from '../support';
import { SECRET_FORMS } from './secret-forms';

const WORD = 'marzipanotter';
const FILLER = 'The tide is high. '.repeat(50);
const secretsOf = (text, traffic) => secretsInLargeRun([{ name: '', text }], traffic).map(({ secret }) => secret);
const saying = (text, tools = []) => paste(chat.request(tools, [chat.user(text)]));

test.each([
  ...SECRET_FORMS.word,
  'mysql -uroot -p§ app',
  'curl --user ann:§ example.com',
  'db:5432:app:ann:§',
  'ann:§@tcp(db:3306)/app',
  'echo § | sudo -S ls',
  'creds\n\tcreds=§',
])('finds the word in %j, as text and in a message', (form) => {
  const text = `${FILLER}\n\n${form.replace('§', WORD)}\n\n${FILLER}`;
  expect(secretsOf(text)).toContain(WORD);
  expect(secretsOf(saying(text))).toContain(WORD);
});

test.each([
  { where: 'after an escaped line break', text: saying('Card\npin: 482193'), secret: '482193' },
  { where: 'under an escaped name', text: String.raw`{"\u5bc6\u7801":"${WORD}"}` },
  { where: 'at the end of a message', text: saying(`DB_PASSWORD=${WORD}`) },
  { where: 'in the last row of a table', text: saying(`user,password\n${'ann,postgres\n'.repeat(200)}bo,${WORD}`) },
  { where: 'in a definition', text: saying('Hi', [chat.tool('open', object({ password: { default: WORD } }))]) },
  { where: 'in a base64 body', text: paste({ encoding: 'base64', text: btoa(saying(`password=${WORD}`)) }) },
  { where: 'in a broken list of tools', text: `{"tools":[{"note":"\\q","password":"${WORD}"}]}` },
  { where: 'on the line after a very long one', text: `${FILLER.repeat(1200)} password:\n  "${WORD}"\n` },
])('finds only the secret $where', ({ text, secret = WORD }) => {
  expect(secretsOf(text)).toEqual([secret]);
});

const chunk = (choice) => `data: ${JSON.stringify({ object: 'chat.completion.chunk', choices: [choice] })}\n\n`;
const streamOf = (deltas) =>
  deltas.map((delta) => chunk({ delta })).join('') + chunk({ delta: {}, finish_reason: 'stop' });
const textDelta = (content) => ({ content });
const argumentsDelta = (text) => ({ tool_calls: [{ index: 0, function: { name: 'open', arguments: text } }] });
const withHeaders = (headers) => paste(chat.request([], undefined, { extra_headers: headers }));

test.each([
  {
    where: 'in streamed text',
    text: streamOf(['The pa', 'ssword: marzi', 'panotter'].map(textDelta)),
  },
  { where: 'in streamed arguments', text: streamOf(['{"pa', 'ssword":"marzi', 'panotter"}'].map(argumentsDelta)) },
  {
    where: 'in a Python string of several lines',
    text: `{'model': 'local',\n 'messages': [{'role': 'user', 'content': 'The password: '\n  '${WORD}'}]}`,
  },
  {
    where: 'under a custom header',
    text: withHeaders({ 'X-Gate': WORD, 'User-Agent': 'tidewatcher', 'X-Zone': 'eu' }),
  },
])('finds only the word $where, with and without the run', async ({ text }) => {
  expect(secretsOf(text)).toEqual([WORD]);
  expect(secretsOf(text, await analysisOf(text))).toEqual([WORD]);
});

test('a name at the end of one stream does not apply to the next stream', () => {
  const first = streamOf(['Enter your pa', 'ssword:'].map(textDelta));
  expect(secretsOf(first + streamOf(['marzi', 'panotter'].map(textDelta)))).toEqual([]);
});

test('a word of a schema is not masked elsewhere', () => {
  const tools = [chat.tool('open', object({ password: { type: 'string' }, animal: { enum: [WORD] } }))];
  expect(secretsOf(saying(`password=${WORD}`, tools))).toEqual([]);
});
