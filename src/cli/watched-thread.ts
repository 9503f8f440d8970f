import { Worker } from 'node:worker_threads';
import { InputError } from '../core/limits';
import { Watchdog, type Heartbeat } from '../core/schema/time-limit';

export type ThreadMessage<Result> = { heartbeat: Heartbeat } | { result: Result };

/** A thread that does one task at a time. When a pattern runs too long, a new thread does the task again without it. */
export class WatchedThread<Task, Result> {
  private readonly watchdog = new Watchdog(() => this.restart());
  private worker: Worker;
  private pending: { task: Task; resolve: (result: Result) => void; reject: (error: Error) => void } | undefined;
  private failure: Error | undefined;

  /** The thread starts at once, so that it loads while the caller prepares the first task. */
  constructor(
    private readonly url: URL,
    private readonly data: object,
  ) {
    this.worker = this.start();
  }

  run(task: Task): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.pending = { task, resolve, reject };
      this.worker.postMessage(task);
    });
  }

  close(): void {
    this.watchdog.onHeartbeat('idle');
    void this.worker.removeAllListeners('message').terminate();
  }

  private start(): Worker {
    const { url, data, watchdog } = this;
    // The flags of a program that uses the library, such as `--input-type`, may be invalid for a thread.
    return new Worker(url, { workerData: { ...data, watchdogConfig: watchdog.config }, execArgv: [] })
      .on('message', (message: ThreadMessage<Result>) =>
        'heartbeat' in message ? watchdog.onHeartbeat(message.heartbeat) : this.pending?.resolve(message.result),
      )
      .on('error', (error: Error) => {
        // An error loses its class when it leaves the thread.
        this.failure = error.name === 'InputError' ? new InputError(error.message) : error;
        this.pending?.reject(this.failure);
      });
  }

  private restart(): void {
    this.close();
    this.worker = this.start();
    if (this.pending) this.worker.postMessage(this.pending.task);
  }
}
