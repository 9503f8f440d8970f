import { createAnalyzer } from '../core/analyzer';
import type { WatchdogConfig, WatchdogLink } from '../core/schema/time-limit';

const watchdog: WatchdogLink = {
  config: { timedOut: [], reportsEveryMatch: false },
  send: (heartbeat) => postMessage({ heartbeat }),
};

// The page sends the config as its first message, before any question.
addEventListener('message', ({ data }: MessageEvent<{ watchdogConfig?: WatchdogConfig }>) => {
  if (data.watchdogConfig) watchdog.config = data.watchdogConfig;
});

export const analyzer = createAnalyzer({ watchdog });
