import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { callbench, COMMAND } from './command';

/** A path in a folder that is removed after the test. */
export function tempPath(name = 'run.jsonl') {
  const folder = mkdtempSync(join(tmpdir(), 'callbench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

/** Starts the command, and ends it after the test. */
export function start(args) {
  const child = spawn(process.execPath, [COMMAND, ...args]);
  onTestFinished(() => void child.kill());
  return child;
}

export const printedUrl = async (child) => /http:\S+/.exec(String((await once(child.stdout, 'data'))[0]))[0];
export const startProxy = (out, upstream) => printedUrl(start(['record', '--out', out, '--upstream', upstream]));

/** Starts a server on the loopback address and returns its origin. */
export async function startMock(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Unlike fetch, this sends any header and does not decompress. */
export async function send(url, options = {}, body = '') {
  const [response] = await once(request(url, { method: 'POST', ...options }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

export const recordsIn = (path) =>
  readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const reportOf = (path) => JSON.parse(callbench(['check', path, '--json']).stdout);
export const problemsIn = ({ findings }) =>
  findings.filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);
