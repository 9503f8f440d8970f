import { once } from 'node:events';
import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { callbench } from './command';
import { printedUrl, send, start, tempPath } from './recorder';

const startOpen = (...args) => start(['open', '--port', '0', ...args]);
const feedUrl = (address) => address.replace('/open#', '/sources?');

/** Returns a function that waits for the next changes. */
async function connect(command) {
  const [response] = await once(get(feedUrl(await printedUrl(command))), 'response');
  onTestFinished(() => void response.destroy());
  const lines = createInterface(response)
    .on('error', () => {})
    [Symbol.asyncIterator]();
  return async () => {
    const { value } = await lines.next();
    await lines.next();
    return JSON.parse(value.slice('data: '.length)).changes;
  };
}

test('gives the files only to a local request with the token', async () => {
  const file = tempPath();
  writeFileSync(file, '{}');
  const [address, other] = await Promise.all([printedUrl(startOpen(file)), printedUrl(startOpen(file))]);
  const { origin, hostname } = new URL(address);
  const refused = [
    send(`${origin}/sources`),
    send(`${origin}/sources?${new URL(other).hash.slice(1)}`),
    send(feedUrl(address), { headers: { host: 'foreign.test' } }),
    send(feedUrl(address), { headers: { origin: new URL(other).origin } }),
  ];
  expect([hostname, ...(await Promise.all(refused)).map(({ status }) => status)]).toEqual([
    '127.0.0.1',
    403,
    403,
    403,
    403,
  ]);

  const policyOf = (html) => /connect-src ([^;]+)/.exec(html)[1];
  const pages = await Promise.all([address, origin].map(async (url) => (await fetch(url)).text()));
  expect([...pages, readFileSync('dist/index.html', 'utf8')].map(policyOf)).toEqual(["'self'", "'none'", "'none'"]);
});

test('reads standard input, to its end or as it arrives', async () => {
  const [whole, watched] = [startOpen(), startOpen('-', '--watch')];
  whole.stdin.end('{"a":1}');
  const [nextOfWhole, next] = await Promise.all([connect(whole), connect(watched)]);
  expect(await nextOfWhole()).toEqual([{ name: 'stdin', isAppended: false, text: '{"a":1}' }]);
  expect(await next()).toEqual([]);
  watched.stdin.write('{"a":1}\n{"b"');
  expect(await next()).toEqual([{ name: 'stdin', isAppended: true, text: '{"a":1}\n' }]);
});

test('follows a file that is created, extended in parts, truncated and replaced', async () => {
  const name = tempPath();
  const next = await connect(startOpen(name, '--watch'));
  expect(await next()).toEqual([]);
  const bytes = Buffer.from('{"a":1}\n{"b":"é"}\n');
  writeFileSync(name, bytes.subarray(0, 15));
  expect(await next()).toEqual([{ name, isAppended: true, text: '{"a":1}\n' }]);
  appendFileSync(name, bytes.subarray(15));
  expect(await next()).toEqual([{ name, isAppended: true, text: '{"b":"é"}\n' }]);
  writeFileSync(`${name}.new`, '{"c":1}\n{"d":"longer"}');
  renameSync(`${name}.new`, name);
  expect(await next()).toEqual([{ name, isAppended: false, text: '{"c":1}\n{"d":"longer"}' }]);
  writeFileSync(name, '');
  expect(await next()).toEqual([{ name, isAppended: false, text: '' }]);
});

test('names a file that cannot be read', () => {
  const { status, stderr } = callbench(['open', 'missing.jsonl']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('missing.jsonl')]);
});

test('sends added lines alone, and the whole file when earlier text has changed too', async () => {
  const name = tempPath();
  writeFileSync(name, '\ufeff{"a":1}\n');
  const next = await connect(startOpen(name, '--watch'));
  expect(await next()).toEqual([{ name, isAppended: false, text: '{"a":1}\n' }]);
  appendFileSync(name, '{"b":"é"}\n');
  expect(await next()).toEqual([{ name, isAppended: true, text: '{"b":"é"}\n' }]);
  writeFileSync(name, '\ufeff{"a":2}\n{"b":"é"}\n{"c":3}\n', { flag: 'r+' });
  expect(await next()).toEqual([{ name, isAppended: false, text: '{"a":2}\n{"b":"é"}\n{"c":3}\n' }]);
});

test('a file that two paths contain is sent once', async () => {
  const name = tempPath();
  writeFileSync(name, '{"a":1}\n');
  const next = await connect(startOpen(name, name, '--watch'));
  await next();
  for (const text of ['{"b":2}\n', '{"c":3}\n']) {
    appendFileSync(name, text);
    expect(await next()).toEqual([{ name, isAppended: true, text }]);
  }
});
