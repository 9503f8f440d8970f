import type { OnProgress, Stage } from '../core/progress';

const INTERVAL_MS = 100;

export interface Progress {
  stage: Stage;
  fraction: number;
}

let dueAt = 0;

export const postProgress: OnProgress = (stage, fraction) => {
  if (Date.now() < dueAt) return;
  dueAt = Date.now() + INTERVAL_MS;
  postMessage({ progress: { stage, fraction: fraction() } satisfies Progress });
};
