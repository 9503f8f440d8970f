import { Worker } from 'node:worker_threads';
import { InputError } from '../core/limits';
import { Watchdog } from '../core/schema/time-limit';
import type { Job, JobInputs, JobResult, ThreadMessage } from './job';

/** Runs a job in a thread, and restarts the thread when a pattern runs too long. The thread starts before `inputs` are read. */
export function runInThread(job: Job, inputs: Promise<JobInputs>, hasColor = false): Promise<JobResult> {
  let thread: Worker | undefined;
  return new Promise<JobResult>((resolve, reject) => {
    const watchdog = new Watchdog(start);
    function start(): void {
      void thread?.removeAllListeners('message').terminate();
      const workerData = { job, watchdogConfig: watchdog.config, hasColor };
      // The flags of a program that uses the library, such as `--input-type`, may be invalid for a thread.
      thread = new Worker(new URL(/* @vite-ignore */ './thread.js', import.meta.url), { workerData, execArgv: [] });
      thread.on('message', (message: ThreadMessage) =>
        'heartbeat' in message ? watchdog.onHeartbeat(message.heartbeat) : resolve(message.result),
      );
      // An error loses its class when it leaves the thread.
      thread.on('error', (error: Error) => reject(error.name === 'InputError' ? new InputError(error.message) : error));
      inputs.then((read) => thread?.postMessage(read), reject);
    }
    start();
  }).finally(() => void thread?.terminate());
}
