import { Worker } from 'node:worker_threads';
import { InputError } from '../core/limits';
import { Watchdog } from '../core/schema/time-limit';
import { readInput, readInputs } from './files';
import type { Job, JobResult, ThreadMessage } from './job';
import { hasColour } from './terminal';

/** Does a job on the files in a thread, which is replaced whenever a pattern holds it up. Returns the exit status. */
export async function runJob(job: Job, paths: string[]): Promise<number> {
  const files = job.command === 'check' ? readInputs(paths) : Promise.all(paths.map((path) => readInput(path)));
  let thread: Worker | undefined;
  const { output, status, inputError } = await new Promise<JobResult>((resolve, reject) => {
    const watchdog = new Watchdog(start);
    function start(): void {
      void thread?.removeAllListeners('message').terminate();
      const workerData = { job, watchdogConfig: watchdog.config, hasColour };
      thread = new Worker(new URL(import.meta.resolve('./thread.js')), { workerData });
      thread.on('message', (report: ThreadMessage) =>
        'beat' in report ? watchdog.onHeartbeat(report.beat) : resolve(report.outcome),
      );
      thread.on('error', reject);
      files.then((read) => thread!.postMessage(read), reject);
    }
    start();
  }).finally(() => void thread!.terminate());
  process.stdout.write(`${output}\n`);
  if (inputError) throw new InputError(inputError);
  return status;
}
