import { parentPort, workerData } from 'node:worker_threads';
import { createAnalyzer } from '../../core/analyzer';
import type { WatchdogConfig } from '../../core/schema/time-limit';
import type { CheckJob } from '../job';
import type { ThreadMessage } from '../watched-thread';
import { createPartChecker } from './check-part';
import type { StreamedFile } from './chunks';
import type { AnswerTo, SecretsTask, Task } from './part';
import { readPart } from './read-part';

const { job, files, watchdogConfig } = workerData as {
  job: CheckJob;
  files: StreamedFile[];
  watchdogConfig: WatchdogConfig;
};
const send = (message: ThreadMessage<AnswerTo<Task>>): void => parentPort?.postMessage(message);
const analyzer = createAnalyzer({ watchdog: { config: watchdogConfig, send: (heartbeat) => send({ heartbeat }) } });
const checkPart = createPartChecker(analyzer, files, job);

async function findSecrets({ segments, texts, spans }: SecretsTask): Promise<AnswerTo<SecretsTask>> {
  const { secretsNear } = await import('../../core/reports/masking');
  return secretsNear(readPart(files, segments), { spans, texts }).list();
}

// A rejection ends the thread with that error, which the host then reports.
parentPort?.on('message', (task: Task) => {
  void (task.kind === 'secrets' ? findSecrets(task) : checkPart(task)).then((result) => send({ result }));
});
