import { batch, createEffect, createSignal } from 'solid-js';
import { emptySession, isBlank, mapTexts, runNameAt, type Session } from '../../core/session/session';
import { count, list, shorten } from '../../core/text';
import { isBusy } from '../engine';
import { overview } from '../state/overview';
import { session, setSession } from '../state/session';
import { attempt, notify } from '../state/toasts';
import { offerUndo } from '../state/undo';
import * as shelf from './shelf';

const PAUSE_MS = 200;
/** How long another tab has to say that it shows the same saved session. */
const ANSWER_MS = 5000;
/** In `sessionStorage`, which a tab keeps over a reload: the key of its session, or '' for an empty one. */
const THIS_TAB = 'callbench-session';

/** The stored copy of the open session. */
interface Copy {
  about: shelf.About;
  content: string;
  sources: number;
}

/** What tabs tell each other. A tab that hears `opened` of its own key answers `alsoOpen`. */
type News = { opened: string } | { alsoOpen: string } | { renamed: shelf.About };

const otherTabs = new BroadcastChannel('callbench');
const [copy, setCopy] = createSignal<Copy>();
/** Why the session is not being saved. */
const [failure, setFailure] = createSignal<string>();
/** Keys that another tab has open too, which are therefore not this one's to replace. */
const sharedKeys = new Set<string>();
/** The key that the open session was read from. */
let inheritedKey: string | undefined;
let isChanged = false;
let pending: Promise<void> | undefined;

export { failure };
export const openKey = (): string | undefined => copy()?.about.key;
export const snapshot = (): Session => mapTexts(session, (text) => text);

function fail(error: unknown): void {
  const cause = (error as Error | null)?.name === 'QuotaExceededError' ? 'full' : 'blocked';
  const text = `Not saving: this browser's storage is ${cause}. To keep your work, save a session file from Share.`;
  if (!failure() && !isBlank(session)) notify({ text, isError: true });
  setFailure(text);
}

function describe(): Pick<shelf.About, 'title' | 'detail'> {
  const { runs } = session;
  const named = runs.map(({ name }) => name).filter((name, index) => name !== runNameAt(index));
  const sources = runs.flatMap((run) => run.sources.map(({ name }) => name));
  const checked = overview.isCurrent() ? overview.value() : undefined;
  const names = [named, checked?.toolNames ?? [], sources].find(({ length }) => length > 0) ?? ['Pasted JSON'];
  const sizes = runs.length > 1 ? [count(runs.length, 'run')] : [];
  return { title: shorten(list(names, 'and', 3), 120), detail: [...sizes, checked?.summary ?? []].flat().join(' · ') };
}

function copyOf({ outline, pieces }: shelf.Packed, about: Omit<shelf.About, 'pieces'>): Copy {
  return {
    about: { ...about, pieces: [...pieces.keys()] },
    content: JSON.stringify({ ...outline, view: undefined }),
    sources: outline.runs.reduce((sum, run) => sum + run.sources.length, 0),
  };
}

/** Saves what has changed. All that it reads is read before it first waits, so the session may be swapped at once. */
export async function save(): Promise<void> {
  if (!isChanged) return;
  const before = copy();
  const packed = shelf.packed(session);
  const next = copyOf(packed, { key: shelf.newKey(), name: before?.about.name, ...describe(), savedAt: Date.now() });
  const isSame = next.content === before?.content;
  if (isSame) next.about.key = before.about.key;
  // The state before a source was removed stays in the list, where a reload cannot take it away.
  const isOutdated = before && !isSame && next.sources >= before.sources && !sharedKeys.has(before.about.key);
  const outdated = isOutdated ? before.about.key : undefined;
  const replaced = outdated === inheritedKey ? undefined : outdated;
  const kept = isBlank(session) ? undefined : next;
  isChanged = false;
  if (!kept && !before) return;
  setCopy(kept);
  try {
    sessionStorage.setItem(THIS_TAB, kept?.about.key ?? '');
    await (kept ? shelf.write(kept.about, packed, replaced) : shelf.erase(replaced ? [replaced] : []));
    setFailure(undefined);
    if (outdated && !replaced)
      setTimeout(
        () => attempt(() => sharedKeys.has(outdated) || outdated === openKey() || remove([outdated])),
        ANSWER_MS,
      );
    const hasPieces = packed.pieces.size > 0 || (before?.about.pieces.length ?? 0) > 0;
    if (hasPieces && !(await shelf.tidy())) saveSoon();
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
    while (isBusy() && shelf.packed(session).pieces.size > 0) await pause();
    while (await shelf.storeNextPiece(shelf.packed(session)));
  } catch (error) {
    // What was stored of a text that does not fit would only keep the storage full.
    await shelf.tidy().catch(() => {});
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
export async function listSaved(): Promise<shelf.About[]> {
  await pending;
  return shelf.listSaved();
}

function show(next: Session, about?: shelf.About): void {
  batch(() => {
    setCopy(about && copyOf(shelf.packed(next), about));
    setSession(next);
  });
  inheritedKey = about?.key;
  if (about) otherTabs.postMessage({ opened: about.key } satisfies News);
}

/** Opens another session in this tab. The one that was open stays in the list. */
export function switchTo(next: Session, about?: shelf.About): void {
  const left = snapshot();
  void save().then(() => {
    if (failure() && !isBlank(left)) offerUndo('The session that was open could not be saved.', () => switchTo(left));
  });
  show(next, about);
  if (isBlank(next) && !failure()) sessionStorage.setItem(THIS_TAB, '');
}

export async function rename(about: shelf.About, name: string): Promise<void> {
  const renamed = { ...about, name };
  await shelf.writeAbout(renamed);
  hear({ renamed });
  otherTabs.postMessage({ renamed } satisfies News);
}

export async function remove(keys: readonly string[]): Promise<void> {
  if (keys.includes(openKey() ?? '')) {
    show(emptySession());
    sessionStorage.setItem(THIS_TAB, '');
  }
  await shelf.erase(keys);
  await shelf.tidy();
  if (failure()) saveSoon();
}

function hear(news: News): void {
  const mine = copy();
  if ('alsoOpen' in news) sharedKeys.add(news.alsoOpen);
  if ('opened' in news && news.opened === mine?.about.key) {
    sharedKeys.add(news.opened);
    otherTabs.postMessage({ alsoOpen: news.opened } satisfies News);
  }
  if ('renamed' in news && news.renamed.key === mine?.about.key) setCopy({ ...mine, about: news.renamed });
}

/** Brings back this tab's session, or for a new tab the latest, unless the user has already begun another. */
export async function restore(): Promise<void> {
  let about: shelf.About | undefined;
  try {
    const key = sessionStorage.getItem(THIS_TAB);
    const all = await shelf.listSaved();
    about = key === '' ? undefined : (all.find((saved) => saved.key === key) ?? all[0]);
  } catch (error) {
    return fail(error);
  }
  if (!about || !isBlank(session)) return;
  const saved = await shelf.read(about);
  if (isBlank(session)) show(saved, about);
}

export function keepSaving(): void {
  createEffect(() => {
    snapshot();
    describe();
    saveSoon();
  });
  otherTabs.addEventListener('message', ({ data }: MessageEvent<News>) => hear(data));
  window.addEventListener('beforeunload', () => void save());
  document.addEventListener('visibilitychange', () => document.hidden && void save());
}
