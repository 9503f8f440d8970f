import { createMemo, createRoot, indexArray } from 'solid-js';
import { createStore } from 'solid-js/store';
import { emptySession, type PaneId, type Session, type SessionRun } from '../../core/session/session';
import { RunInput } from '../engine';

export const [session, setSession] = createStore<Session>(emptySession());

export const currentRun = (): SessionRun => session.runs[session.view.run] ?? session.runs[0]!;

const runInputs = createRoot(() =>
  createMemo(
    indexArray(
      () => session.runs,
      (run, slot) =>
        createMemo(
          () =>
            new RunInput(
              slot,
              run().sources.map(({ name, text }) => ({ name, text })),
            ),
        ),
    ),
  ),
);

/** A run as the worker takes it. It is a new object exactly when the run's sources have changed. */
export function runInput(index = session.view.run): RunInput {
  return (runInputs()[index] ?? runInputs()[0]!)();
}

export function showPane(pane: PaneId): void {
  setSession('view', 'pane', pane);
}
