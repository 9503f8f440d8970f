import { wrap, type Remote } from 'comlink';
import { createSignal } from 'solid-js';
import type { Source } from '../core/read/types';
import type { Analysis } from '../core/rules/analysis';
import { Watchdog, type Heartbeat } from '../core/schema/time-limit';
import type { RunReference } from '../worker/run-cache';
import type { CachedText, TextReference } from '../worker/text-cache';
import type { AnswerQuestion } from '../worker/main';
import type { Progress } from '../worker/progress';
import type { Topics } from '../worker/topics';

/** A run as it stood at one moment. Pass it wherever a worker function takes an `Analysis`. */
export class RunInput {
  constructor(
    readonly slot: number,
    readonly sources: readonly Source[],
  ) {}
}

/** An editor's text, which crosses to the worker only when it changes. Pass it wherever a function takes a `HeldText`. */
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

/** One life of the worker. All text also lives in the page, so a new one can take over at any time. */
class Connection {
  private readonly worker = new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
  private readonly answer: Remote<AnswerQuestion> = wrap(this.worker);
  private readonly sent = new Map<number, readonly Source[]>();
  private readonly sentTexts = new Map<string, string>();
  private readonly waiting = new Set<(reason: Error) => void>();

  constructor() {
    this.worker.addEventListener('error', onDeath);
    this.worker.addEventListener(
      'message',
      ({ data }: MessageEvent<{ heartbeat?: Heartbeat; progress?: Progress }>) => {
        if (data.heartbeat) watchdog.onHeartbeat(data.heartbeat);
        else setProgress(data.progress);
      },
    );
    this.worker.postMessage({ watchdogConfig: watchdog.config });
  }

  ask(topic: keyof Topics, question: string, args: unknown[]): Promise<unknown> {
    const sendable = args.map((arg) =>
      arg instanceof RunInput ? this.refer(arg) : arg instanceof TextInput ? this.referToText(arg) : arg,
    );
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void this.answer(topic, question, sendable)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  close(reason: Error): void {
    this.worker.terminate();
    watchdog.onHeartbeat('idle');
    for (const reject of this.waiting) reject(reason);
  }

  private referToText({ slot, text }: TextInput): TextReference {
    if (this.sentTexts.get(slot) === text) return { textSlot: slot };
    this.sentTexts.set(slot, text);
    return { textSlot: slot, text };
  }

  private refer({ slot, sources }: RunInput): RunReference {
    const before = this.sent.get(slot);
    if (before === sources) return { runSlot: slot };
    this.sent.set(slot, sources);
    const changed = sources.map(({ name, text }) => {
      const known = before?.findIndex((source) => source.text === text) ?? -1;
      return { name, text: known === -1 ? text : known };
    });
    return { runSlot: slot, sources: changed };
  }
}

/** Ends a worker whose open questions go to the next one. */
const RESTART = new Error('The checker is restarting.');
const watchdog = new Watchdog(() => disconnect(RESTART));
let hasDiedSinceAnswer = false;

/** A second death in a row is the input's doing, so a third worker would fare no better. */
function onDeath(): void {
  if (hasDiedSinceAnswer) stop('The checker stopped unexpectedly. Your text is intact.');
  else disconnect(RESTART);
  hasDiedSinceAnswer = true;
}

// Started at once, so that the worker loads while the user is still reaching for the paste key.
let connection: Connection | undefined = new Connection();
const [openQuestions, setOpenQuestions] = createSignal(0);
const [progress, setProgress] = createSignal<Progress>();

/** How far the work in hand has got, where it can tell. */
export { progress };
export const isBusy = (): boolean => openQuestions() > 0;

/** Ends all work in hand with this message. The next question starts a new worker. */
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
    hasDiedSinceAnswer = false;
    return answer as AnswerOf<Topics[Topic][Question]>;
  } catch (error) {
    if (error === RESTART) return await ask(topic, question, ...args);
    throw error;
  } finally {
    setOpenQuestions((open) => open - 1);
  }
}
