import { wrap, type Remote } from 'comlink';
import { createSignal } from 'solid-js';
import { textAfter } from '../core/long-text';
import type { Source } from '../core/read/types';
import type { Analysis } from '../core/rules/analysis';
import { Watchdog, type Heartbeat } from '../core/schema/time-limit';
import type { RunReference } from '../worker/run-cache';
import type { CachedText, TextReference } from '../worker/text-cache';
import type { AnswerQuestion } from '../worker/main';
import type { Progress } from '../worker/progress';
import { splitTexts, type PieceMessage } from '../worker/text-pieces';
import type { Topics } from '../worker/topics';
import { hasLoadFailed, waitForRetry } from './load-chunk';

/** After sending for this long, the page handles other events before it continues. */
const MAX_SENDING_MS = 12;

/** A snapshot of a run. Pass it wherever a worker function takes an `Analysis`. */
export class RunInput {
  constructor(
    readonly slot: number,
    readonly sources: readonly Source[],
  ) {}
}

/** An editor's text, sent to the worker only when it changes. Pass it wherever a function takes a `CachedText`. */
export class TextInput {
  constructor(
    readonly slot: string,
    readonly text: string,
  ) {}
}

type Sent<Arg> = Arg extends Analysis ? RunInput : Arg extends CachedText ? TextInput : Arg;
type Sendable<Args> = { [I in keyof Args]: Sent<Args[I]> };
type ArgsOf<F> = F extends (...args: infer Args) => unknown ? Sendable<Args> : never;
type AnswerOf<F> = F extends (...args: never[]) => infer Result ? Awaited<Result> : never;

/** What the worker sends besides its answers. */
interface WorkerMessage {
  heartbeat?: Heartbeat;
  progress?: Progress;
  hasLoadFailed?: true;
}

/** The built index.html starts the first worker, before this script has loaded. */
function startWorker(): Worker {
  const page = globalThis as { firstWorker?: Worker };
  const worker = page.firstWorker ?? new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
  delete page.firstWorker;
  return worker;
}

/** The connection to one worker. The page keeps all text, so a new worker can replace it at any time. */
class Connection {
  private readonly worker = startWorker();
  private readonly answer: Remote<AnswerQuestion> = wrap(this.worker);
  private readonly sentRuns = new Map<number, readonly Source[]>();
  private readonly sentTexts = new Map<string, string>();
  /** Each function posts one message. They run in order. */
  private readonly outbox: (() => void)[] = [];
  private readonly pending = new Set<(reason: Error) => void>();

  constructor() {
    // A failed download of the worker itself gives a plain Event.
    this.worker.addEventListener('error', (event: Event) =>
      event instanceof ErrorEvent ? onCrash() : onLoadFailure(),
    );
    this.worker.addEventListener('message', ({ data }: MessageEvent<WorkerMessage>) => {
      if (data.heartbeat) watchdog.onHeartbeat(data.heartbeat);
      else if (data.hasLoadFailed) onLoadFailure();
      else setProgress(data.progress);
    });
    this.worker.postMessage({ watchdogConfig: watchdog.config });
  }

  ask(topic: keyof Topics, question: string, args: unknown[]): Promise<unknown> {
    const sendable = args.map((arg) => {
      if (arg instanceof RunInput) return this.referToRun(arg);
      return arg instanceof TextInput ? this.referToText(arg) : arg;
    });
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      const { outline, pieces } = splitTexts(sendable);
      for (const piece of pieces) this.outbox.push(() => this.worker.postMessage({ piece } satisfies PieceMessage));
      this.outbox.push(
        () =>
          void this.answer(topic, question, outline)
            .then(resolve, reject)
            .finally(() => this.pending.delete(reject)),
      );
      if (this.outbox.length === pieces.length + 1) this.sendSome();
    });
  }

  private sendSome(): void {
    const end = performance.now() + MAX_SENDING_MS;
    while (this.outbox.length > 0 && performance.now() < end) this.outbox.shift()?.();
    if (this.outbox.length > 0) setTimeout(() => this.sendSome());
  }

  close(reason: Error): void {
    this.worker.terminate();
    watchdog.onHeartbeat('idle');
    for (const reject of this.pending) reject(reason);
  }

  private referToText({ slot, text }: TextInput): TextReference {
    if (this.sentTexts.get(slot) === text) return { textSlot: slot };
    this.sentTexts.set(slot, text);
    return { textSlot: slot, text };
  }

  private referToRun({ slot, sources }: RunInput): RunReference {
    const before = this.sentRuns.get(slot) ?? [];
    if (before === sources) return { runSlot: slot };
    this.sentRuns.set(slot, sources);
    const changed = sources.map(({ name, text }, index) => {
      const previous = before[index]?.text;
      const added = previous ? textAfter(text, previous) : undefined;
      if (added !== undefined) return { name, start: index, added };
      const start = before.findIndex((source) => source.text === text);
      return start === -1 ? { name, added: text } : { name, start, added: '' };
    });
    return { runSlot: slot, sources: changed };
  }
}

/** The reason for closing a worker whose pending questions are sent again to the next worker. */
const RESTART = new Error('The checker is restarting.');
const watchdog = new Watchdog(() => disconnect(RESTART));
let hasCrashedSinceAnswer = false;

/** Two crashes in a row are probably caused by the input, so a third worker is not started. */
function onCrash(): void {
  if (hasCrashedSinceAnswer) stop('The checker stopped unexpectedly. Your text is intact.');
  else disconnect(RESTART);
  hasCrashedSinceAnswer = true;
}

/** The retry uses a new worker, because a browser may remember the failed download in the old one. */
function onLoadFailure(): void {
  void waitForRetry().then(() => disconnect(RESTART));
}

// Started immediately, so that the worker loads before the user pastes anything.
let connection: Connection | undefined = new Connection();
const [openQuestions, setOpenQuestions] = createSignal(0);
const [progress, setProgress] = createSignal<Progress>();

/** The progress of the current work, if the worker reports it. */
export { progress };
/** A question that waits for a retry must not delay other work, such as saving. */
export const isBusy = (): boolean => openQuestions() > 0 && !hasLoadFailed();

/** Rejects all pending questions with this message. The next question starts a new worker. */
export function stop(message: string): void {
  disconnect(new Error(message));
}

function disconnect(reason: Error): void {
  connection?.close(reason);
  connection = undefined;
  setProgress(undefined);
}

/** Calls a function of one of the worker's topics. */
export async function ask<Topic extends keyof Topics, Question extends keyof Topics[Topic] & string>(
  topic: Topic,
  question: Question,
  ...args: ArgsOf<Topics[Topic][Question]>
): Promise<AnswerOf<Topics[Topic][Question]>> {
  setOpenQuestions((open) => open + 1);
  try {
    const answer = await (connection ??= new Connection()).ask(topic, question, args);
    hasCrashedSinceAnswer = false;
    return answer as AnswerOf<Topics[Topic][Question]>;
  } catch (error) {
    if (error === RESTART) return await ask(topic, question, ...args);
    throw error;
  } finally {
    setOpenQuestions((open) => open - 1);
  }
}
