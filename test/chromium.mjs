import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** Keeps the browser from calling home, which on a closed network only makes it slow. */
export const QUIET_FLAGS = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function find() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function install() {
  const run = (command) =>
    spawnSync(command, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  const hasApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  run(hasApt ? 'apt-get update -qq && apt-get install -y -qq chromium' : 'npx playwright install --no-shell chromium');
}

/** The Chromium named by CHROMIUM_PATH, or one on PATH, or one installed now. */
export function chromiumPath() {
  const named = process.env.CHROMIUM_PATH;
  if (named && !existsSync(named)) throw new Error(`CHROMIUM_PATH names ${named}, which does not exist.`);
  if (!named && !find()) install();
  const path = named || find();
  if (path) return path;
  throw new Error(
    'No Chromium was found, and installing one failed. Run "sudo apt-get install chromium", or set CHROMIUM_PATH to a Chrome or Chromium executable.',
  );
}
