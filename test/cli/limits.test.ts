import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chat, object, paste } from '../unit/support';
import { callbench } from './command';

/** Runs with a heap that is too small to process the input, to prove that the input is rejected first. */
const capped = (args, input) => callbench(args, input, { NODE_OPTIONS: '--max-old-space-size=64' });

function expectRejected({ status, stderr }, message) {
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
}

test('a file past the limit is rejected without being read', ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'callbench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'huge.log');
  writeFileSync(file, '');
  truncateSync(file, 2 ** 30);
  expectRejected(capped(['check', file]), 'at most 128 MB');
  expectRejected(capped(['diff', file, file]), 'at most 128 MB');
  truncateSync(file, 100 * 2 ** 20);
  expectRejected(capped(['check', file, file]), 'at most 128 MB');
});

test('standard input past the limit is rejected', () => {
  expectRejected(capped(['check', '-'], Buffer.alloc(130 * 2 ** 20, ' ')), 'at most 128 MB');
});

test.each([
  { name: 'JSON', input: '{"a":'.repeat(501) },
  { name: 'a million levels of JSON', input: '[{"a":'.repeat(500_000) },
  { name: 'a million levels of Python', input: "[{'a': ".repeat(500_000) },
])('nesting past the limit is rejected in $name', ({ input }) =>
  expectRejected(capped(['check', '-'], input), '500 levels'),
);

const ref = (name) => ({ $ref: `#/$defs/${name}` });
const doubling = Array.from({ length: 60 }, (_, i) => [i, { allOf: [ref(i + 1), ref(i + 1)] }]);

test.each([
  { name: 'loops', $defs: { 0: ref(1), 1: ref(0) }, message: 'leads back to itself' },
  { name: 'expands too far', $defs: { ...Object.fromEntries(doubling), 60: { type: 'string' } }, message: '100,000' },
])('a schema that $name is named, and its call is not checked', ({ $defs, message }) => {
  const tool = chat.tool('tide', object({ port: ref(0) }, { $defs }));
  const input = paste(chat.request([tool]), chat.response(chat.assistant(chat.call('c', 'tide', { port: 1 }))));
  const { calls, findings } = JSON.parse(capped(['check', '-', '--json'], input).stdout);
  expect(calls[0].verdict).toBe('unchecked');
  expect(findings.map((finding) => finding.message).join()).toContain(message);
});
