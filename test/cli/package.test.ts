import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

const home = mkdtempSync(join(tmpdir(), 'callbench-'));
const command = join(home, 'bin', 'callbench');
const sample = (name) => resolve('samples', name, 'chat.json');
const run = (...args) => spawnSync(command, args, { cwd: home, encoding: 'utf8' });

beforeAll(() => {
  // Packed from a copy with no sources, so that npm cannot rebuild the files that other tests are using.
  const copy = join(home, 'copy');
  const { scripts: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of manifest.files) cpSync(path, join(copy, path), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  const npm = (...args) => execFileSync('npm', [...args, '--silent'], { cwd: home, encoding: 'utf8' }).trim();
  const tarball = `./${npm('pack', copy)}`;
  npm('install', '--global', '--offline', '--prefix', home, tarball);
  writeFileSync(join(home, 'package.json'), '{"type":"module"}');
  npm('install', '--offline', '--no-audit', tarball);
  rmSync(copy, { recursive: true });
}, 120_000);
afterAll(() => rmSync(home, { recursive: true }));

test('the installed package checks and diffs with no dependency beside it', () => {
  expect(run('check', sample('clean-run')).status).toBe(0);
  expect(run('check', sample('truncated-arguments')).status).toBe(1);
  expect(run('diff', sample('clean-run'), sample('clean-run')).status).toBe(0);
  expect(run('diff', sample('clean-run'), sample('ticket-lookup')).status).toBe(1);
});

test('the installed package serves the page', async ({ onTestFinished }) => {
  const server = spawn(command, ['--port', '0'], { cwd: home });
  onTestFinished(() => void server.kill());
  const [address] = /http:\S+/.exec(String((await once(server.stdout, 'data'))[0]));
  expect(await (await fetch(address)).text()).toContain('<title>Callbench</title>');
});

test("the manual's example of the library passes, and fails on a run with an error", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8'));
  const runExample = (name) => {
    for (const file of ['before.jsonl', 'after.jsonl']) cpSync(sample(name), join(home, file));
    return spawnSync(process.execPath, ['--input-type=module', '-e', example], { cwd: home, encoding: 'utf8' });
  };
  expect(runExample('clean-run')).toMatchObject({ status: 0, stderr: '' });
  expect(runExample('knowledge-search').stderr).toContain('AssertionError');
});

test('the type declarations work with no other package', () => {
  const program = `import { check, diff, type Finding } from 'callbench';
    const source = { name: 'a', text: '' };
    export const findings: Finding[] = (await check([source], { groupBy: 'model' })).findings;
    export const hidden: number = (await diff(source, source)).hidden;
    export const verdict: number = (await check(source)).calls[0].verdict;`;
  writeFileSync(join(home, 'use.ts'), program);
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022', '--pretty', 'false'];
  const { stdout } = spawnSync(resolve('node_modules/.bin/tsc'), [...flags, 'use.ts'], { cwd: home, encoding: 'utf8' });
  expect(stdout.match(/^.*error.*/gm)).toEqual([
    expect.stringMatching(/^use\.ts\(5,.*not assignable to type 'number'/),
  ]);
});
