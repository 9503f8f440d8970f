import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const SCRATCH = fileURLToPath(new URL('../../test-results/bench', import.meta.url));
mkdirSync(SCRATCH, { recursive: true });

export const COMMAND = 'dist-cli/callbench.js';

/** `BENCH_SIZE=0.01` makes the inputs of the command's parts a hundredth as large, to try a part quickly. */
export const sized = (amount) => Math.ceil(amount * Number(process.env.BENCH_SIZE ?? 1));

/** Flags that make Node print what it used as the last line of standard error. */
export const PRINT_USAGE = [
  '--import',
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))',
];

export function usageIn(stderr) {
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(String(stderr).trim().split('\n').at(-1));
  return { memory: maxRSS / 1024, cpu: (userCPUTime + systemCPUTime) / 1000 };
}

/** Runs Node, and returns its time, its CPU time and its peak memory. */
export function inNode(...args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, [...PRINT_USAGE, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} failed: ${String(stderr)}`);
  return { ms: performance.now() - start, ...usageIn(stderr) };
}
