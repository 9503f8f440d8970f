import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { createAnalyzer } from '../core/analyzer';
import type { Source } from '../core/read/types';
import type { WatchdogConfig } from '../core/schema/time-limit';
import type { InputFile, Job, ThreadMessage } from './job';

const { job, watchdogConfig } = workerData as { job: Job; watchdogConfig: WatchdogConfig };
const send = (report: ThreadMessage): void => parentPort!.postMessage(report);
const toSource = ({ name, bytes }: InputFile): Source => ({
  name,
  text: Buffer.from(bytes.buffer, 0, bytes.length).toString(),
});
const given = once(parentPort!, 'message').then(([files]: InputFile[][]) => files!.map(toSource));

const analyzer = createAnalyzer({ watchdog: { config: watchdogConfig, send: (beat) => send({ beat }) } });
// All of this loads while the host is still reading the files.
const outcome =
  job.command === 'check'
    ? await (await import('./check')).check(analyzer, await given, job.asJson)
    : await (await import('./diff')).diff(analyzer, await given, job);
send({ outcome });
