import { batch, createEffect, createSignal } from 'solid-js';
import { emptySession, isBlank, mapStrings, defaultRunName, type Session } from '../../core/session/session';
import { count, list, shorten } from '../../core/text';
import { isBusy } from '../engine';
import { overview } from '../state/overview';
import { session, setSession } from '../state/session';
import { attempt, notify } from '../state/toasts';
import { offerUndo } from '../state/undo';
import * as store from './session-store';

const PAUSE_MS = 200;
/** How long another tab has to say that it shows the same saved session. */
const ANSWER_MS = 5000;
/** In `sessionStorage`, which a tab keeps over a reload: the key of its session, or '' for an empty one. */
const THIS_TAB = 'callbench-session';

/** The stored copy of the open session. */
interface StoredCopy {
  info: store.SessionInfo;
  content: string;
  sources: number;
}

/** What tabs tell each other. A tab that hears `opened` of its own key answers `alsoOpen`. */
type TabMessage = { opened: string } | { alsoOpen: string } | { renamed: store.SessionInfo };

const otherTabs = new BroadcastChannel('callbench');
const [copy, setCopy] = createSignal<StoredCopy>();
/** Why the session is not being saved. */
const [saveError, setSaveError] = createSignal<string>();
/** Keys that another tab has open too, which are therefore not this one's to replace. */
const sharedKeys = new Set<string>();
/** The key that the open session was read from. */
let inheritedKey: string | undefined;
let isChanged = false;
let pending: Promise<void> | undefined;

export { saveError };
export const openKey = (): string | undefined => copy()?.info.key;
export const snapshot = (): Session => mapStrings(session, (text) => text);

