import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeReplay } from '../../../src/core/replay';
import { shellWord } from '../../../src/core/replay/shell';
import { analysisOf, chat, object, reportOf, rpc } from '../support';

async function replayOf(parts, options) {
  const analysis = await analysisOf(...parts);
  return writeReplay(analysis, analysis.calls[0], { form: 'message', ...options });
}

/** The words that a real shell passes to curl or npx. */
function wordsOf(shell, command, env = {}) {
  const script = `curl() { printf '%s\\0' "$@"; }; npx() { curl "$@"; }\n${command}`;
  return execFileSync(shell, ['-c', script], { encoding: 'utf8', env: { ...process.env, ...env } })
    .split('\0')
    .slice(0, -1);
}

const schema = object({ seats: { type: 'integer' }, note: { type: 'string' } }, { required: ['seats'] });
const modelCall = (sent, parameters = schema) => [
  chat.request([chat.tool('book', parameters)]),
  chat.response(chat.assistant(chat.call('c1', 'book', sent))),
];
const post = (url, headers, message) =>
  `POST ${url} HTTP/1.1\n${['Content-Type: application/json', ...headers].join('\n')}\n\n${JSON.stringify(message)}\n`;
const argumentsIn = ({ text }) => /"arguments":(.*)}}$/.exec(text)[1];

const TRICKY = [
  "it's",
  '$(echo no)',
  '`echo no`',
  '$HOME',
  '!!',
  '*',
  '~',
  '=ls',
  'a=~',
  '{a,b}',
  '\\',
  "\\'",
  '"',
  '\n',
  '#',
  '',
];

describe.each(['sh', 'bash'])('%s', (shell) => {
  test('gets each quoted word back unchanged', () => {
    const piece = fc.oneof(fc.constantFrom(...TRICKY), fc.string({ unit: 'grapheme', maxLength: 3 }));
    const random = fc.sample(fc.array(piece, { maxLength: 5 }), { seed: 1, numRuns: 300 });
    const words = [...TRICKY, ...random.map((pieces) => pieces.join(''))];
    expect(wordsOf(shell, `curl ${words.map(shellWord).join(' ')}`)).toEqual(words);
  });

  test('passes the exact name and arguments to the Inspector and to curl', async () => {
    const name = "-x'; echo no #";
    const sent = `{"2":1.10,"1":12345678901234567891,"note":${JSON.stringify(TRICKY.join(' '))}}`;
    const parts = [`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"${name}","arguments":${sent}}}`];
    const options = { server: 'http://127.0.0.1:1/mcp', isUnmasked: true };
    const inspector = await replayOf(parts, { ...options, form: 'inspector' });
    expect(wordsOf(shell, inspector.text)).toEqual(expect.arrayContaining([`--tool-name=${name}`, sent]));
    expect(inspector.notes).toEqual([expect.stringContaining('rejects or rounds')]);
    const curl = await replayOf(parts, { ...options, form: 'curl' });
    expect(wordsOf(shell, curl.text).at(-1)).toBe(parts[0].replace('"id":1', '"id":2'));
  });
});

test.each([
  { name: 'a wrong type', sent: '{"seats":"2"}', fixed: '{"seats":2}' },
  { name: 'two causes', sent: '{"seats":"2","note":5}', fixed: '{"seats":2,"note":"5"}' },
  { name: 'bad syntax', sent: "{'seats': 2}", fixed: '{"seats":2}' },
  {
    name: 'a wide number',
    sent: '{"seats":"2","n":12345678901234567891}',
    fixed: '{"seats":2,"n":12345678901234567891}',
  },
])('fixes $name', async ({ sent, fixed }) => {
  const replay = await replayOf(modelCall(sent), { version: 'fixed' });
  expect([argumentsIn(replay), replay.notes]).toEqual([fixed, []]);
});

test('says when fixed arguments still fail, and offers no fix for valid ones', async () => {
  expect((await replayOf(modelCall('{"note":5}'), { version: 'fixed' })).notes[0]).toContain('still fail');
  expect((await replayOf(modelCall('{"seats":2}'))).versions).toEqual(['sent']);
});

