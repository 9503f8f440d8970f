import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { buffer, text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits';
import { callbench, COMMAND } from './command';
import { problemsIn, recordsIn, reportOf, start, tempPath } from './recorder';

const ECHO = 'process.stdin.pipe(process.stdout)';
const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
const recordArgs = (out, script) => ['record', '--out', out, '--', process.execPath, '-e', script];

test('passes bytes, stderr, arguments and the exit status through unchanged', async () => {
  const bytes = Buffer.concat([Buffer.from(`${PING}é\r\n\n`), Buffer.from([0xff, 0, 0xc3])]);
  const script = `${ECHO}; console.error(process.argv[1]); process.exitCode = 7`;
  const recorder = start([...recordArgs(tempPath(), script), '--', '--help']);
  recorder.stdin.end(bytes);
  const results = await Promise.all([buffer(recorder.stdout), text(recorder.stderr), once(recorder, 'exit')]);
  expect(results).toEqual([bytes, '--help\n', [7, null]]);
});

test('ends when the server does, although its input is still open', async () => {
  expect(await once(start(recordArgs(tempPath(), 'process.exit(3)')), 'exit')).toEqual([3, null]);
});

test.each([
  { signal: 'SIGTERM', handler: '', exit: [null, 'SIGTERM'] },
  { signal: 'SIGHUP', handler: '', exit: [null, 'SIGHUP'] },
  { signal: 'SIGINT', handler: 'process.on("SIGINT", () => process.exit(5));', exit: [5, null] },
])('forwards $signal and ends as the server does', async ({ signal, handler, exit }) => {
  const recorder = start(recordArgs(tempPath(), `${handler} console.log("{}"); process.stdin.resume()`));
  await once(recorder.stdout, 'data');
  recorder.kill(signal);
  expect(await once(recorder, 'exit')).toEqual(exit);
});

test('appends each message as it was written, with its time, to a file that only its owner can read', () => {
  const [created, existing] = [tempPath(), tempPath()];
  const message = '{"jsonrpc":"2.0", "id":12345678901234567890,"a":1.0,"a":2}';
  writeFileSync(existing, '{"earlier":true}\n', { mode: 0o644 });
  for (const out of [created, existing]) callbench(recordArgs(out, ECHO), `${message}\n`);
  expect([created, existing].map((out) => statSync(out).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(readFileSync(created, 'utf8')).toContain(`"body":${message}}\n`);
  const time = expect.stringMatching(/^\d{4}-.*\.\d{3}Z$/);
  expect(recordsIn(existing)).toMatchObject([{ earlier: true }, { from: 'client', time }, { from: 'server', time }]);
});

test('pairs the calls of several SDK clients that share a file and use the same ids', async () => {
  const out = tempPath();
  const connect = async () => {
    const client = new Client({ name: 'test', version: '1' });
    const args = [COMMAND, 'record', '--out', out, '--', process.execPath, 'examples/bookshop/server.js'];
    await client.connect(new StdioClientTransport({ command: process.execPath, args }));
    await client.listTools();
    return client;
  };
  const clients = await Promise.all([connect(), connect()]);
  const order = (client, binding) => client.callTool({ name: 'order_book', arguments: { title: 'Emma', binding } });
  await Promise.all(clients.flatMap((client, i) => [1, 2, 3].map(() => order(client, i ? 'paperback' : 'spiral'))));
  await Promise.all(clients.map((client) => client.close()));
  const report = reportOf(out);
  expect(report.conversations).toHaveLength(2);
  const pairs = report.calls.map((call) => `${JSON.stringify(call.arguments).includes('spiral')} ${call.outcome}`);
  expect(pairs.sort()).toEqual([...Array(3).fill('false ok'), ...Array(3).fill('true failed')]);
  expect(problemsIn(report).filter((rule) => /^(?:mcp|source)\//.test(rule))).toEqual([]);
});

test.each(['Server ready', '{"level":30,"msg":"ready"}', '42'])('reports %s on the stdout of a server', (line) => {
  const out = tempPath();
  callbench(recordArgs(out, `console.log(${JSON.stringify(line)}); process.stdin.resume()`), PING);
  expect(reportOf(out).findings).toMatchObject([
    { rule: 'source/stray-stdout', message: expect.stringMatching(/^The server wrote .*(?:ready|42)/) },
  ]);
});

test('keeps the traffic and the earlier records when the file cannot grow', () => {
  const out = tempPath();
  const args = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, COMMAND, ...recordArgs(out, ECHO)];
  const input = PING.repeat(50);
  const { status, stdout, stderr } = spawnSync('sh', args, { input, encoding: 'utf8' });
  expect([status, stdout, stderr]).toEqual([
    0,
    input,
    expect.stringMatching(/^callbench: Cannot write .*missing\.\n$/),
  ]);
  const complete = readFileSync(out, 'utf8').split('\n').slice(0, -1);
  expect(JSON.parse(complete.at(-1)).body.method).toBe('ping');
});

test('a killed recorder loses nothing that it forwarded, and half a line harms no later record', async () => {
  const out = tempPath();
  const call = (id) => `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"t${id}"}}\n`;
  const killed = start(recordArgs(out, 'process.stdin.on("data", () => console.log())'));
  killed.stdin.write(call(1));
  await once(killed.stdout, 'data');
  killed.kill('SIGKILL');
  await once(killed, 'exit');
  appendFileSync(out, '{"callbench":1,"from":"client","body":{"jsonrpc":"2.0","params":');
  callbench(recordArgs(out, 'process.stdin.resume()'), call(2));
  const report = reportOf(out);
  expect([report.calls.map(({ tool }) => tool), problemsIn(report)]).toEqual([['t1', 't2'], []]);
});

test('reads from the server only as fast as the client does', async () => {
  const out = tempPath();
  const script = 'for (let i = 0; i < 200; i++) process.stdout.write("x".repeat(99_999) + "\\n")';
  const recorder = start(recordArgs(out, script));
  await once(recorder.stdout, 'readable');
  await setTimeout(500);
  expect(statSync(out).size).toBeLessThan(2_000_000);
  expect((await buffer(recorder.stdout)).length).toBe(20_000_000);
});

test('records more traffic than its heap can hold', () => {
  const out = tempPath();
  const input = `{"jsonrpc":"2.0","method":"log","params":{"text":"${'x'.repeat(2000)}"}}\n`.repeat(10_000);
  const { status, stdout } = callbench(['record', '--out', out, '--', 'cat'], input, {
    NODE_OPTIONS: '--max-old-space-size=16',
  });
  expect([status, stdout === input, recordsIn(out).length]).toEqual([0, true, 20_000]);
});

test('does not load the analyzer', () => {
  const folder = tempPath('coverage');
  callbench(['record', '--out', tempPath(), '--', 'cat'], PING, { NODE_V8_COVERAGE: folder });
  const scripts = readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(`${folder}/${name}`, 'utf8')).result);
  const sizes = scripts.filter(({ url }) => url.startsWith('file:')).map(({ url }) => statSync(new URL(url)).size);
  expect(sizes.length).toBeGreaterThan(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(100_000);
});

test('forwards a message past the limit, and says that it is not recorded', () => {
  const out = tempPath();
  const { stdout } = callbench(recordArgs(out, `console.log("x".repeat(${LIMITS.recordedBytes})); ${ECHO}`), PING);
  expect(stdout.length).toBe(LIMITS.recordedBytes + 1 + PING.length);
  expect(reportOf(out).findings).toMatchObject([{ rule: 'source/elided', message: expect.stringContaining('32 MB') }]);
});

test.each([
  { args: ['--', 'node'], cause: '--out FILE' },
  { args: ['--out', 'FILE'], cause: 'either' },
  { args: ['--out', 'FILE', '--upstream', 'localhost:80'], cause: 'http://' },
  { args: ['--out', 'FILE', '--', './no-such-server'], cause: 'no such program' },
  { args: ['--out', 'no-such-folder/run.jsonl', '--', 'node'], cause: 'Cannot write' },
])('record $args names the cause', ({ args, cause }) => {
  const { status, stderr } = callbench(['record', ...args.map((arg) => (arg === 'FILE' ? tempPath() : arg))]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
