import { promisifyRequest, type UseStore } from 'idb-keyval';
import type { Pieces, StoredVersion } from './long-texts';
import { findVersion, type SessionInfo } from './versions';
import type { VersionWrite, WriteBackups } from './write-backups';

/** A version has an `about` record and a `session` record. Versions may share `piece` records. */
type RecordKind = 'about' | 'session' | 'piece';

const allOf = (kind: RecordKind): IDBKeyRange => IDBKeyRange.bound([kind], [kind, []]);

async function readKeys(store: IDBObjectStore, kind: RecordKind): Promise<Set<string>> {
  const keys = (await promisifyRequest(store.getAllKeys(allOf(kind)))) as [RecordKind, string][];
  return new Set(keys.map(([, key]) => key));
}

/** The latest first. An earlier release could leave an `about` record without its session, which is skipped. */
async function readInfos(store: IDBObjectStore): Promise<SessionInfo[]> {
  const keys = await readKeys(store, 'session');
  const infos = await promisifyRequest(store.getAll(allOf('about')) as IDBRequest<SessionInfo[]>);
  return infos.filter(({ key }) => keys.has(key)).sort((a, b) => b.savedAt - a.savedAt);
}

async function readVersion(store: IDBObjectStore, info: SessionInfo): Promise<StoredVersion> {
  const get = (kind: RecordKind, key: string): Promise<unknown> => promisifyRequest(store.get([kind, key]));
  const [outline, ...texts] = await Promise.all([
    get('session', info.key),
    ...info.pieces.map((key) => get('piece', key)),
  ]);
  const pieces: Pieces = new Map();
  info.pieces.forEach((key, index) => typeof texts[index] === 'string' && pieces.set(key, texts[index]));
  return { info, outline, pieces };
}

function putVersion(
  store: IDBObjectStore,
  { info, outline, pieces }: StoredVersion,
  replaced: readonly string[] = [],
): void {
  putPieces(store, pieces);
  store.put(outline, ['session', info.key]);
  store.put(info, ['about', info.key]);
  for (const key of replaced) deleteVersion(store, key);
}

function putPieces(store: IDBObjectStore, pieces: Pieces): void {
  for (const [key, text] of pieces) store.put(text, ['piece', key]);
}

function deleteVersion(store: IDBObjectStore, key: string): void {
  store.delete(['about', key]);
  store.delete(['session', key]);
}

/** Does nothing if the write is already committed, or if a part of its text is missing. */
async function retryWrite(store: IDBObjectStore, { version, replaced }: VersionWrite): Promise<void> {
  const [infos, stored] = await Promise.all([readInfos(store), readKeys(store, 'piece')]);
  const isComplete = version.info.pieces.every((key) => version.pieces.has(key) || stored.has(key));
  if (isComplete && !findVersion(infos, version.info.key)) putVersion(store, version, replaced);
}

const filterPieces = (pieces: Pieces, test: (key: string) => boolean): Pieces =>
  new Map([...pieces].filter(([key]) => test(key)));

/** One tab's access to the saved sessions. */
export class SessionStore {
  /** The pieces that this tab has seen in storage. Another tab may have deleted them since. */
  private storedPieces = new Set<string>();
  /** Pieces that a write has skipped, until it is verified that they are still stored. */
  private readonly unverified = new Set<Pieces>();
  private readonly uncommitted = new Set<VersionWrite>();

  constructor(
    private readonly useStore: UseStore,
    private readonly backups: WriteBackups,
  ) {}

  list(): Promise<SessionInfo[]> {
    this.applyBackups();
    return this.transact('readonly', readInfos);
  }

  /** Reads the first of these versions that exists or has a successor. Without `keys`, reads the latest session. */
  read(keys?: readonly string[]): Promise<StoredVersion | undefined> {
    this.applyBackups();
    return this.transact('readonly', async (store) => {
      const all = await readInfos(store);
      const info = keys ? keys.map((key) => findVersion(all, key)).find(Boolean) : all[0];
      const version = info && (await readVersion(store, info));
      for (const key of version?.pieces.keys() ?? []) this.storedPieces.add(key);
      return version;
    });
  }

  /** Writes new pieces one at a time, so that the page stays responsive. */
  async writePieces(pieces: Pieces): Promise<void> {
    for (const [key, text] of pieces) {
      if (this.storedPieces.has(key)) continue;
      await this.commit((store) => store.put(text, ['piece', key]));
      this.storedPieces.add(key);
    }
  }

