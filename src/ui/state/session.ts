import { createMemo, createRoot, indexArray } from 'solid-js';
import { createStore } from 'solid-js/store';
import type { Source } from '../../core/read/types';
import { emptySession, type PaneId, type Session, type SessionRun } from '../../core/session/session';
import { RunInput } from '../engine';

export const [session, setSession] = createStore<Session>(emptySession());

export const currentRun = (): SessionRun => session.runs[session.view.run] ?? session.runs[0]!;

function createRunInput(run: () => SessionRun, slot: number): () => RunInput {
  const sources = (): Source[] => run().sources.map(({ name, text }) => ({ name, text }));
  return createMemo(() => new RunInput(slot, sources()));
}

const runInputs = createRoot(() => createMemo(indexArray(() => session.runs, createRunInput)));

/** A run in the form that the worker needs. It is a new object only when the run's sources have changed. */
export function runInput(index = session.view.run): RunInput {
  return (runInputs()[index] ?? runInputs()[0]!)();
}

export function showPane(pane: PaneId): void {
  setSession('view', 'pane', pane);
}
