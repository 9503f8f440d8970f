import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { record, status } from '../unit/summary/runs';
import { paste } from '../unit/support';
import { callbench } from './command';

const [BEFORE, AFTER] = ['samples/prompt-before/chat.json', 'samples/prompt-after/chat.json'];
const folder = mkdtempSync(join(tmpdir(), 'callbench-'));
afterAll(() => rmSync(folder, { recursive: true }));

function diff(a, b, ...options) {
  writeFileSync(join(folder, 'a.json'), a);
  return callbench(['diff', join(folder, 'a.json'), '-', ...options], b);
}

test('reports one row for each aligned call', () => {
  const { status, stdout } = callbench(['diff', BEFORE, AFTER, '--json']);
  const { version, calls } = JSON.parse(stdout);
  expect([status, version]).toEqual([1, 1]);
  expect(calls.map((call) => call.status)).toEqual(['same', 'added', 'changed', 'moved', 'same', 'changed']);
  expect(calls[2]).toMatchObject({ tool: 'create_return', trend: 'fixed' });
  expect(calls[2].changes[0]).toEqual({
    part: 'arguments',
    pointer: '/reason',
    before: 'too small',
    after: 'wrong_size',
  });
});

test('starts with the first call in which the runs differ', () => {
  const { stdout } = callbench(['diff', BEFORE, AFTER]);
  expect(stdout).toMatch(/^The calls first differ at call 2 of B, get_return_policy\./);
  expect(stdout).toContain('arguments /reason  "too small" → "wrong_size"');
  expect(stdout).toContain('short{+ and friendly+}');
});

test('exits with 0 for no difference', () => {
  expect(callbench(['diff', BEFORE, BEFORE])).toMatchObject({ status: 0, stdout: 'No differences\n' });
  expect(diff('\ufeff{"a":1.0,"b":2}', '{"b":2,"a":1}').status).toBe(0);
});

test('compares plain values exactly, with a patch', () => {
  const { status, stdout } = diff('{"id":1234567890123456789}', '{"id":1234567890123456788}', '--json');
  expect(status).toBe(1);
  expect(stdout).toContain('"patch":[{"op":"replace","path":"/id","value":1234567890123456788}]');
});

test('takes filters, and says how much they hide', () => {
  const result = diff('{"at":1,"tags":[1,2]}', '{"at":2,"tags":[2,1]}', '--ignore', '/at', '--unordered', '/tags');
  expect(result).toMatchObject({ status: 0, stdout: 'No differences · 2 hidden\n' });
});

test('compares traffic as values when asked', () => {
  const { changes } = JSON.parse(callbench(['diff', BEFORE, AFTER, '--values', '--json']).stdout);
  expect(changes).toContainEqual({ part: 'value', pointer: '/temperature', before: 0.7, after: 0.2 });
});

test('prints no control character from its input', () => {
  const value = (end) =>
    JSON.stringify({ '\x1b[2J': `\x9b${end}`, long: `\x1b]0;title\x07 \u202e a long enough text ${end}` });
  for (const options of [[], ['--json']]) {
    const { status, stdout } = diff(value('one'), value('two'), ...options);
    expect(status).toBe(1);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
});

test.each([
  { paths: [BEFORE], input: '', message: 'Name two files' },
  { paths: ['-', '-'], input: '', message: 'Only one of A and B' },
  { paths: [BEFORE, 'missing.json'], input: '', message: 'Cannot read missing.json' },
  { paths: ['package.json', '-'], input: '{"a":', message: 'stdin is not JSON' },
  { paths: ['samples/clean-run/mcp.log', '-'], input: '{"a":1}', message: 'is a run and stdin is not' },
])('exits with 2 for $paths', ({ paths, input, message }) => {
  const { status, stdout, stderr } = callbench(['diff', ...paths], input);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
});

test('compares two runs of many, and two conversations of one run', () => {
  const run = (...values) => paste(...values.map((value, index) => record({ run: index + 1, sent: status(value) })));
  const { stdout } = diff(run('open', 'open'), run('open', 'Open'));
  expect(stdout).toMatch(/^Conversations\n {2}newly fails {2}run 2 {2}find \/status: arguments\/enum\n/);
  expect(stdout).toMatch(/Failing conversations +0 +1 \(50%\) +\+50\n/);
  const within = callbench(['diff', '-', '--conversation', 'run 1', '--conversation', '2'], run('open', 'Open'));
  expect(within.stdout).toContain('arguments /status  "open" → "Open"');
  expect(within.status).toBe(1);
});
