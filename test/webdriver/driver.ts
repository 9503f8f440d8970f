import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { vi } from 'vitest';

const REQUEST_TIMEOUT_MS = 90_000;

export const BROWSERS = [
  {
    name: 'Firefox',
    command: ['geckodriver', '--websocket-port=0'],
    capabilities: { 'moz:firefoxOptions': { args: ['-headless'] } },
  },
  // WebKitGTK has no headless mode.
  { name: 'WebKit', command: ['xvfb-run', '-a', '-s', '-screen 0 1440x900x24', 'WebKitWebDriver'], capabilities: {} },
];

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function request(method, url, body?) {
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const response = await fetch(url, {
    method,
    signal,
    headers: { 'content-type': 'application/json' },
    ...(body && { body: JSON.stringify(body) }),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Starts a browser. `send` sends it one WebDriver command, and `stop` ends all its processes. */
export async function startBrowser({ command: [program, ...args], capabilities }) {
  const port = await freePort();
  const folder = mkdtempSync(`${tmpdir()}/callbench-browser-`);
  const env = { ...process.env, TMPDIR: folder, WEBKIT_DISABLE_COMPOSITING_MODE: '1' };
  // In its own process group, so that one signal also ends a browser that hangs.
  const driver = spawn(program, [...args, `--port=${port}`], {
    env,
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  await once(driver, 'spawn').catch(() => {
    throw new Error(`${program} is not on PATH. See "Working on it" in docs/architecture.md.`);
  });
  let log = '';
  driver.stderr.on('data', (text) => (log += text));

  async function stop() {
    if (driver.exitCode === null) {
      process.kill(-Number(driver.pid), 'SIGTERM');
      await once(driver, 'exit');
    }
    driver.stderr.destroy();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }

  try {
    const address = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => request('GET', `${address}/status`), { timeout: 30_000, interval: 200 });
    const alwaysMatch = { ...capabilities, timeouts: { pageLoad: 60_000, script: 60_000 } };
    const { sessionId } = await request('POST', `${address}/session`, { capabilities: { alwaysMatch } });
    const send = (path, body = {}) => request('POST', `${address}/session/${sessionId}/${path}`, body);
    return { send, stop };
  } catch (error) {
    await stop();
    throw new Error(`${program} did not start a browser.\n${log}`, { cause: error });
  }
}
