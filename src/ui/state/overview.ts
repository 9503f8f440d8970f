import { createRoot } from 'solid-js';
import { ask } from '../engine';
import { createQuery } from './query';
import { runInput } from './session';

/** The analysis summary of the current run. It is kept up to date in every pane. */
export const overview = createRoot(() =>
  createQuery(
    () => (runInput().sources.length > 0 ? runInput() : undefined),
    (run) => ask('calls', 'overview', run),
  ),
);
