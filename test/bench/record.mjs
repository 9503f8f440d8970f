import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { megabytes, printHead, printRow } from './figures.mjs';
import { COMMAND, PRINT_USAGE, SCRATCH, sized, usageIn } from './node.mjs';

/** A server that sends each line back. */
const SERVER = ['-e', 'process.stdin.pipe(process.stdout)'];

/** Sends one message at a time, and waits for its answer. Returns what the started process used. */
async function exchange(args, requests) {
  const child = spawn(process.execPath, [...PRINT_USAGE, ...args]);
  const stderr = text(child.stderr);
  const answers = createInterface({ input: child.stdout });
  let start;
  for (let id = 0; id <= requests; id++) {
    const params = { name: 'search', arguments: { query: `invoice ${id}` } };
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params })}\n`);
    await once(answers, 'line');
    // The first answer also waits for the processes to start.
    start ??= performance.now();
  }
  const roundTrip = (performance.now() - start) / requests;
  child.stdin.end();
  return { roundTrip, ...usageIn(await stderr) };
}

async function measure() {
  const path = `${SCRATCH}/recording.jsonl`;
  const recorder = [COMMAND, 'record', '--out', path, '--', process.execPath, ...SERVER];
  const precise = (value) => `${value.toPrecision(2)} ms`;
  for (const requests of [sized(10_000), sized(100_000)]) {
    const [direct, recorded] = [await exchange(SERVER, requests), await exchange(recorder, requests)];
    const cpu = recorded.cpu / (2 * requests);
    const times = [direct.roundTrip, recorded.roundTrip].map(precise);
    const messages = (2 * requests).toLocaleString('en-US');
    printRow(messages, ...times, precise(cpu) + (cpu < 1 ? '' : ' (missed)'), megabytes(recorded.memory));
    rmSync(path);
  }
}

export const heading = () =>
  printHead(
    'Recording a stdio server',
    'Messages',
    'Direct round trip',
    'Recorded round trip',
    'CPU for each message (< 1 ms)',
    'Memory',
  );
export const parts = { 'goals: record': measure };
