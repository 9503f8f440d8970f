import { batch, createEffect, createRoot, createSignal, untrack } from 'solid-js';
import { produce } from 'solid-js/store';
import type { Range } from '../../core/json/passage';
import { copyOf } from '../../core/map-strings';
import { emptySession } from '../../core/session/session';
import { capitalize } from '../../core/text';
import type { Command } from './commands';
import { applyChanges, diff, isTextChange, valueAt, type Change } from './history/changes';
import { History, type Direction } from './history/history';
import { session, setSession } from './session';
import { dismiss, dismissActions, notify, type Toast } from './toasts';

// Connects the open session to its history.

const KEYS: Record<Direction, string[]> = { undo: ['Ctrl+Z'], redo: ['Ctrl+Shift+Z', 'Ctrl+Y'] };

/** What Undo or Redo has just changed. */
interface Restored {
  isInSource: boolean;
  /** The complete new text, and the changed part of it. */
  text?: string;
  range?: Range;
}

let history = new History(emptySession());
let isInStep = false;
/** Its button is about the latest step, so it closes when there is a newer one. */
let toast: Toast | undefined;
/** Cleared by the user's next key or click. */
const [restored, setRestored] = createSignal<Restored>();
/** Notifies on every change to the session or to its history. */
const [currentHistory, setCurrentHistory] = createSignal(history, { equals: false });
export { currentHistory, restored };

function showToast(next: Toast | undefined): void {
  if (toast) dismiss(toast);
  toast = next;
  if (next) notify(next);
}

function record(label?: string): boolean {
  const step = history.record(session, Date.now(), label);
  if (step) showToast(undefined);
  setCurrentHistory(history);
  return step !== undefined;
}

createRoot(() => createEffect(() => record()));
for (const type of ['keydown', 'pointerdown']) window.addEventListener(type, () => setRestored(undefined), true);

/** Records all that `edit` changes as one step with this label. Returns whether there is a new step. */
export function asStep(label: string, edit: () => void): boolean {
  if (isInStep) {
    edit();
    return false;
  }
  return batch(() => {
    isInStep = true;
    try {
      edit();
    } finally {
      isInStep = false;
    }
    return untrack(() => record(label));
  });
}

/** For an edit that removes or replaces the user's text. */
export function withUndoOffer(label: string, edit: () => void): void {
  if (!asStep(label, edit)) return;
  showToast({ text: `${label}.`, action: { label: 'Undo', run: () => moveInHistory('undo') } });
}

function describeRestored(change: Change): Restored {
  const isInSource = change.path.includes('sources');
  if (!isTextChange(change)) return { isInSource };
  const range = { start: change.at, end: change.at + change.inserted.length };
  return { isInSource, range, text: valueAt(session, change.path) as string };
}

/** Undoes or redoes one step, shows its place and says what it was. */
export function moveInHistory(direction: Direction): void {
  batch(() => {
    let moved: ReturnType<History['move']>;
    setSession(produce((state) => void (moved = history.move(direction, state))));
    if (!moved) return showToast({ text: `Nothing to ${direction}.` });
    setRestored(describeRestored(moved.change));
    // An offer may be about the step that was just undone.
    dismissActions();
    const opposite = direction === 'undo' ? 'redo' : 'undo';
    showToast({
      text: `${direction === 'undo' ? 'Undone' : 'Redone'}: ${moved.label}.`,
      action: { label: capitalize(opposite), run: () => moveInHistory(opposite) },
    });
  });
}

export const isHistoryKey = (shortcut: string): boolean => Object.values(KEYS).flat().includes(shortcut);

export function undoCommands(): Command[] {
  return (['undo', 'redo'] as const).map((direction) => ({
    title: [capitalize(direction), currentHistory().steps[direction].at(-1)?.label].filter(Boolean).join(': '),
    keys: KEYS[direction],
    run: () => moveInHistory(direction),
  }));
}

/** Shows a session with its history. With `isUpdate` it is a newer state of the open one, whose editors stay open. */
export function showSession(next: History, isUpdate: boolean): void {
  const changes = isUpdate ? diff(history.session, next.session) : undefined;
  history = next;
  batch(() => {
    if (changes) setSession(produce((state) => applyChanges(state, changes)));
    else setSession(copyOf(next.session));
    dismissActions();
    setRestored(undefined);
    setCurrentHistory(next);
  });
}
