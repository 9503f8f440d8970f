import { createRoot } from 'solid-js';
import { ask } from '../engine';
import { createQuery } from './query';
import { runInput } from './session';

/** The verdict on the current run, kept up to date whichever pane is open. */
export const overview = createRoot(() =>
  createQuery(
    () => (runInput().sources.length > 0 ? runInput() : undefined),
    (run) => ask('calls', 'overview', run),
  ),
);
