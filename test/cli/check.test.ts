import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { FLAKY } from '../unit/summary/runs';
import { chat, paste, rpc } from '../unit/support';
import { callbench } from './command';

const sample = (folder) => readdirSync(`samples/${folder}`).map((name) => `samples/${folder}/${name}`);

test.each([
  { folder: 'clean-run', status: 0, verdicts: ['valid/valid', 'valid/valid'] },
  { folder: 'ticket-lookup', status: 1, verdicts: ['valid/valid', 'valid/valid', 'valid/unchecked'] },
  { folder: 'error-message', status: 1, verdicts: [] },
  { folder: 'model-text', status: 1, verdicts: [] },
  { folder: 'truncated-arguments', status: 1, verdicts: ['unparsable/unchecked'] },
  {
    folder: 'bad-structured-content',
    status: 1,
    verdicts: ['valid/valid', 'valid/invalid', 'valid/invalid', 'valid/missing'],
  },
  { folder: 'knowledge-search', status: 1, verdicts: ['invalid/unchecked', 'valid/unchecked'] },
])('the sample $folder exits with $status', ({ folder, status, verdicts }) => {
  const run = callbench(['check', ...sample(folder), '--json']);
  expect(JSON.parse(run.stdout).calls.map(({ verdict, output }) => `${verdict}/${output}`)).toEqual(verdicts);
  expect(run.status).toBe(status);
});

test('a finding points into an escaped arguments string', () => {
  const [file] = sample('knowledge-search');
  const [finding] = JSON.parse(callbench(['check', file, '--json']).stdout).findings;
  expect(finding).toMatchObject({
    severity: 'error',
    tool: 'search_knowledge',
    call: 0,
    pointer: '/top_k',
    source: file,
  });
  expect(
    readFileSync(file, 'utf8')
      .split('\n')
      [finding.line - 1].slice(finding.column - 1),
  ).toMatch(/^\\"3\\"/);
});

test('the report keeps every digit', () => {
  const input =
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","arguments":{"n":12345678901234567891}}}';
  expect(callbench(['check', '-', '--json'], input).stdout).toContain('"arguments":{"n":12345678901234567891}');
});

test('readable output lists each call and ends with the totals', () => {
  const { stdout } = callbench(['check', ...sample('ticket-lookup')]);
  expect(stdout).toContain('✓ ✓ ✗ –  3. find_tickets call_3');
  expect(stdout.trim().split('\n').at(-1)).toMatch(/^3 calls · 1 error/);
});

test.each([{ flags: [] }, { flags: ['--json'] }])(
  'no control character of the input is printed ($flags)',
  ({ flags }) => {
    const name = 'a\u001b[2J\u009b\u202e\r\u0007b';
    const input = paste(rpc.call(1, name, { [name]: 1 }), chat.response(chat.assistant(chat.call(name, name, name))));
    const { stdout, stderr } = callbench(['check', '-', ...flags], input);
    expect(stdout).toContain('\\u001b[2J');
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  },
);

test.each([
  { args: ['check', 'no-such-file'], input: '', message: 'Cannot read no-such-file: no such file' },
  { args: ['check'], input: '', message: 'Name a file' },
  { args: ['check', '-'], input: 'Good morning', message: 'no tools, calls or results' },
  { args: ['check', '-'], input: '\n', message: 'The text is empty' },
  { args: ['frobnicate'], input: '', message: 'no command "frobnicate"' },
  { args: ['--frob'], input: '', message: '--frob' },
  { args: ['--port', 'http'], input: '', message: '--port takes a number' },
])('$args is rejected with status 2', ({ args, input, message }) => {
  const { status, stderr } = callbench(args, input);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

test('an unreadable source beside a good one exits with 2, and is named', () => {
  const { status, stdout, stderr } = callbench(['check', ...sample('clean-run'), '-'], 'Good morning');
  expect(stderr).toMatch(/^callbench: stdin: /);
  expect(stdout).not.toContain('no errors');
  expect(status).toBe(2);
});

test('a failed tool alone exits with 0', () => {
  const failure = rpc.result(1, { content: [{ type: 'text', text: 'No seats' }], isError: true });
  const { status, stdout } = callbench(['check', '-'], paste(rpc.call(1, 'book', {}), failure));
  expect(stdout).toContain('1 failed at the tool');
  expect(status).toBe(0);
});

test('--version and --help', () => {
  expect(callbench(['--version']).stdout).toBe(`${version}\n`);
  expect(callbench(['--help']).stdout).toContain('callbench check FILE');
});

test('many conversations print grouped findings and the summary, and no line for a passing call', () => {
  const { stdout, status } = callbench(['check', '-', '--group-by', 'team'], paste(...FLAKY));
  expect(stdout).toContain('3× error  find /status: arguments/enum\n    2× "Shipped"\n    1× "SHIPPED"');
  expect(stdout).toMatch(/Replies with no call +1 \(16\.7%\)/);
  expect(stdout).toMatch(/By team\n.*\n +red +3 +2 \(66\.7%\)/);
  expect(stdout).not.toContain('✓');
  expect(stdout.trim().split('\n').at(-1)).toContain('7 calls · 4 errors');
  expect(status).toBe(1);
});
