import { parentPort, workerData } from 'node:worker_threads';
import type { Source } from '../core/read/reading';
import { reportMatches, type Orders } from '../core/schema/time-limit';
import type { Job, Report } from './job';

const { job, orders } = workerData as { job: Job; orders: Orders };
const send = (report: Report): void => parentPort!.postMessage(report);
const given = new Promise<Source[]>((resolve) => parentPort!.once('message', resolve));

reportMatches((beat) => send({ beat }), orders);
// All of this loads while the host is still reading the files.
const outcome =
  job.command === 'check'
    ? await (await import('./check')).check(await given, job.asJson)
    : await (await import('./diff')).diff(await given, job);
send({ outcome });
