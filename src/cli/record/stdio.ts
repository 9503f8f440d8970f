import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { InputError } from '../../core/limits';
import type { RecordFields } from '../../core/read/record-format';
import { LineSplitter, TOO_LARGE } from './buffers';
import type { RecordFile } from './record-file';

const FORWARDED_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGUSR1', 'SIGUSR2'] as const;

function forward(input: Readable, output: Writable, file: RecordFile, fields: RecordFields): void {
  const lines = new LineSplitter((line) => {
    if (line === undefined) file.append({ ...fields, omitted: TOO_LARGE });
    else if (line.trim() !== '') file.append(fields, line.trimEnd());
  });
  // This listener is added before the pipe's, so a line is recorded before it is forwarded.
  input.on('data', (chunk: Buffer) => lines.add(chunk)).on('end', () => lines.end());
  input.pipe(output);
  // If the receiver has closed its end, the sender must see a closed pipe too.
  output.on('error', () => input.destroy());
}

/** Runs a stdio MCP server and records both directions. Returns the server's exit status. */
export async function recordStdio(file: RecordFile, id: string, command: string, args: string[]): Promise<number> {
  const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  for (const signal of FORWARDED_SIGNALS) process.on(signal, () => server.kill(signal));
  await once(server, 'spawn').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`Cannot start ${command}: ${error.code === 'ENOENT' ? 'no such program' : error.message}`);
  });
  forward(process.stdin, server.stdin, file, { from: 'client', session_id: id });
  forward(server.stdout, process.stdout, file, { from: 'server', session_id: id });
  server.once('exit', () => FORWARDED_SIGNALS.forEach((signal) => process.removeAllListeners(signal)));

  const [status, signal] = (await once(server, 'close')) as [number, null] | [null, NodeJS.Signals];
  process.stdin.destroy();
  if (signal === null) return status;
  // Wait until all output is written, and then end as the server did. Node ignores SIGPIPE, which gives a status.
  process.once('beforeExit', () => process.kill(process.pid, signal));
  return 128 + constants.signals[signal];
}
