import { Worker } from 'node:worker_threads';
import { InputError } from '../core/limits';
import { Watchdog } from '../core/schema/time-limit';
import { readInput, readInputs } from './files';
import type { Job, JobResult, ThreadMessage } from './job';
import { hasColor } from './terminal';

/** Runs a job in a thread, and restarts the thread when a pattern runs too long. Returns the exit status. */
export async function runJob(job: Job, paths: string[]): Promise<number> {
  const files = job.command === 'check' ? readInputs(paths) : Promise.all(paths.map((path) => readInput(path)));
  let thread: Worker | undefined;
  const { output, status, inputError } = await new Promise<JobResult>((resolve, reject) => {
    const watchdog = new Watchdog(start);
    function start(): void {
      void thread?.removeAllListeners('message').terminate();
      const workerData = { job, watchdogConfig: watchdog.config, hasColor };
      thread = new Worker(new URL(import.meta.resolve('./thread.js')), { workerData });
      thread.on('message', (message: ThreadMessage) =>
        'heartbeat' in message ? watchdog.onHeartbeat(message.heartbeat) : resolve(message.result),
      );
      thread.on('error', reject);
      files.then((read) => thread?.postMessage(read), reject);
    }
    start();
  }).finally(() => void thread?.terminate());
  process.stdout.write(`${output}\n`);
  if (inputError) throw new InputError(inputError);
  return status;
}
