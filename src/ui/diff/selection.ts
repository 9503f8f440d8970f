import { createRoot } from 'solid-js';
import type { Session } from '../../core/session/session';
import { onInputChange } from '../state/on-input-change';
import { session, setSession } from '../state/session';
import { createComparison, isSameInput } from './comparison';

type DiffSelection = NonNullable<Session['view']['diff']>;

/** It is in the session, so that a link opens at the same place. */
export const selection = (): DiffSelection => session.view.diff ?? {};

export function select(change: DiffSelection): void {
  setSession('view', 'diff', change);
}

// New input selects its first difference, also if it was edited in another pane.
createRoot(() =>
  onInputChange(createComparison(), (now, before) => isSameInput(now, before) || setSession('view', 'diff', undefined)),
);
