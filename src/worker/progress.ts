import type { OnProgress, Stage } from '../core/progress';

const EVERY_MS = 100;

export interface Progress {
  stage: Stage;
  fraction: number;
}

let dueAt = 0;

export const postProgress: OnProgress = (stage, share) => {
  if (Date.now() < dueAt) return;
  dueAt = Date.now() + EVERY_MS;
  postMessage({ progress: { stage, fraction: share() } satisfies Progress });
};
