import type { Job, JobInputs, JobResult } from './job';
import { WatchedThread } from './watched-thread';

/** Runs a job in a thread, which starts before `inputs` are read. */
export async function runInThread(job: Job, inputs: Promise<JobInputs>, hasColor = false): Promise<JobResult> {
  const url = new URL(/* @vite-ignore */ './thread.js', import.meta.url);
  const thread = new WatchedThread<JobInputs, JobResult>(url, { job, hasColor });
  try {
    return await thread.run(await inputs);
  } finally {
    thread.close();
  }
}
