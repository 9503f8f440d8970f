import { parentPort, workerData } from 'node:worker_threads';
import { createAnalyzer } from '../../core/analyzer';
import type { WatchdogConfig } from '../../core/schema/time-limit';
import type { CheckJob } from '../job';
import type { ThreadMessage } from '../watched-thread';
import { createPartChecker } from './check-part';
import type { StreamedFile } from './chunks';
import type { MaskTask, PartAnswer, PartTask } from './part';
import { readPart } from './read-part';

const { job, files, watchdogConfig } = workerData as {
  job: CheckJob;
  files: StreamedFile[];
  watchdogConfig: WatchdogConfig;
};
const send = (message: ThreadMessage<PartAnswer | string[]>): void => parentPort?.postMessage(message);
const analyzer = createAnalyzer({ watchdog: { config: watchdogConfig, send: (heartbeat) => send({ heartbeat }) } });
const checkPart = createPartChecker(analyzer, files, job);

async function mask({ segments, texts, spans }: MaskTask): Promise<string[]> {
  const { maskerFor, quotedContext } = await import('../../core/reports/masking');
  return texts.map(maskerFor(quotedContext(readPart(files, segments), { spans, texts })));
}

// A rejection ends the thread with that error, which the host then reports.
parentPort?.on('message', (task: PartTask | MaskTask) => {
  void ('texts' in task ? mask(task) : checkPart(task)).then((result) => send({ result }));
});
