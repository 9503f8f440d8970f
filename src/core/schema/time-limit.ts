import { LIMITS } from '../limits';

/**
 * A regular expression cannot be interrupted from inside. So the thread that validates tells its host what it is
 * about to match, and a host that hears no more starts a new thread, with that match on a skip list.
 */

/** One pattern against one text. The text is known by its length and its two ends. */
export interface Match {
  pattern: string;
  length: number;
  ends: string;
}

/** `busy` stands for any number of matches, so that a large run does not send two messages for each. */
export type Heartbeat = Match | 'busy' | 'idle';

/** What a host tells a new thread. */
export interface WatchdogConfig {
  stopped: Match[];
  /** Name every match, because the last thread stalled on one that it had not named. */
  namesAll: boolean;
}

/** Ends a validation that is past a limit. */
export class Stopped extends Error {
  constructor(readonly pattern?: string) {
    super('The validation was stopped.');
  }
}

const NAMED_A_SECOND = 100;
const BUSY_EVERY_MS = 100;
const UNNAMED_STALL_MS = 2000;
/** A pattern that has used up the whole limit once gets only this long for each further text. */
const SECOND_CHANCE_MS = 500;
/** After this many stops, a pattern is only tried on texts under half the length of the shortest that stopped it. */
const CHANCES = 3;
/** If it was the host that was held up, the next beat is already waiting to be heard. */
const GRACE_MS = 30;

let send: ((beat: Heartbeat) => void) | undefined;
let orders: WatchdogConfig = { stopped: [], namesAll: false };
let secondStart = 0;
let namedThisSecond = 0;
let busySince: number | undefined;

/** For the thread that validates: from now on, report to the host. */
export function reportMatches(to: (beat: Heartbeat) => void, given: WatchdogConfig): void {
  send = to;
  orders = given;
}

/** `regex.test(text)`, under the host's watch. Throws `Stopped` for a match on the skip list. */
export function watchedTest(pattern: string, regex: RegExp, text: string): boolean {
  if (!send) return regex.test(text);
  const stops = orders.stopped.length > 0 ? orders.stopped.filter((stop) => stop.pattern === pattern) : orders.stopped;
  if (stops.length > 0 && isSkipped(stops, matchOf(pattern, text))) throw new Stopped(pattern);
  const now = Date.now();
  if (now - secondStart > 1000) [secondStart, namedThisSecond] = [now, 0];
  if (!orders.namesAll && stops.length === 0 && ++namedThisSecond > NAMED_A_SECOND) {
    reportBusy(now);
    return regex.test(text);
  }
  send(matchOf(pattern, text));
  try {
    return regex.test(text);
  } finally {
    reportIdle();
  }
}

function reportBusy(now: number): void {
  if (busySince !== undefined && now - busySince < BUSY_EVERY_MS) return;
  if (busySince === undefined) queueMicrotask(reportIdle);
  busySince = now;
  send!('busy');
}

function reportIdle(): void {
  busySince = undefined;
  send!('idle');
}

function matchOf(pattern: string, text: string): Match {
  return { pattern, length: text.length, ends: text.length > 200 ? text.slice(0, 100) + text.slice(-100) : text };
}

function isSkipped(stops: Match[], { length, ends }: Match): boolean {
  return stops.some(
    (stop) => (stop.length === length && stop.ends === ends) || (stops.length >= CHANCES && length >= stop.length / 2),
  );
}

/** For the host: hears a thread's beats, and calls `restart` when that thread is stuck. */
export class Watchdog {
  /** For the next thread. */
  readonly orders: WatchdogConfig = { stopped: [], namesAll: false };
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly restart: () => void) {}

  onHeartbeat(beat: Heartbeat): void {
    clearTimeout(this.timer);
    if (beat === 'idle') return;
    const giveUp = (): void => {
      this.orders.namesAll = beat === 'busy';
      if (beat !== 'busy') this.orders.stopped.push(beat);
      this.restart();
    };
    this.timer = setTimeout(() => (this.timer = setTimeout(giveUp, GRACE_MS)), this.patienceFor(beat));
  }

  private patienceFor(beat: Match | 'busy'): number {
    if (beat === 'busy') return UNNAMED_STALL_MS;
    return this.orders.stopped.some(({ pattern }) => pattern === beat.pattern) ? SECOND_CHANCE_MS : LIMITS.validationMs;
  }
}
