import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { callbench, COMMAND } from './command';

const server = spawn(process.execPath, [COMMAND, '--port', '0']);
const { hostname, port } = new URL(/http:\S+/.exec(String((await once(server.stdout, 'data'))[0]))[0]);
afterAll(() => server.kill());

/** Unlike fetch, this sends the path exactly as written. */
async function statusOf(path) {
  const [response] = await once(get({ hostname, port, path }), 'response');
  response.resume();
  return response.statusCode;
}

test('serves the page on the loopback address', async () => {
  expect([hostname, await statusOf('/')]).toEqual(['127.0.0.1', 200]);
});

test.each(['/../package.json', '/%2e%2e/package.json', '/..%2fpackage.json', '/assets/', '/%'])(
  'serves nothing at %s',
  async (path) => {
    expect(await statusOf(path)).toBe(404);
  },
);

test('reports an error when the requested port is in use', () => {
  const { status, stderr } = callbench(['--port', port]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('already in use')]);
});

test.each(['example.test', 'ftp://example.test/', 'https://me:pw@example.test/', 'https://example.test/#a'])(
  'rejects --public-url %s',
  (url) => {
    const { status, stderr } = callbench(['--port', '0', '--public-url', url]);
    expect([status, stderr]).toEqual([2, expect.stringContaining('--public-url takes an http or https URL')]);
  },
);
