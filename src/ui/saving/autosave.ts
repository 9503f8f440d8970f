import { createStore } from 'idb-keyval';
import { createEffect, createSignal, untrack } from 'solid-js';
import { defaultRunName, isBlank, shareableCopy, type Session } from '../../core/session/session';
import { count, list, shorten } from '../../core/text';
import { isBusy } from '../engine';
import { overview } from '../state/overview';
import { session } from '../state/session';
import { attempt, notify } from '../state/toasts';
import { currentHistory, showSession } from '../state/undo';
import { isStorageFull, type Description } from './loaded-session';
import { SessionManager } from './session-manager';
import { SessionStore } from './session-store';
import { readTabState, writeTabState } from './tab-state';
import { WriteBackups } from './write-backups';

// Connects the session manager to the page, and decides when it saves.

const PAUSE_MS = 200;

const otherTabs = new BroadcastChannel('callbench-sessions');
const store = new SessionStore(createStore('callbench', 'sessions'), new WriteBackups(() => localStorage));
/** Why the session is not being saved. */
const [saveError, setSaveError] = createSignal<string>();
/** Counts the changes that other tabs have made to storage. */
const [externalChanges, setExternalChanges] = createSignal(0);
export { externalChanges, saveError };
let isErrorReported = false;
let isSaveScheduled = false;

function describe(): Description {
  const { runs, drafts } = session;
  const named = runs.map(({ name }) => name).filter((name, index) => name !== defaultRunName(index));
  const sources = runs.flatMap((run) => run.sources.map(({ name }) => name));
  const checked = overview.isCurrent() ? overview.value() : undefined;
  const fallback = Object.values(drafts).some(Boolean) ? 'Typed text' : 'Pasted JSON';
  const names = [named, checked?.toolNames ?? [], sources].find(({ length }) => length > 0) ?? [fallback];
  // The counts are those of the open run only.
  const detail = runs.length > 1 ? count(runs.length, 'run') : (checked?.summary ?? '');
  return { title: shorten(list(names, 'and', 3), 120), detail };
}

function showSaveResult(error: unknown): void {
  if (error === undefined) {
    isErrorReported = false;
    setSaveError(undefined);
    return;
  }
  const cause = isStorageFull(error) ? 'full' : 'blocked';
  const text = `Not saving: this browser's storage is ${cause}. To keep your work, save a session file from Share.`;
  setSaveError(text);
  if (isErrorReported || isBlank(session)) return;
  isErrorReported = true;
  notify({ text, isError: true });
}

export const sessions: SessionManager = new SessionManager(
  store,
  {
    show: showSession,
    describe,
    remember: writeTabState,
    notifyOtherTabs: () => otherTabs.postMessage('changed'),
    onSaveResult: showSaveResult,
    onDeletedElsewhere: (deletion) =>
      notify({
        text: 'This session was deleted in another tab.',
        action: { label: 'Undo', run: () => attempt(() => sessions.undoDeletion(deletion)) },
      }),
  },
  untrack(currentHistory),
);

/** The open session, without what must stay in this browser. */
export const snapshot = (): Session => shareableCopy(session);

export const save = (): Promise<void> => sessions.save();

/** Opens a new session in this tab. The one that was open stays in the list. */
export function switchTo(next: Session): void {
  attempt(async () => {
    const unsavedKey = await sessions.openNew(next);
    if (unsavedKey === undefined) return;
    notify({
      text: 'The previous session could not be saved. It stays in the list until this tab is closed.',
      action: { label: 'Go back', run: () => attempt(() => sessions.open(unsavedKey)) },
    });
  });
}

export async function restore(): Promise<void> {
  try {
    await sessions.restore(readTabState());
  } catch (error) {
    // A damaged session is an ordinary error. Otherwise it is the storage that fails.
    if (await store.list().then(Boolean, () => false)) throw error;
    showSaveResult(error);
  }
}

async function saveAfterPause(): Promise<void> {
  if (isSaveScheduled) return;
  isSaveScheduled = true;
  // Long texts wait for the verdict, which needs the same processor.
  do await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  while (isBusy() && sessions.hasLongTexts);
  isSaveScheduled = false;
  await sessions.saveGradually();
}

function refresh(): void {
  void sessions.refresh().then(() => setExternalChanges((total) => total + 1));
}

export function startAutosave(): void {
  createEffect(() => {
    currentHistory();
    describe();
    void saveAfterPause();
  });
  otherTabs.addEventListener('message', refresh);
  document.addEventListener('visibilitychange', () => (document.hidden ? void save() : refresh()));
  window.addEventListener('beforeunload', (event) => {
    const hasFailed = saveError() !== undefined && sessions.hasUnsavedChanges;
    const isSafe = sessions.saveBeforeClosing();
    // The browser then asks before it closes the only copy.
    if (hasFailed || !isSafe) event.preventDefault();
  });
}