  /** Writes a version and deletes those that it replaces, in one transaction. */
  async write(version: StoredVersion, replaced: readonly string[]): Promise<void> {
    const skipped = filterPieces(version.pieces, (key) => this.storedPieces.has(key));
    const write = { version, replaced };
    this.unverified.add(skipped);
    this.uncommitted.add(write);
    try {
      const pieces = filterPieces(version.pieces, (key) => !skipped.has(key));
      await this.commit((store) => putVersion(store, { ...version, pieces }, replaced));
    } finally {
      this.uncommitted.delete(write);
      this.backups.remove(write);
      // The cleanup would delete the pieces that only a backup uses.
      this.applyBackups();
      // After a failure, this frees the pieces of a text that did not fit.
      await this.transact('readwrite', (store) => this.cleanUp(store, skipped)).finally(() =>
        this.unverified.delete(skipped),
      );
    }
  }

  /** A page that is closing cannot verify that skipped pieces are still stored, so it writes them again. */
  async finishWrites(): Promise<void> {
    await Promise.all([...this.unverified].map((pieces) => this.commit((store) => putPieces(store, pieces))));
  }

  /** For a page that is closing. Returns whether every uncommitted write has a backup. */
  backUpWrites(): boolean {
    const results = [...this.uncommitted].map(({ version, replaced }) => {
      // Another tab may delete the stored pieces, so they are omitted only if the complete backup does not fit.
      if (this.backups.add({ version, replaced })) return true;
      const pieces = filterPieces(version.pieces, (key) => !this.storedPieces.has(key));
      return pieces.size < version.pieces.size && this.backups.add({ version: { ...version, pieces }, replaced });
    });
    return results.every(Boolean);
  }

  /** Changes what the list shows. It never brings back a deleted session. */
  update(key: string, fields: Partial<SessionInfo>): Promise<void> {
    return this.transact('readwrite', async (store) => {
      const info = findVersion(await readInfos(store), key);
      if (info) store.put({ ...info, ...fields }, ['about', info.key]);
    });
  }

  /** Deletes exactly these versions, and returns them for `putBack`. */
  delete(keys: readonly string[]): Promise<StoredVersion[]> {
    this.applyBackups(keys);
    return this.transact('readwrite', async (store) => {
      const infos = (await readInfos(store)).filter(({ key }) => keys.includes(key));
      const versions = await Promise.all(infos.map((info) => readVersion(store, info)));
      for (const key of keys) deleteVersion(store, key);
      await this.cleanUp(store, new Map());
      return versions;
    });
  }

  putBack(versions: readonly StoredVersion[]): Promise<void> {
    return this.transact('readwrite', async (store) => {
      const all = await readInfos(store);
      for (const version of versions) if (!findVersion(all, version.info.key)) putVersion(store, version);
    });
  }

  /** Retries the writes that the browser has aborted. Transactions run in order, so the next one sees the result. */
  private applyBackups(deletedKeys: readonly string[] = []): void {
    for (const write of this.backups.list()) {
      this.transact('readwrite', (store) => retryWrite(store, write)).then(
        () => this.backups.remove(write),
        () => {
          // The backup stays until there is space for it, but it must not restore a deleted session.
          if (write.replaced.some((key) => deletedKeys.includes(key))) this.backups.remove(write);
        },
      );
    }
  }

  /** Deletes the records that no version uses, and writes those of `needed` that another tab has deleted. */
  private async cleanUp(store: IDBObjectStore, needed: Pieces): Promise<void> {
    const infos = await readInfos(store);
    const used = new Set(infos.flatMap(({ pieces }) => pieces));
    const [stored, listed] = await Promise.all([readKeys(store, 'piece'), readKeys(store, 'about')]);
    for (const key of stored) if (!used.has(key)) store.delete(['piece', key]);
    for (const key of listed) if (!infos.some((info) => info.key === key)) store.delete(['about', key]);
    putPieces(
      store,
      filterPieces(needed, (key) => used.has(key) && !stored.has(key)),
    );
    this.storedPieces = used;
  }

  /** Resolves when the transaction is complete. Blocked storage throws at once, which becomes a rejection here. */
  private async transact<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => T | Promise<T>): Promise<T> {
    return this.useStore(mode, async (store) => {
      const [result] = await Promise.all([work(store), promisifyRequest(store.transaction)]);
      return result;
    });
  }

  /** Commits without waiting for any result, so that the write finishes even if the page is closing. */
  private commit(write: (store: IDBObjectStore) => void): Promise<void> {
    return this.transact('readwrite', (store) => {
      write(store);
      store.transaction.commit();
    });
  }
}
