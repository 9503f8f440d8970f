import { createStore, promisifyRequest } from 'idb-keyval';
import { mapStrings, type Session } from '../../core/session/session';

/** What the list shows of a saved session. It is stored under the key `['about', key]`. */
export interface SessionInfo {
  /** Identifies one version of the texts. A change gets a new key, so that tabs never overwrite each other. */
  key: string;
  /** Given by the user. */
  name?: string;
  title: string;
  detail: string;
  savedAt: number;
  pieces: string[];
}

/** A session whose long texts are stored separately, so that saving again does not rewrite them. */
export interface PackedSession {
  outline: Session;
  /** The pieces of the long texts, by storage key. */
  pieces: Map<string, string>;
}

const MAX_INLINE_LENGTH = 50_000;
/** Copying a string to the database blocks the page, so a long one is written in pieces of this length. */
const PIECE_LENGTH = 1_000_000;
/** Starts a string that lists the keys of a text's pieces. */
const REFERENCE = '\0';

const inStore = createStore('callbench', 'sessions');
const allOf = (kind: string): IDBKeyRange => IDBKeyRange.bound([kind], [kind, []]);

/** `crypto.randomUUID` is not available over plain HTTP. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** The piece keys of each long text in the open session. */
let pieceKeys = new Map<string, string[]>();
const storedKeys = new Set<string>();

function commit(writeSession: (store: IDBObjectStore) => void): Promise<void> {
  return inStore('readwrite', (store) => {
    writeSession(store);
    // Commit now, so that the write finishes even if the page is closing.
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });
}

export function packSession(session: Session): PackedSession {
  const known = pieceKeys;
  pieceKeys = new Map();
  const pieces = new Map<string, string>();
  const outline = mapStrings(session, (text) => {
    if (text.length < MAX_INLINE_LENGTH && !text.startsWith(REFERENCE)) return text;
    const keys =
      pieceKeys.get(text) ?? known.get(text) ?? Array.from({ length: Math.ceil(text.length / PIECE_LENGTH) }, newKey);
    pieceKeys.set(text, keys);
    keys.forEach((key, index) => pieces.set(key, text.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH)));
    return REFERENCE + keys.join();
  });
  return { outline, pieces };
}

/** Stores one piece that is not stored yet. Returns false if there is none. */
export async function storeNextPiece({ pieces }: PackedSession): Promise<boolean> {
  const next = [...pieces].find(([key]) => !storedKeys.has(key));
  if (!next) return false;
  await commit((store) => store.put(next[1], ['piece', next[0]]));
  storedKeys.add(next[0]);
  return true;
}

function remove(store: IDBObjectStore, key: string): void {
  store.delete(['about', key]);
  store.delete(['session', key]);
}

/** Writes a session and deletes the one that it replaces, in one transaction. */
export async function writeSession(
  info: SessionInfo,
  { outline, pieces }: PackedSession,
  replaced: string | undefined,
): Promise<void> {
  await commit((store) => {
    for (const [key, text] of pieces) if (!storedKeys.has(key)) store.put(text, ['piece', key]);
    store.put(outline, ['session', info.key]);
    store.put(info, ['about', info.key]);
    if (replaced !== undefined) remove(store, replaced);
  });
  for (const key of pieces.keys()) storedKeys.add(key);
}

/** Returns false if the open session lacks a piece afterwards, which happens when another tab deleted it. */
export function deleteUnusedPieces(): Promise<boolean> {
  return inStore('readwrite', async (store) => {
    const used = new Set((await readInfos(store)).flatMap(({ pieces }) => pieces));
    storedKeys.clear();
    for (const [, key] of (await promisifyRequest(store.getAllKeys(allOf('piece')))) as [string, string][]) {
      if (used.has(key)) storedKeys.add(key);
      else store.delete(['piece', key]);
    }
    return [...pieceKeys.values()].flat().every((key) => storedKeys.has(key));
  });
}

const readInfos = (store: IDBObjectStore): Promise<SessionInfo[]> =>
  promisifyRequest(store.getAll(allOf('about')) as IDBRequest<SessionInfo[]>);

/** The latest first. */
export async function listSessions(): Promise<SessionInfo[]> {
  return (await inStore('readonly', readInfos)).sort((a, b) => b.savedAt - a.savedAt);
}

export async function readSession({ key, pieces: keys }: SessionInfo): Promise<Session> {
  const entries = [['session', key], ...keys.map((piece) => ['piece', piece])];
  const [{ restoreSession }, [outline, ...texts]] = await Promise.all([
    import('../../core/session/restore'),
    inStore('readonly', (store) => Promise.all(entries.map((entry) => promisifyRequest<unknown>(store.get(entry))))),
  ]);
  if (texts.includes(undefined)) throw new Error('The saved session is damaged: a part of its text is missing.');
  const data = mapStrings(outline, (text) => {
    if (!text.startsWith(REFERENCE)) return text;
    const pieces = text.slice(1).split(',');
    const joined = pieces.map((piece) => texts[keys.indexOf(piece)] as string).join('');
    pieceKeys.set(joined, pieces);
    return joined;
  });
  for (const piece of keys) storedKeys.add(piece);
  return restoreSession(data, 'The saved session');
}

export const writeInfo = (info: SessionInfo): Promise<void> => commit((store) => store.put(info, ['about', info.key]));

export const deleteSessions = (keys: readonly string[]): Promise<void> =>
  commit((store) => keys.forEach((key) => remove(store, key)));
