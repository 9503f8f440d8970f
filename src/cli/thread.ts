import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { createAnalyzer } from '../core/analyzer';
import type { WatchdogConfig } from '../core/schema/time-limit';
import type { Job, JobInputs, JobResult } from './job';
import { toSource } from './to-source';
import type { ThreadMessage } from './watched-thread';

const host = parentPort;
if (!host) throw new Error('This module runs only in a worker thread.');

const { job, watchdogConfig } = workerData as { job: Job; watchdogConfig: WatchdogConfig };
const send = (message: ThreadMessage<JobResult>): void => host.postMessage(message);
const runs = once(host, 'message').then(([inputs]) =>
  (inputs as JobInputs).map((run) => run.map((input) => ('text' in input ? input : toSource(input)))),
);

const analyzer = createAnalyzer({ watchdog: { config: watchdogConfig, send: (heartbeat) => send({ heartbeat }) } });
// The command's module is imported first, so that it loads while the host is still reading the files.
const result =
  job.command === 'check'
    ? await (await import('./check')).check(analyzer, (await runs).flat(), job)
    : await (await import('./diff')).diff(analyzer, await runs, job);
send({ result });
