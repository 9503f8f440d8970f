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
  npm('install', '--global', '--offline', '--prefix', home, `./${npm('pack', copy)}`);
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
