import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import type { CheckJob } from '../job';
import { WatchedThread } from '../watched-thread';
import type { StreamedFile } from './chunks';
import type { AnswerTo, Task } from './part';

/** With more threads, reading the file and merging the results limit the speed, and memory would grow for nothing. */
const MAX_THREADS = 8;

/** One thread for each core. */
export class Pool {
  private readonly threads: WatchedThread<Task, AnswerTo<Task>>[];

  constructor(job: CheckJob, files: readonly StreamedFile[]) {
    // By default a heap may grow fourfold between two collections, and little of it is still in use.
    setFlagsFromString('--heap-growing-percent=150');
    const url = new URL(import.meta.resolve('./stream-thread.js'));
    const length = Math.min(availableParallelism(), MAX_THREADS);
    this.threads = Array.from({ length }, () => new WatchedThread(url, { job, files }));
  }

  /** Checks each item's task. `onAnswer` is called in the order of the items, and can return false to stop. */
  async run<Item, T extends Task>(
    items: Iterator<Item>,
    toTask: (item: Item) => T,
    onAnswer: (item: Item, answer: AnswerTo<T>) => boolean | void,
  ): Promise<void> {
    const finished = new Map<number, [Item, AnswerTo<T>]>();
    let [started, delivered, isStopped] = [0, 0, false];
    const work = async (thread: WatchedThread<Task, AnswerTo<Task>>): Promise<void> => {
      for (let next; !isStopped && !(next = items.next()).done;) {
        const position = started++;
        finished.set(position, [next.value, (await thread.run(toTask(next.value))) as AnswerTo<T>]);
        for (let ready; !isStopped && (ready = finished.get(delivered)); finished.delete(delivered++))
          isStopped = onAnswer(...ready) === false;
      }
    };
    await Promise.all(this.threads.map(work));
  }

  close(): void {
    for (const thread of this.threads) thread.close();
  }
}
