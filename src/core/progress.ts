export type Stage = 'Reading' | 'Checking' | 'Explaining';

/** Reports progress. `fraction` (0 to 1, within the stage) is a function so that it is computed only when needed. */
export type OnProgress = (stage: Stage, fraction: () => number) => void;
