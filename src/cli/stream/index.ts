import { expandPaths } from '../files';
import type { CheckJob } from '../job';
import { openLargeFiles } from './large-files';

/** Checks large JSON Lines files on all cores. Returns the exit status, or undefined to have them read at once. */
export async function checkStreamed(job: CheckJob, paths: string[]): Promise<number | undefined> {
  // An HTML report contains the input itself.
  if (job.format === 'html') return undefined;
  const files = openLargeFiles(await expandPaths(paths));
  return files && (await import('./check-files')).checkFiles({ ...job, format: job.format }, files);
}
