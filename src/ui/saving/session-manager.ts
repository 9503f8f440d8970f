import { emptySession, isBlank, type Session } from '../../core/session/session';
import { History } from '../state/history/history';
import { LoadedSession, type Description } from './loaded-session';
import type { StoredVersion } from './long-texts';
import type { SessionStore } from './session-store';
import { findVersion, hasConflict, type SessionInfo } from './versions';

/** What a tab keeps over a reload. No keys means that its session is empty. */
export interface TabState {
  keys: string[];
  view?: Session['view'];
}

/** What the manager needs from the page. */
export interface SessionHost {
  /** With `isUpdate`, it is a newer state of the open session, from another tab. */
  show(history: History, isUpdate: boolean): void;
  /** Describes the open session. */
  describe(): Description;
  remember(state: TabState): void;
  /** Makes the other tabs call `refresh`. */
  notifyOtherTabs(): void;
  /** Gets the error of a failed save, or undefined when all is saved. */
  onSaveResult(error: unknown): void;
  onDeletedElsewhere(deletion: Deletion): void;
}

export interface SessionRow extends Description {
  key: string;
  /** Undefined if it exists only in this tab's memory. */
  savedAt?: number;
  isOpen: boolean;
  hasConflict?: boolean;
}

/** Deleted sessions. They are erased from storage, and this tab keeps them in memory for Undo. */
export interface Deletion {
  titles: string[];
  stored: StoredVersion[];
  loaded: LoadedSession[];
  /** The one of `loaded` that was on screen. */
  wasOpen?: LoadedSession;
}

