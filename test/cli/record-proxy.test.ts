import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { printedUrl, problemsIn, recordsIn, reportOf, send, start, startMock, startProxy, tempPath } from './recorder';

const JSON_TYPE = { 'content-type': 'application/json' };
const SSE_TYPE = { 'content-type': 'text/event-stream' };
const chunk = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ id: 'same', object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
const callOf = (args) => ({ index: 0, id: 'call_1', type: 'function', function: { name: 'pick', arguments: args } });

/** Only its own reply is valid for each request, and nothing but the schema tells the requests apart. */
const question = (n) => ({
  model: 'mock',
  messages: [{ role: 'user', content: 'Pick' }],
  tools: [
    { type: 'function', function: { name: 'pick', parameters: { type: 'object', properties: { n: { enum: [n] } } } } },
  ],
});

test.each([false, true])('pairs concurrent SDK requests through two proxies (stream: %s)', async (stream) => {
  const waiting = [];
  const upstream = await startMock(async (incoming, response) => {
    const [n] = (await json(incoming)).tools[0].function.parameters.properties.n.enum;
    if (waiting.unshift([n, response]) < 6) return;
    for (const [value, open] of waiting) {
      const message = { role: 'assistant', tool_calls: [callOf(`{"n":${value}}`)] };
      const whole = JSON.stringify({ id: 'same', choices: [{ index: 0, message, finish_reason: 'tool_calls' }] });
      open.writeHead(200, stream ? SSE_TYPE : JSON_TYPE);
      open.end(stream ? `${chunk(message)}${chunk({}, 'tool_calls')}data: [DONE]\n\n` : whole);
    }
  });
  const out = tempPath();
  const urls = await Promise.all([1, 2].map(() => startProxy(out, `${upstream}/v1`)));
  const ask = async (n) => {
    const { completions } = new OpenAI({ baseURL: urls[n % 2], apiKey: 'test' }).chat;
    const reply = await (stream
      ? completions.stream(question(n)).finalChatCompletion()
      : completions.create(question(n)));
    return JSON.parse(reply.choices[0].message.tool_calls[0].function.arguments).n;
  };
  expect(await Promise.all([0, 1, 2, 3, 4, 5].map(ask))).toEqual([0, 1, 2, 3, 4, 5]);
  const report = reportOf(out);
  expect([report.conversations.length, problemsIn(report)]).toEqual([6, []]);
  expect(report.calls.map(({ verdict }) => verdict)).toEqual(Array(6).fill('valid'));
});

test('passes a stream through as it arrives, and records its start when the recorder is stopped', async () => {
  const first = chunk({ role: 'assistant', tool_calls: [callOf('{"n"')] });
  const upstream = await startMock((_, response) => response.writeHead(200, SSE_TYPE).write(first));
  const out = tempPath();
  const recorder = start(['record', '--out', out, '--upstream', upstream]);
  const response = await fetch(await printedUrl(recorder), { method: 'POST', body: JSON.stringify(question(1)) });
  expect(Buffer.from((await response.body.getReader().read()).value).toString()).toBe(first);
  recorder.kill('SIGINT');
  expect(await once(recorder, 'exit')).toEqual([0, null]);
  expect(recordsIn(out)).toMatchObject([{ body: question(1) }, { status: 200, text: first }]);
});

test.each([
  { encoding: 'gzip', compress: gzipSync, recorded: { body: { city: 'Zürich' } } },
  { encoding: 'deflate', compress: deflateSync, recorded: { body: { city: 'Zürich' } } },
  { encoding: 'br', compress: brotliCompressSync, recorded: { body: { city: 'Zürich' } } },
  { encoding: 'gzip', compress: (body) => Buffer.from(body), recorded: { omitted: 'unreadable gzip' } },
  { encoding: 'zstd', compress: (body) => Buffer.from(body), recorded: { omitted: 'unreadable zstd' } },
])('forwards $encoding unchanged and records $recorded', async ({ encoding, compress, recorded }) => {
  const bytes = compress('{\n  "city": "Zürich"\n}');
  const headers = { ...JSON_TYPE, 'content-encoding': encoding };
  const upstream = await startMock((incoming, response) =>
    incoming.pipe(response.writeHead(200, { ...headers, accepted: incoming.headers['accept-encoding'] })),
  );
  const out = tempPath();
  const url = await startProxy(out, upstream);
  const response = await send(url, { headers: { ...headers, 'accept-encoding': 'zstd, gzip' } }, bytes);
  expect([response.body, response.headers.accepted]).toEqual([bytes, 'gzip']);
  expect(recordsIn(out)).toMatchObject([recorded, recorded]);
});

