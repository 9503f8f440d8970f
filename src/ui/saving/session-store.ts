import { createStore, promisifyRequest } from 'idb-keyval';
import { mapStrings, type Session } from '../../core/session/session';

/** What the list shows of a saved session. */
export interface SessionInfo {
  /** Names one state of the texts. A change to them is saved under a new key, so no tab writes over another's. */
  key: string;
  /** Given by the user. */
  name?: string;
  title: string;
  detail: string;
  savedAt: number;
  pieces: string[];
}

/** A session with its long texts taken out, so that saving it again does not write them again. */
export interface PackedSession {
  outline: Session;
  /** By key. */
  pieces: Map<string, string>;
}

const MAX_INLINE_LENGTH = 50_000;
/** Copying a string to the database blocks the page, so a long one goes in pieces. */
const PIECE_LENGTH = 1_000_000;
const REFERENCE = '\0';

const inStore = createStore('callbench', 'sessions');
const allOf = (kind: string): IDBKeyRange => IDBKeyRange.bound([kind], [kind, []]);

/** `randomUUID` is missing on plain HTTP. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** The keys of the pieces of each long text in the open session, and those that are known to be stored. */
let piecesOf = new Map<string, string[]>();
const stored = new Set<string>();

function commit(writeSession: (store: IDBObjectStore) => void): Promise<void> {
  return inStore('readwrite', (store) => {
    writeSession(store);
    // Committed at once, so that it goes through even if the page is closing.
    store.transaction.commit();
    return promisifyRequest(store.transaction);
  });
}

export function packSession(session: Session): PackedSession {
  const known = piecesOf;
  piecesOf = new Map();
  const pieces = new Map<string, string>();
  const outline = mapStrings(session, (text) => {
    if (text.length < MAX_INLINE_LENGTH && !text.startsWith(REFERENCE)) return text;
    const keys =
      piecesOf.get(text) ?? known.get(text) ?? Array.from({ length: Math.ceil(text.length / PIECE_LENGTH) }, newKey);
    piecesOf.set(text, keys);
    keys.forEach((key, index) => pieces.set(key, text.slice(index * PIECE_LENGTH, (index + 1) * PIECE_LENGTH)));
    return REFERENCE + keys.join();
  });
  return { outline, pieces };
}

/** Stores one piece that is not stored yet, and says whether there was any. */
export async function storeNextPiece({ pieces }: PackedSession): Promise<boolean> {
  const next = [...pieces].find(([key]) => !stored.has(key));
  if (!next) return false;
  await commit((store) => store.put(next[1], ['piece', next[0]]));
  stored.add(next[0]);
  return true;
}

function remove(store: IDBObjectStore, key: string): void {
  store.delete(['about', key]);
  store.delete(['session', key]);
}

/** All or nothing. */
export async function writeSession(
  info: SessionInfo,
  { outline, pieces }: PackedSession,
  replaced: string | undefined,
): Promise<void> {
  await commit((store) => {
    for (const [key, text] of pieces) if (!stored.has(key)) store.put(text, ['piece', key]);
    store.put(outline, ['session', info.key]);
    store.put(info, ['about', info.key]);
    if (replaced !== undefined) remove(store, replaced);
  });
  for (const key of pieces.keys()) stored.add(key);
}

/** Deletes the pieces that no session uses. Says whether the open one has all of its own: another tab may tidy too. */
export function deleteUnusedPieces(): Promise<boolean> {
  return inStore('readwrite', async (store) => {
    const infos = await promisifyRequest(store.getAll(allOf('about')) as IDBRequest<SessionInfo[]>);
    const used = new Set(infos.flatMap(({ pieces }) => pieces));
    stored.clear();
    for (const [, key] of (await promisifyRequest(store.getAllKeys(allOf('piece')))) as [string, string][]) {
      if (used.has(key)) stored.add(key);
      else store.delete(['piece', key]);
    }
    return [...piecesOf.values()].flat().every((key) => stored.has(key));
  });
}

/** The latest first. */
export async function listSessions(): Promise<SessionInfo[]> {
  const all = await inStore('readonly', (store) =>
    promisifyRequest(store.getAll(allOf('about')) as IDBRequest<SessionInfo[]>),
  );
  return all.sort((a, b) => b.savedAt - a.savedAt);
}

export async function readSession({ key, pieces: keys }: SessionInfo): Promise<Session> {
  const [{ restoreSession }, [outline, ...texts]] = await Promise.all([
    import('../../core/session/restore'),
    inStore('readonly', (store) =>
      Promise.all(
        [['session', key], ...keys.map((piece) => ['piece', piece])].map((at) =>
          promisifyRequest<unknown>(store.get(at)),
        ),
      ),
    ),
  ]);
  if (texts.includes(undefined)) throw new Error('The saved session is damaged: a part of its text is missing.');
  const data = mapStrings(outline, (text) => {
    if (!text.startsWith(REFERENCE)) return text;
    const pieces = text.slice(1).split(',');
    const joined = pieces.map((piece) => texts[keys.indexOf(piece)] as string).join('');
    piecesOf.set(joined, pieces);
    return joined;
  });
  for (const piece of keys) stored.add(piece);
  return restoreSession(data, 'The saved session');
}

export const writeInfo = (info: SessionInfo): Promise<void> => commit((store) => store.put(info, ['about', info.key]));

export const deleteSessions = (keys: readonly string[]): Promise<void> =>
  commit((store) => keys.forEach((key) => remove(store, key)));
