import * as calls from './calls';

/**
 * The modules whose functions the page can call. All but the first are loaded on demand. The page passes a `RunInput`
 * for an `Analysis` parameter, and a `TextInput` for a `CachedText` parameter.
 */
export const TOPICS = {
  calls: async () => calls,
  summary: () => import('./summary'),
  report: () => import('./report'),
  conversation: () => import('./conversation'),
  format: () => import('./panes/format'),
  check: () => import('./panes/check'),
  diff: () => import('./diff'),
  tools: () => import('./tools'),
  share: () => import('./share'),
  runReports: () => import('./run-reports'),
  replay: () => import('./replay'),
};

export type Topics = { [Name in keyof typeof TOPICS]: Awaited<ReturnType<(typeof TOPICS)[Name]>> };