test('forwards credentials and records none, even if the server quotes them', async () => {
  const secret = (name) => `SECRET-0123456789-${name}`;
  let received;
  const upstream = await startMock(({ headers, url }, response) => {
    received = { ...headers, url };
    response.writeHead(401, { ...JSON_TYPE, 'set-cookie': secret('set'), 'mcp-session-id': secret('session') });
    response.end(JSON.stringify({ error: { message: `Wrong key: ${headers.authorization} in ${url}` } }));
  });
  const out = tempPath();
  const url = await startProxy(out, `${upstream.replace('//', `//me:${secret('user')}@`)}/v1?token=${secret('own')}`);
  const names = ['x-api-key', 'api-key', 'x-goog-api-key', 'cookie', 'x-unusual'];
  const headers = {
    ...Object.fromEntries(names.map((name) => [name, secret(name)])),
    authorization: `Bearer ${secret('a')}`,
  };
  await send(`${url}/chat?alt=sse&key=${secret('key')}`, { headers }, `client_secret=${secret('form')}`);
  expect(received).toMatchObject({ ...headers, url: `/v1/chat?alt=sse&key=${secret('key')}&token=${secret('own')}` });
  expect(url + readFileSync(out, 'utf8')).not.toContain('SECRET');
  expect(recordsIn(out)[1]).toMatchObject({ url: `${upstream}/v1/chat?alt=sse`, body: { error: {} } });
});

test('rejects a foreign Host or Origin, and forwards only to its upstream', async () => {
  const paths = [];
  const upstream = await startMock(({ url }, response) => response.end(String(paths.push(url))));
  const other = await startMock((_, response) => response.end(String(paths.push('other'))));
  const url = await startProxy(tempPath(), upstream);
  const refused = [
    { headers: { host: 'foreign.test' } },
    { headers: { origin: other } },
    { headers: { origin: 'null' } },
    { path: other },
  ];
  for (const options of refused) expect((await send(url, options)).status).toBe(403);
  const path = other.replace('http:', '');
  expect((await send(url, { path, headers: { origin: url } })).status).toBe(200);
  expect([new URL(url).hostname, paths]).toEqual(['127.0.0.1', [path]]);
});

test('answers 502 and records the cause if the upstream gives no response', async () => {
  const out = tempPath();
  const url = await startProxy(out, await startMock(({ socket }) => socket.destroy()));
  const { status, body } = await send(url, {}, JSON.stringify(question(1)));
  expect([status, String(body)]).toEqual([502, expect.stringContaining('got no response')]);
  expect(reportOf(out).findings[0]).toMatchObject({
    severity: 'error',
    message: expect.stringContaining('got no response'),
  });
});

test('a response that breaks off fails at the client too', async () => {
  const upstream = await startMock((_, response) =>
    response.writeHead(200, SSE_TYPE).write(':\n', () => response.destroy()),
  );
  await expect(send(await startProxy(tempPath(), upstream))).rejects.toThrow(/aborted|hang up/);
});

test('reads a response only as fast as the client does, and stops the upstream when the client leaves', async () => {
  let sending;
  const upstream = await startMock((_, response) => (sending = response).end(Buffer.alloc(100_000_000)));
  const [response] = await once(request(await startProxy(tempPath(), upstream)).end(), 'response');
  await setTimeout(1000);
  expect(sending.writableFinished).toBe(false);
  response.destroy();
  await once(sending, 'close');
});

test('creates the file again if it is deleted while the proxy runs', async () => {
  const out = tempPath();
  const url = await startProxy(out, await startMock((_, response) => response.end('{}')));
  rmSync(out);
  await send(url, {}, '{}');
  expect(recordsIn(out).map(({ from }) => from)).toEqual(['client', 'server']);
});

test("keeps a model's stream whole although an argument looks like JSON-RPC", async () => {
  const stream = chunk({ role: 'assistant' }) + chunk({ tool_calls: [callOf({ jsonrpc: '2.0' })] });
  const out = tempPath();
  await send(await startProxy(out, await startMock((_, response) => response.writeHead(200, SSE_TYPE).end(stream))));
  expect(recordsIn(out)).toMatchObject([{ from: 'client' }, { text: stream }]);
});