/** Opens, saves and deletes the sessions of one tab. */
export class SessionManager {
  /** The latest last. */
  deletions: Deletion[] = [];
  private current: LoadedSession;
  /** Sessions that were closed, until they are saved. */
  private readonly closed = new Set<LoadedSession>();
  private isRestoring = false;
  private gradualSaves = Promise.resolve();
  private writes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: SessionStore,
    private readonly host: SessionHost,
    history: History,
  ) {
    this.current = new LoadedSession(history);
  }

  get hasUnsavedChanges(): boolean {
    return this.inMemory().some((loaded) => loaded.hasUnsavedChanges);
  }

  get hasLongTexts(): boolean {
    return this.current.pack().pieces.size > 0;
  }

  /** Opens the tab's session, or for a new tab the latest, unless the user has already begun another. */
  async restore(state: TabState | undefined): Promise<void> {
    const initial = this.current;
    this.isRestoring = true;
    const loaded = await this.load(state?.keys, state?.view).finally(() => (this.isRestoring = false));
    if (!loaded || this.current !== initial || !initial.isEmpty) return;
    this.show(loaded);
    // Another tab may have saved while this one was reading.
    await this.refresh();
  }

  /** Saves without blocking the page for long. Calls are queued, so that no long text is written twice. */
  saveGradually(): Promise<void> {
    this.gradualSaves = this.gradualSaves.then(async () => {
      await this.writes;
      // `save` reports a failure, because it meets the same one.
      if (this.current.hasUnsavedChanges) await this.store.writePieces(this.current.pack().pieces).catch(() => {});
      await this.save();
    });
    return this.gradualSaves;
  }

  /** Starts all writes at once. It never rejects: the host gets the error. */
  async save(): Promise<void> {
    this.describeCurrent();
    const results = Promise.all(this.inMemory().map((loaded) => this.saveOne(loaded)));
    this.rememberCurrent();
    this.writes = Promise.all([this.writes, results]).then(() => {});
    await this.writes;
    for (const loaded of this.closed) if (!loaded.hasUnsavedChanges) this.closed.delete(loaded);
    this.rememberCurrent();
  }

  /** Returns false if the latest changes may be lost when the page closes now. */
  saveBeforeClosing(): boolean {
    void this.save();
    this.store.finishWrites().catch(() => {});
    return this.store.backUpWrites();
  }

  /** Opens a session that is not saved yet. Resolves to the key of the previous one, if that could not be saved. */
  async openNew(session: Session): Promise<string | undefined> {
    const previous = this.current;
    await this.switchTo(new LoadedSession(new History(session)));
    return previous.hasUnsavedChanges ? previous.writer : undefined;
  }

  /** Resolves when the session is on screen. Saving the previous one continues. */
  async open(key: string): Promise<void> {
    const loaded = this.findInMemory(key) ?? (await this.load([key]));
    if (!loaded) throw new Error('This session was deleted in another tab.');
    if (loaded !== this.current) void this.switchTo(loaded).then(() => this.refresh());
  }

  /** Takes over what another tab has done to the open session. Unsaved changes are never replaced. */
  refresh(): Promise<void> {
    // If storage cannot be read, the open session stays as it is, and the next save reports the cause.
    return this.followStorage().catch(() => {});
  }

  private async followStorage(): Promise<void> {
    const loaded = this.current;
    const { revision } = loaded.history;
    await this.writes;
    const [key] = loaded.keys;
    const isUnchanged = (): boolean =>
      loaded === this.current && loaded.history.revision === revision && !loaded.hasUnsavedChanges;
    if (key === undefined || !isUnchanged()) return;
    const info = findVersion(await this.store.list(), key);
    if (info?.key === key) return void (loaded.name = info.name);
    const next = info && (await this.load([key], loaded.history.session.view));
    if (!isUnchanged()) return;
    if (next) {
      this.show(next, true);
      return this.followStorage();
    }
    loaded.markUnsaved();
    const deletion = {
      titles: [loaded.name ?? loaded.description.title],
      stored: [],
      loaded: [loaded],
      wasOpen: loaded,
    };
    this.deletions.push(deletion);
    this.show(new LoadedSession(new History(emptySession())));
    this.host.onDeletedElsewhere(deletion);
  }

  /** The sessions that could not be saved, then the saved ones, the latest first. */
  async list(): Promise<SessionRow[]> {
    await this.saveGradually();
    const unsaved = this.inMemory().filter((loaded) => loaded.hasUnsavedChanges);
    const stored = await this.store.list().catch((): SessionInfo[] => []);
    const memoryRows = unsaved.map((loaded) => ({
      key: loaded.writer,
      title: loaded.name ?? loaded.description.title,
      detail: loaded.description.detail,
      isOpen: loaded === this.current,
    }));
    const storedRows = stored
      .filter(({ key }) => !unsaved.some(({ keys }) => keys.includes(key)))
      .map((info) => ({
        key: info.key,
        title: info.name ?? info.title,
        detail: info.detail,
        savedAt: info.savedAt,
        isOpen: this.current.keys.includes(info.key),
        hasConflict: hasConflict(stored, info),
      }));
    return [...memoryRows, ...storedRows];
  }

  async rename(key: string, name: string): Promise<void> {
    const loaded = this.findInMemory(key);
    if (loaded) loaded.name = name;
    if (loaded?.hasUnsavedChanges) return this.save();
    await this.store.update(key, { name });
    this.host.notifyOtherTabs();
  }

  /** A version that another tab has saved since the rows were listed is not deleted. */
  async delete(rows: readonly SessionRow[]): Promise<void> {
    await this.writes;
    const loaded = rows.flatMap(({ key }) => this.findInMemory(key) ?? []);
    const keys = [...rows.map(({ key }) => key), ...loaded.flatMap((one) => one.keys)];
    const wasOpen = loaded.find((one) => one === this.current);
    const deletion: Deletion = { titles: rows.map(({ title }) => title), stored: [], loaded, wasOpen };
    for (const one of loaded) this.closed.delete(one);
    if (wasOpen) this.show(new LoadedSession(new History(emptySession())));
    this.deletions.push(deletion);
    // With blocked storage, no row is stored.
    deletion.stored = await this.store.delete(keys).catch((error: unknown) => {
      if (rows.some(({ savedAt }) => savedAt !== undefined)) throw error;
      return [];
    });
    this.host.notifyOtherTabs();
    await this.save();
  }

  /** The session that was on screen opens again, unless the user has begun another. */
  async undoDeletion(deletion: Deletion): Promise<void> {
    if (!this.deletions.includes(deletion)) return;
    if (deletion.stored.length > 0) await this.store.putBack(deletion.stored);
    this.deletions = this.deletions.filter((other) => other !== deletion);
    for (const loaded of deletion.loaded) this.closed.add(loaded);
    this.host.notifyOtherTabs();
    if (deletion.wasOpen && this.current.isEmpty) await this.open(deletion.wasOpen.writer);
    else await this.save();
  }

  private async load(keys: readonly string[] | undefined, view?: Session['view']): Promise<LoadedSession | undefined> {
    const version = await this.store.read(keys);
    return version && LoadedSession.from(version, view);
  }

  private inMemory(): LoadedSession[] {
    return [...this.closed, this.current];
  }

  private findInMemory(key: string): LoadedSession | undefined {
    return this.inMemory().find(({ writer, keys }) => writer === key || keys.includes(key));
  }

  private async saveOne(loaded: LoadedSession): Promise<void> {
    try {
      if (!(await loaded.save(this.store))) return;
      this.host.notifyOtherTabs();
      if (!this.hasUnsavedChanges) this.host.onSaveResult(undefined);
    } catch (error) {
      this.host.onSaveResult(error ?? new Error('The transaction was aborted.'));
    }
  }

  private describeCurrent(): void {
    const { history, description } = this.current;
    this.current.description = isBlank(history.session)
      ? { title: description.title || 'Empty session', detail: 'Empty, with an undo history' }
      : this.host.describe();
  }

  private rememberCurrent(): void {
    // The session that is being restored must still be found after another reload.
    if (this.isRestoring && this.current.isEmpty) return;
    this.host.remember({ keys: this.current.keys, view: this.current.history.session.view });
  }

  private switchTo(next: LoadedSession): Promise<void> {
    this.describeCurrent();
    this.closed.add(this.current);
    this.closed.delete(next);
    this.show(next);
    return this.save();
  }

  private show(next: LoadedSession, isUpdate = false): void {
    this.current = next;
    this.host.show(next.history, isUpdate);
    this.rememberCurrent();
  }
}
