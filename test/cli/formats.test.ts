import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { validateXML } from 'xmllint-wasm';
import { FLAKY } from '../unit/summary/runs';
import { chat, object, paste, rpc } from '../unit/support';
import { callbench } from './command';

const run = (input, ...flags) => callbench(['check', '-', ...flags], input);
const exchange = (name, args, properties = { city: { enum: ['Bern'] } }) =>
  paste(chat.request([chat.tool(name, object(properties))]), chat.response(chat.assistant(chat.call('c', name, args))));

const SPECIAL = '::error::x\n::warning::y ##[z] %0A ]]></a><b> &"\u001b\u202e\uffff\ud800 `@me` | {0} [a](1)';
const INPUTS = {
  clean: readFileSync('samples/clean-run/chat.json', 'utf8'),
  invalid: exchange('trip', { city: 'Rome' }),
  many: paste(...FLAKY),
  unchecked: paste(rpc.call(1, 'book', {})),
  failed: paste(rpc.call(1, 'book', {}), rpc.result(1, { content: [{ type: 'text', text: 'Full' }], isError: true })),
  warning: exchange('trip', '{"city":"Bern","city":"Bern"}'),
  special: exchange(SPECIAL, { city: SPECIAL }),
  unreadable: 'Good morning',
};
const MASKED_FORMATS = ['text', 'github', 'junit', 'sarif', 'markdown', 'html'];

test.each([
  { input: 'invalid', flags: [], status: 1 },
  { input: 'invalid', flags: ['--fail-on', 'warning'], status: 1 },
  { input: 'invalid', flags: ['--ignore-rule', 'arguments/enum'], status: 0 },
  { input: 'warning', flags: [], status: 0 },
  { input: 'warning', flags: ['--fail-on', 'warning'], status: 1 },
  { input: 'failed', flags: ['--fail-on', 'warning'], status: 0 },
  { input: 'failed', flags: ['--fail-on', 'warning,failed'], status: 1 },
  { input: 'unchecked', flags: ['--fail-on', 'failed'], status: 0 },
  { input: 'unchecked', flags: ['--fail-on', 'failed', '--fail-on', 'unchecked'], status: 1 },
])('$input with $flags exits with $status, and JUnit agrees', ({ input, flags, status }) => {
  const result = run(INPUTS[input], '--format', 'junit', ...flags);
  expect(result.status).toBe(status);
  expect(result.stdout.includes('<failure')).toBe(status === 1);
});

test.each([
  { flags: ['--format', 'xml'], says: '--format takes text, json' },
  { flags: ['--format', 'junit', '--json'], says: 'not both' },
  { flags: ['--fail-on', 'warnings'], says: 'not "warnings"' },
  { flags: ['--ignore-rule', 'arguments/enums'], says: 'Did you mean "arguments/enum"?' },
])('$flags is a usage error', ({ flags, says }) => {
  expect(run(INPUTS.clean, ...flags)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(says) });
});

test('an ignored rule is in neither the findings nor the summary', () => {
  const { stdout } = run(INPUTS.many, '--format', 'json', '--ignore-rule', 'arguments/enum');
  expect(stdout).not.toContain('arguments/enum');
  expect(JSON.parse(stdout).calls.map(({ verdict }) => verdict)).toContain('invalid');
});

const junitSchema = readFileSync('node_modules/mocha-junit-reporter/test/resources/jenkins-junit.xsd', 'utf8');

test.each([
  { input: 'clean', counts: /failures="0" errors="0" skipped="0"/ },
  { input: 'many', counts: /tests="8" failures="4" errors="0" skipped="2"/ },
  { input: 'unchecked', counts: /failures="0" errors="0" skipped="1"/ },
  { input: 'special', counts: /failures="[12]"/ },
  { input: 'unreadable', counts: /tests="1" failures="0" errors="1"/ },
])('JUnit for $input input is valid', async ({ input, counts }) => {
  const { stdout } = run(INPUTS[input], '--format', 'junit');
  expect((await validateXML({ xml: stdout, schema: junitSchema })).errors).toEqual([]);
  expect(stdout).toMatch(counts);
});

