import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { chat, object } from '../unit/support';

const folder = mkdtempSync(join(tmpdir(), 'callbench-'));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (args, input) =>
  spawnSync(process.execPath, ['dist-cli/callbench.js', 'check', ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });

/** Long messages make a file large while its check stays quick. */
const FILLER = 'The tide tables for the coast. '.repeat(1100);
const tools = [chat.tool('tide', object({ port: { enum: ['Brest', 'Oban'] } }, { required: ['port'] }))];
const calling = (id, port) => chat.assistant(chat.call(id, 'tide', { port }));
/** Every tenth conversation has an error. */
const portOf = (index) => (index % 10 === 3 ? 'oban' : 'Oban');
const prompt = (index) => chat.user(`${FILLER}${index}`);
const lines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

function writeLines(name, length, recordsOf) {
  const path = join(folder, name);
  writeFileSync(path, '');
  for (let index = 0; index < length; index++) appendFileSync(path, lines(recordsOf(index)));
  return path;
}

const row = (index, port = portOf(index)) => ({
  messages: [
    prompt(index),
    calling('call_0', port),
    chat.result('call_0', 'ok'),
    { role: 'assistant', content: 'Done.' },
  ],
  tools,
});

test('a dataset gives the same report in chunks as it gives at once', () => {
  const path = writeLines('rows.jsonl', 550, (index) => [row(index)]);
  const streamed = run([path, '--json']);
  // Standard input is always read at once.
  const atOnce = run(['-', '--json'], lines(Array.from({ length: 550 }, (_, index) => row(index))));
  expect(streamed.status).toBe(1);
  expect(JSON.parse(streamed.stdout.replaceAll(JSON.stringify(path).slice(1, -1), 'stdin'))).toEqual(
    JSON.parse(atOnce.stdout),
  );
});

test('a saved session that has its id only in the first line stays one conversation', () => {
  const line = (type, payload) => ({ timestamp: '2031-04-09T10:00:00Z', type, payload });
  const path = writeLines('rollout.jsonl', 550, (index) => [
    ...(index === 0 ? [line('session_meta', { id: 's', cwd: '/', cli_version: '1' })] : []),
    line('response_item', { type: 'function_call', call_id: `c${index}`, name: 'tide', arguments: `{"day":${index}}` }),
    line('response_item', { type: 'function_call_output', call_id: `c${index}`, output: FILLER }),
  ]);
  const { conversations, calls } = JSON.parse(run([path, '--json']).stdout);
  expect([conversations.length, calls.filter(({ outcome }) => outcome === 'ok').length]).toEqual([1, 550]);
});

test.each(['text', 'sarif'])('the %s format masks a secret in any chunk', (format) => {
  const secret = 'sk-proj-Zq8vT3nLw0Xk5RbY7mHd2CfJ9aPe';
  const path = writeLines('secret.jsonl', 550, (index) => [row(index, index === 400 ? secret : 'Oban')]);
  const { stdout, status } = run([path, '--format', format]);
  expect(status).toBe(1);
  expect(stdout).toContain('arguments/enum');
  expect(stdout).not.toContain(secret.slice(8, 24));
});

const PASSWORD = 'plumtree-harbour';
const login = (index, args, name = 'login') => ({
  messages: [prompt(index), chat.assistant(chat.call('call_0', name, args))],
  tools: [chat.tool('login', object({ code: { type: 'integer' }, api_key: { type: 'string' } }))],
});

test.each([
  { where: 'at the start of the file', at: 0, declaring: { api_key: PASSWORD } },
  { where: 'beside an equal finding nearby', at: 101, declaring: { code: PASSWORD, api_key: PASSWORD } },
  { where: 'beside an equal finding far away', at: 500, declaring: { code: PASSWORD, api_key: PASSWORD } },
  { where: 'in a valid call far away', at: 300, declaring: { api_key: PASSWORD } },
  { where: 'in a custom header far away', at: 300, declaring: {}, headers: { 'X-Gate': PASSWORD } },
  { where: 'beside an ignored finding', at: 101, declaring: { api_key: PASSWORD }, name: 'other' },
])('a quoted word is masked if it is a key $where', ({ at, declaring, name, headers }) => {
  const path = writeLines('password.jsonl', 550, (index) => {
    if (index !== at) return [login(index, { code: index === 100 ? PASSWORD : 1 })];
    const { messages, tools } = login(index, declaring, name);
    // The start of the file is searched only for a few kilobytes.
    return [{ messages: at === 0 ? [chat.user('Go.'), messages[1]] : messages, tools, extra_headers: headers }];
  });
  const options = ['--format', 'github', '--ignore-rule', 'conversation/unknown-tool'];
  for (const { stdout } of [run([path, ...options]), run(['-', ...options], readFileSync(path))]) {
    expect(stdout).toContain('MASKED_1');
    expect(stdout).not.toContain('plumtree');
  }
});

const LARGE = 4100;

test('past the size limit, conversations that lie far apart in a log are joined', () => {
  const exchange = (index, history, reply) => ({
    request: chat.request(tools, [prompt(index), ...history]),
    response: chat.response(reply),
  });
  const second = (index) =>
    exchange(index, [calling('a', portOf(index)), chat.result('a', 'ok')], calling('b', 'Brest'));
  const delay = 100;
  const path = writeLines('log.jsonl', LARGE / 2 + delay, (index) => [
    ...(index < LARGE / 2 ? [exchange(index, [], calling('a', portOf(index)))] : []),
    ...(index >= delay ? [second(index - delay)] : []),
  ]);
  const { conversations, calls, findings } = JSON.parse(run([path, '--json']).stdout);
  expect([conversations.length, calls.length, findings.length]).toEqual([LARGE / 2, LARGE, LARGE / 20]);
  const last = findings.at(-1);
  expect(calls[last.call]).toMatchObject({
    arguments: { port: 'oban' },
    outcome: 'ok',
    conversation: last.conversation,
  });
  expect(last.line).toBe(conversations[last.conversation].line);
  expect(last.line).toBe(2 * (LARGE / 2 - 7) - delay + 1);
});

test('past the size limit, batch files pair by key and use definitions from another file', () => {
  const requests = writeLines('input.jsonl', LARGE, (index) => [
    { custom_id: `r${index}`, body: chat.request(undefined, [prompt(index)]) },
  ]);
  const replies = writeLines('output.jsonl', LARGE, (position) => {
    const index = LARGE - 1 - position;
    return [{ custom_id: `r${index}`, response: { body: chat.response(calling('a', portOf(index))) } }];
  });
  const definitions = join(folder, 'tools.json');
  writeFileSync(definitions, JSON.stringify(tools, null, 2));
  const { stdout } = run([definitions, requests, replies]);
  expect(stdout.trimEnd().split('\n').at(-1)).toBe('4,100 conversations · 4,100 calls · 410 errors');
});

test('one conversation past the size limit is rejected, with its place', () => {
  const path = writeLines('session.jsonl', LARGE, (index) => [{ session_id: 's', message: prompt(index) }]);
  const { status, stderr } = run([path]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/session\.jsonl:1 is \d+ MB of text, and one conversation holds at most 128 MB/);
});
