import * as calls from './calls';

/**
 * What the page can ask, as modules of plain functions. All but the first load on demand.
 * Where a function takes an `Analysis`, the page passes a `RunInput`, and for a `HeldText` a `TextInput`.
 */
export const TOPICS = {
  calls: async () => calls,
  format: () => import('./panes/format'),
  check: () => import('./panes/check'),
  diff: () => import('./diff'),
  tools: () => import('./tools'),
  share: () => import('./share'),
};

export type Topics = { [Name in keyof typeof TOPICS]: Awaited<ReturnType<(typeof TOPICS)[Name]>> };
