/** How to fix a history, whether the history or only a provider's error shows the problem. */
export const PAIRING_ADVICE = {
  unanswered: 'send a result for every call, even one that failed or was skipped',
  orphan: 'restore the call or drop the result. Trimming a history often separates them',
  secondResult: 'keep one',
  repeatedId: 'give each call its own id',
} as const;
