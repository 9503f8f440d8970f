export type Stage = 'Reading' | 'Checking' | 'Explaining';

/** Told often how far long work has got. `share` is of the stage, from 0 to 1, and is worked out only if called. */
export type OnProgress = (stage: Stage, fraction: () => number) => void;