test("uses the server's name and arguments, and offers the model's if the host changed them", async () => {
  const parts = [...modelCall({ seats: 2, note: 'aisle' }), rpc.call(1, 'book', { seats: '2', note: 'aisle' })];
  expect(argumentsIn(await replayOf(parts))).toBe('{"seats":"2","note":"aisle"}');
  expect(argumentsIn(await replayOf(parts, { version: 'model' }))).toBe('{"seats":2,"note":"aisle"}');
});

test.each([
  { parts: modelCall('{"seats": 2'), form: 'curl', reason: 'not JSON' },
  {
    parts: ["{ method: 'tools/call', params: { name: 'a', arguments: { b: [Object] } } }"],
    form: 'message',
    reason: 'leaves part',
  },
  { parts: [rpc.call(1, 'a', [1])], form: 'inspector', reason: 'JSON object' },
  { parts: [rpc.call(1, 'a\u001b[0m', {})], form: 'inspector', reason: 'control character' },
])('gives no text, and the reason: $reason', async ({ parts, form, reason }) => {
  const { text, notes } = await replayOf(parts, { form });
  expect([text, notes]).toEqual([undefined, [expect.stringContaining(reason)]]);
});

test('escapes characters that a terminal acts on', async () => {
  const { text } = await replayOf([rpc.call(1, 'a', { note: 'a\u202e\u009b\u007f' })]);
  expect(text).toContain(String.raw`"a\u202e\u009b\u007f"`);
});

test('warns that the Inspector converts a string', async () => {
  const { notes } = await replayOf(modelCall({ seats: '2', note: '3' }), { form: 'inspector', server: 'node a.js' });
  expect(notes).toEqual([expect.stringContaining('the string in "seats" to')]);
});

const KEY = ['k9Xv2LqT', '7mWz4RbN', '8cYd3HfJ', '6sPa'].join('');

test.each([
  {
    name: 'headers',
    url: 'https://mcp.example/mcp',
    headers: [`Authorization: Bearer ${KEY}`, `Mcp-Session-Id: ${KEY}`],
  },
  { name: 'the query', url: `https://mcp.example/mcp?x=${KEY}` },
  { name: 'the user part', url: `https://me:${KEY}@mcp.example/mcp` },
  { name: 'the path', url: `https://mcp.example/s/${KEY}/mcp` },
  { name: '_meta', params: { _meta: { user: KEY } } },
  { name: 'the arguments', params: { arguments: { password: KEY } } },
])('has no credential from $name', async ({ url = 'https://mcp.example/mcp', headers = [], params }) => {
  const parts = [post(url, headers, rpc.request(1, 'tools/call', { name: 'book', arguments: {}, ...params }))];
  for (const form of ['message', 'inspector', 'curl']) {
    const replay = await replayOf(parts, { form });
    expect(replay.text).toContain('book');
    expect(JSON.stringify(replay)).not.toContain(KEY);
  }
});

test('takes credentials from variables, and writes the headers of the stateless revision', async () => {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const url = 'https://mcp.example/mcp';
  const listing = rpc.listing({
    name: 'book',
    inputSchema: object({ hall: { type: 'string', 'x-mcp-header': 'Hall' } }),
  });
  const call = rpc.request(1, 'tools/call', { name: 'book', arguments: { hall: 'Süd' }, _meta });
  const { text } = await replayOf([listing, post(url, [`Authorization: Bearer ${KEY}`], call)], { form: 'curl' });
  expect(wordsOf('sh', text, { MCP_AUTHORIZATION: 'Bearer mine' })).toEqual(
    expect.arrayContaining([
      url,
      'authorization: Bearer mine',
      'Mcp-Name: book',
      'Mcp-Param-Hall: =?base64?U8O8ZA==?=',
    ]),
  );
  const { calls, findings } = await reportOf(listing, text);
  expect([calls.length, findings.filter(({ severity }) => severity !== 'note')]).toEqual([1, []]);
});