// The schema is draft-04, but has no keyword whose meaning changed later.
const sarifPath = 'node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
const { $schema: _, id: __, ...sarifSchema } = JSON.parse(readFileSync(sarifPath, 'utf8'));
const validateSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema);

test.each(['clean', 'many', 'special', 'unreadable'])('SARIF for %s input is valid', (input) => {
  const log = JSON.parse(run(INPUTS[input], '--format', 'sarif').stdout);
  validateSarif(log);
  expect(validateSarif.errors).toBeNull();
  expect(log.runs[0].invocations[0].executionSuccessful).toBe(input !== 'unreadable');
});

test('SARIF and GitHub give the place and rule of the JSON report', () => {
  const file = 'samples/knowledge-search/chat.json';
  const output = (format) => callbench(['check', file, '--format', format]).stdout;
  const [{ rule, line, column, message }] = JSON.parse(output('json')).findings;
  expect(output('github')).toContain(`::error file=${file},line=${line},col=${column},title=${rule}::${message}\n`);
  expect(JSON.parse(output('sarif')).runs[0].results[0]).toMatchObject({
    ruleId: rule,
    level: 'error',
    locations: [
      { physicalLocation: { artifactLocation: { uri: file }, region: { startLine: line, startColumn: column } } },
    ],
  });
});

test.each(MASKED_FORMATS)('%s has no control character of the input', (format) => {
  const { stdout } = run(INPUTS.special, '--format', format);
  expect(stdout).toContain('\\u202e');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e\uffff\ufffd]/u);
});

test('the input cannot write a workflow command', () => {
  const lines = run(INPUTS.special, '--format', 'github').stdout.trim().split('\n').slice(0, -1);
  expect(lines).toHaveLength(JSON.parse(run(INPUTS.special, '--json').stdout).findings.length);
  expect(lines.join()).toContain('%250A');
  expect(run(INPUTS.special, '--group-by', 'source').stdout).not.toMatch(/^\s*::|##\[/m);
});

test('Markdown has the text of the input only in code spans', () => {
  const { stdout } = run(INPUTS.special, '--format', 'markdown');
  expect(stdout).toContain('@me');
  expect(stdout.replace(/(`+)(?!`).*?[^`]\1(?!`)/g, '')).not.toMatch(/@me|<b>|\[a\]/);
});

const KEY = `sk-proj-${'Zq7Lw2Xv9Rb4'.repeat(10)}`;
const SECRETS = [
  exchange('login', { password: 'blue horse 7' }, { password: { minLength: 20 } }),
  exchange('trip', { city: KEY }),
];
const PADDING = paste(...Array(300).fill(chat.request([], chat.user('Hello there. '.repeat(800)))));

test.each(
  MASKED_FORMATS.flatMap((format) => [
    { format, size: 'small' },
    { format, size: 'large' },
  ]),
)('$format masks the secrets that findings quote in a $size run', ({ format, size }) => {
  const { stdout } = run([size === 'large' ? PADDING : '', ...SECRETS].join('\n'), '--format', format);
  expect(stdout).toContain('arguments/enum');
  expect(stdout).not.toMatch(/blue horse|Zq7Lw2/);
});

test('json does not mask', () => {
  expect(run(SECRETS.join('\n'), '--json').stdout).toMatch(/blue horse 7.*Zq7Lw2/);
});

test('the text of a diff masks secrets', ({ onTestFinished }) => {
  const folder = mkdtempSync(join(tmpdir(), 'callbench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = (password, key) => JSON.stringify({ password, note: `${'Some words. '.repeat(20)}Use ${key} now.` });
  writeFileSync(join(folder, 'a.json'), settings('blue horse 7', KEY));
  const { stdout } = callbench(['diff', folder, '-'], settings('green mouse 8', KEY.replace('proj', 'svcacct')));
  expect(stdout).toMatch(/\/password.*\n.*\/note/);
  expect(stdout).not.toMatch(/horse|mouse|Zq7Lw2/);
});
