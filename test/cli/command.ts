import { spawnSync } from 'node:child_process';

export const COMMAND = 'dist-cli/callbench.js';

/** Runs the built command to its end. */
export function callbench(args, input = '', env = {}) {
  return spawnSync(process.execPath, [COMMAND, ...args], {
    input,
    encoding: 'utf8',
    timeout: 100_000,
    maxBuffer: 2 ** 30,
    env: { ...process.env, ...env },
  });
}
