import { InputError } from '../core/limits';
import { readInputs } from './files';
import type { Job } from './job';
import { runInThread } from './run-in-thread';
import { hasColor } from './terminal';

/** Runs a job on these files and prints its output. Returns the exit status. */
export async function runJob(job: Job, paths: string[]): Promise<number> {
  const runs = job.command === 'check' ? [paths] : paths.map((path) => [path]);
  const { output, status, inputError } = await runInThread(job, Promise.all(runs.map(readInputs)), hasColor);
  process.stdout.write(`${output}\n`);
  if (inputError) throw new InputError(inputError);
  return status;
}