function fail(error: unknown): void {
  const cause = (error as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'blocked';
  const text = `Not saving: this browser's storage is ${cause}. To keep your work, save a session file from Share.`;
  if (!saveError() && !isBlank(session)) notify({ text, isError: true });
  setSaveError(text);
}

function describe(): Pick<store.SessionInfo, 'title' | 'detail'> {
  const { runs } = session;
  const named = runs.map(({ name }) => name).filter((name, index) => name !== defaultRunName(index));
  const sources = runs.flatMap((run) => run.sources.map(({ name }) => name));
  const checked = overview.isCurrent() ? overview.value() : undefined;
  const names = [named, checked?.toolNames ?? [], sources].find(({ length }) => length > 0) ?? ['Pasted JSON'];
  const sizes = runs.length > 1 ? [count(runs.length, 'run')] : [];
  return { title: shorten(list(names, 'and', 3), 120), detail: [...sizes, checked?.summary ?? []].flat().join(' · ') };
}

function copyOf({ outline, pieces }: store.PackedSession, info: Omit<store.SessionInfo, 'pieces'>): StoredCopy {
  return {
    info: { ...info, pieces: [...pieces.keys()] },
    content: JSON.stringify({ ...outline, view: undefined }),
    sources: outline.runs.reduce((sum, run) => sum + run.sources.length, 0),
  };
}

/** Saves what has changed. All that it reads is read before it first waits, so the session may be swapped at once. */
export async function save(): Promise<void> {
  if (!isChanged) return;
  const before = copy();
  const packed = store.packSession(session);
  const next = copyOf(packed, { key: store.newKey(), name: before?.info.name, ...describe(), savedAt: Date.now() });
  const isSame = next.content === before?.content;
  if (isSame) next.info.key = before.info.key;
  // The state before a source was removed stays in the list, where a reload cannot take it away.
  const isOutdated = before && !isSame && next.sources >= before.sources && !sharedKeys.has(before.info.key);
  const outdated = isOutdated ? before.info.key : undefined;
  const replaced = outdated === inheritedKey ? undefined : outdated;
  const kept = isBlank(session) ? undefined : next;
  isChanged = false;
  if (!kept && !before) return;
  setCopy(kept);
  try {
    sessionStorage.setItem(THIS_TAB, kept?.info.key ?? '');
    await (kept ? store.writeSession(kept.info, packed, replaced) : store.deleteSessions(replaced ? [replaced] : []));
    setSaveError(undefined);
    if (outdated && !replaced)
      setTimeout(
        () => attempt(() => sharedKeys.has(outdated) || outdated === openKey() || remove([outdated])),
        ANSWER_MS,
      );
    const hasPieces = packed.pieces.size > 0 || (before?.info.pieces.length ?? 0) > 0;
    if (hasPieces && !(await store.deleteUnusedPieces())) saveSoon();
  } catch (error) {
    if (copy() === kept) setCopy(before);
    isChanged = true;
    fail(error);
  }
}

async function saveAfterPause(): Promise<void> {
  try {
    const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    await pause();
    // Long texts wait for the verdict, which needs the same processor.
    while (isBusy() && store.packSession(session).pieces.size > 0) await pause();
    while (await store.storeNextPiece(store.packSession(session)));
  } catch (error) {
    // What was stored of a text that does not fit would only keep the storage full.
    await store.deleteUnusedPieces().catch(() => {});
    return fail(error);
  } finally {
    pending = undefined;
  }
  await save();
}

function saveSoon(): void {
  isChanged = true;
  pending ??= saveAfterPause();
}

/** With the open session as it stands now. */
export async function listSaved(): Promise<store.SessionInfo[]> {
  await pending;
  return store.listSessions();
}

function show(next: Session, info?: store.SessionInfo): void {
  batch(() => {
    setCopy(info && copyOf(store.packSession(next), info));
    setSession(next);
  });
  inheritedKey = info?.key;
  if (info) otherTabs.postMessage({ opened: info.key } satisfies TabMessage);
}

/** Opens another session in this tab. The one that was open stays in the list. */
export function switchTo(next: Session, info?: store.SessionInfo): void {
  const left = snapshot();
  void save().then(() => {
    if (saveError() && !isBlank(left)) offerUndo('The session that was open could not be saved.', () => switchTo(left));
  });
  show(next, info);
  if (isBlank(next) && !saveError()) sessionStorage.setItem(THIS_TAB, '');
}

export async function rename(info: store.SessionInfo, name: string): Promise<void> {
  const renamed = { ...info, name };
  await store.writeInfo(renamed);
  onTabMessage({ renamed });
  otherTabs.postMessage({ renamed } satisfies TabMessage);
}

export async function remove(keys: readonly string[]): Promise<void> {
  if (keys.includes(openKey() ?? '')) {
    show(emptySession());
    sessionStorage.setItem(THIS_TAB, '');
  }
  await store.deleteSessions(keys);
  await store.deleteUnusedPieces();
  if (saveError()) saveSoon();
}

function onTabMessage(message: TabMessage): void {
  const mine = copy();
  if ('alsoOpen' in message) sharedKeys.add(message.alsoOpen);
  if ('opened' in message && message.opened === mine?.info.key) {
    sharedKeys.add(message.opened);
    otherTabs.postMessage({ alsoOpen: message.opened } satisfies TabMessage);
  }
  if ('renamed' in message && message.renamed.key === mine?.info.key) setCopy({ ...mine, about: message.renamed });
}

/** Brings back this tab's session, or for a new tab the latest, unless the user has already begun another. */
export async function restore(): Promise<void> {
  let info: store.SessionInfo | undefined;
  try {
    const key = sessionStorage.getItem(THIS_TAB);
    const all = await store.listSessions();
    info = key === '' ? undefined : (all.find((saved) => saved.key === key) ?? all[0]);
  } catch (error) {
    return fail(error);
  }
  if (!info || !isBlank(session)) return;
  const saved = await store.readSession(info);
  if (isBlank(session)) show(saved, info);
}

export function startAutosave(): void {
  createEffect(() => {
    snapshot();
    describe();
    saveSoon();
  });
  otherTabs.addEventListener('message', ({ data }: MessageEvent<TabMessage>) => onTabMessage(data));
  window.addEventListener('beforeunload', () => void save());
  document.addEventListener('visibilitychange', () => document.hidden && void save());
}
