import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { chat, object, paste } from '../unit/support';
import { callbench } from './command';

const home = mkdtempSync(join(tmpdir(), 'callbench-'));
afterAll(() => rmSync(home, { recursive: true }));

function file(name, content) {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const trip = (args, city = { enum: ['Zürich'] }) =>
  paste(
    chat.request([chat.tool('trip', object({ city }))]),
    chat.response(chat.assistant(chat.call('c', 'trip', args))),
  );
const report = (...paths) => JSON.parse(callbench(['check', ...paths, '--json']).stdout);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  { name: 'utf8-bom.json', encode: (text) => `\ufeff${text}` },
  { name: 'utf16le.json', encode: utf16 },
  { name: 'utf16be.json', encode: (text) => utf16(text).swap16() },
  { name: 'utf8.json.gz', encode: (text) => gzipSync(text) },
  { name: 'utf16.json.gz', encode: (text) => gzipSync(utf16(text)) },
])('$name is read', ({ name, encode }) => {
  const { calls } = report(file(name, encode(trip({ city: 'Zärich' }))));
  expect(calls).toMatchObject([{ arguments: { city: 'Zärich' }, verdict: 'invalid' }]);
});

test.each([
  { name: 'in the value', text: trip({ city: 'Zärich' }), verdict: 'unchecked', says: 'The value has bytes' },
  {
    name: 'in the schema',
    text: trip('{"city":"Z\\u00fcrich"}'),
    verdict: 'unchecked',
    says: 'The schema has bytes',
  },
  {
    name: 'in a description',
    text: trip({ city: 1 }, { type: 'string', description: 'Such as Zürich' }),
    verdict: 'invalid',
    says: 'string',
  },
])('Windows-1252 $name gives $verdict', ({ text, verdict, says }) => {
  const { calls, findings } = report(file('1252.json', Buffer.from(text, 'latin1')));
  expect(calls[0].verdict).toBe(verdict);
  expect(findings.filter(({ call }) => call === 0)).toMatchObject([
    { message: expect.stringContaining(says), line: expect.any(Number) },
  ]);
});

test('a directory is read in order, without hidden files and links to directories', () => {
  const paths = ['logs/2.json', 'logs/10.json', 'logs/old/1.json'].map((name) => file(name, trip({ city: name })));
  file('logs/.DS_Store', 'x');
  symlinkSync(join(home, 'logs'), join(home, 'logs/loop'));
  expect(report(join(home, 'logs')).conversations.map(({ source }) => source)).toEqual(paths);
});

test('a diff warns that undecodable bytes can hide a difference', () => {
  const [a, b] = ['Zürich', 'Zärich'].map((city, index) => file(`${index}.json`, Buffer.from(`["${city}"]`, 'latin1')));
  expect(callbench(['diff', a, b]).stdout).toContain('has bytes that are not UTF-8');
});

test('a diff reads a directory as one run', () => {
  const { calls } = JSON.parse(callbench(['diff', 'samples/clean-run', 'samples/ticket-lookup', '--json']).stdout);
  expect(calls.map(({ status }) => status).sort()).toEqual(['added', 'added', 'added', 'removed', 'removed']);
});

const good = 'samples/clean-run/chat.json';
const members = Array(200).fill(gzipSync(Buffer.alloc(2 ** 20, ' ')));
mkdirSync(join(home, 'empty'));

test.each([
  { path: join(home, 'missing.json'), says: 'no such file' },
  { path: join(home, 'empty'), says: 'has no files' },
  { path: file('plain.gz', readFileSync(good)), says: 'incorrect header' },
  { path: file('cut.gz', gzipSync(readFileSync(good)).subarray(0, 200)), says: 'unexpected end' },
  { path: file('huge.gz', Buffer.concat(members)), says: 'at most 128 MB' },
  { path: file('picture.png', Buffer.from([0x89, 0x50, 0, 0xff])), says: 'no tools, calls or results' },
])('a file that says "$says" beside a good one exits with 2, and is named', ({ path, says }) => {
  const { status, stderr } = callbench(['check', good, path]);
  expect(stderr).toContain(path);
  expect(stderr).toContain(says);
  expect(status).toBe(2);
});
