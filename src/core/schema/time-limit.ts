import { LIMITS } from '../limits';
import type { Matcher } from './pattern';

// A running regular expression cannot be interrupted. So the validating thread reports each match to its host before
// it starts. If the match does not end in time, the host starts a new thread with that match on a skip list.

/** One pattern applied to one text. The text is identified by its length and its two ends. */
export interface PatternMatch {
  pattern: string;
  length: number;
  ends: string;
}

/** `busy` covers any number of matches, so that a large run does not send two messages for each. */
export type Heartbeat = PatternMatch | 'busy' | 'idle';

/** What the host passes to a new thread. */
export interface WatchdogConfig {
  /** The skip list: matches that timed out in earlier threads. */
  timedOut: PatternMatch[];
  /** Never send `busy`, because the previous thread hung on a match that it had not reported. */
  reportsEveryMatch: boolean;
}

/** The validating thread's connection to the `Watchdog` of its host. */
export interface WatchdogLink {
  config: WatchdogConfig;
  send(heartbeat: Heartbeat): void;
}

/** Ends a validation that exceeded the time limit. `pattern` is set if one pattern was the cause. */
export class TimeoutError extends Error {
  constructor(readonly pattern?: string) {
    super('The validation was stopped.');
  }
}

const MAX_REPORTS_PER_SECOND = 100;
const BUSY_INTERVAL_MS = 100;
const BUSY_TIMEOUT_MS = 2000;
/** Extra wait before a restart: if the host itself was blocked, the next heartbeat is already in its queue. */
const GRACE_MS = 30;

/** Runs in the validating thread: applies patterns and sends the heartbeats. */
export class PatternRunner {
  private secondStart = 0;
  private reportsThisSecond = 0;
  private busySince: number | undefined;

  constructor(private readonly watchdog: WatchdogLink) {}

  /** Like `regex.test(text)`, but throws a `TimeoutError` for a match on the skip list. */
  test(pattern: string, regex: Matcher, text: string): boolean {
    const { timedOut, reportsEveryMatch } = this.watchdog.config;
    const timeouts = timedOut.length > 0 ? timedOut.filter((match) => match.pattern === pattern) : timedOut;
    if (timeouts.length > 0 && isSkipped(timeouts, matchOf(pattern, text))) throw new TimeoutError(pattern);
    const now = Date.now();
    if (now - this.secondStart > 1000) [this.secondStart, this.reportsThisSecond] = [now, 0];
    if (!reportsEveryMatch && timeouts.length === 0 && ++this.reportsThisSecond > MAX_REPORTS_PER_SECOND) {
      this.reportBusy(now);
      return regex.test(text);
    }
    this.watchdog.send(matchOf(pattern, text));
    try {
      return regex.test(text);
    } finally {
      this.reportIdle();
    }
  }

  private reportBusy(now: number): void {
    if (this.busySince === undefined) queueMicrotask(this.reportIdle);
    else if (now - this.busySince < BUSY_INTERVAL_MS) return;
    this.busySince = now;
    this.watchdog.send('busy');
  }

  private readonly reportIdle = (): void => {
    this.busySince = undefined;
    this.watchdog.send('idle');
  };
}

function matchOf(pattern: string, text: string): PatternMatch {
  return { pattern, length: text.length, ends: text.length > 200 ? text.slice(0, 100) + text.slice(-100) : text };
}

function isSkipped(timeouts: PatternMatch[], { length, ends }: PatternMatch): boolean {
  const skipsLongTexts = timeouts.length >= LIMITS.patternTimeouts;
  return timeouts.some(
    (match) => (match.length === length && match.ends === ends) || (skipsLongTexts && length >= match.length / 2),
  );
}

/** Runs in the host: receives a thread's heartbeats, and calls `restart` when that thread hangs. */
export class Watchdog {
  /** The config for the next thread. */
  readonly config: WatchdogConfig = { timedOut: [], reportsEveryMatch: false };
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly restart: () => void) {}

  onHeartbeat(heartbeat: Heartbeat): void {
    clearTimeout(this.timer);
    if (heartbeat === 'idle') return;
    const onTimeout = (): void => {
      this.config.reportsEveryMatch = heartbeat === 'busy';
      if (heartbeat !== 'busy') this.config.timedOut.push(heartbeat);
      this.restart();
    };
    this.timer = setTimeout(() => (this.timer = setTimeout(onTimeout, GRACE_MS)), this.timeoutFor(heartbeat));
  }

  private timeoutFor(heartbeat: PatternMatch | 'busy'): number {
    if (heartbeat === 'busy') return BUSY_TIMEOUT_MS;
    const hasTimedOut = this.config.timedOut.some(({ pattern }) => pattern === heartbeat.pattern);
    return hasTimedOut ? LIMITS.patternRetryMs : LIMITS.validationMs;
  }
}
