import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import type { Source } from '../core/read/types';
import { reportMatches, type WatchdogConfig } from '../core/schema/time-limit';
import type { InputFile, Job, Report } from './job';

const { job, orders } = workerData as { job: Job; orders: WatchdogConfig };
const send = (report: Report): void => parentPort!.postMessage(report);
const toSource = ({ name, bytes }: InputFile): Source => ({
  name,
  text: Buffer.from(bytes.buffer, 0, bytes.length).toString(),
});
const given = once(parentPort!, 'message').then(([files]: InputFile[][]) => files!.map(toSource));

reportMatches((beat) => send({ beat }), orders);
// All of this loads while the host is still reading the files.
const outcome =
  job.command === 'check'
    ? await (await import('./check')).check(await given, job.asJson)
    : await (await import('./diff')).diff(await given, job);
send({ outcome });
