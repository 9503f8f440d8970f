import { isBlank, type Session } from '../../core/session/session';
import { isEqual } from '../state/history/changes';
import { History, type Steps } from '../state/history/history';
import { LongTexts, type Packed, type StoredVersion } from './long-texts';
import type { SessionStore } from './session-store';
import { newKey, nextVersion, type SessionInfo } from './versions';

export type Description = Pick<SessionInfo, 'title' | 'detail'>;

/** The `session` record. */
type SavedSession = Session & { history?: Steps };

export const isStorageFull = (error: unknown): boolean => (error as Error | null)?.name === 'QuotaExceededError';

/** A session in this tab's memory, and how much of it is saved. */
export class LoadedSession {
  readonly writer = newKey();
  /** The keys that it may be stored under, the latest first. There are several while a write is unfinished. */
  keys: string[] = [];
  name: string | undefined;
  description: Description = { title: '', detail: '' };
  /** Turned off when the session fits in storage only without its history. */
  savesHistory = true;
  /** The version that was last read, or last sent to storage. */
  private info: SessionInfo | undefined;
  private savedRevision: number | undefined;

  constructor(
    readonly history: History,
    private readonly longTexts = new LongTexts(),
  ) {}

  /** `view` is this tab's own view of the session, if it has one. */
  static async from({ info, ...packed }: StoredVersion, view?: Session['view']): Promise<LoadedSession> {
    const { restoreSession } = await import('../../core/session/restore');
    const longTexts = new LongTexts();
    const saved = longTexts.unpack(packed) as SavedSession;
    const session = restoreSession({ ...saved, view: view ?? info.view ?? saved.view }, 'The saved session');
    const loaded = new LoadedSession(new History(session, saved.history), longTexts);
    loaded.keys = [info.key];
    loaded.name = info.name;
    loaded.description = { title: info.title, detail: info.detail };
    loaded.info = info;
    loaded.savedRevision = loaded.history.revision;
    return loaded;
  }

  /** Whether there is no text in it, and none that Undo or Redo can restore. */
  get isEmpty(): boolean {
    const { session, steps } = this.history;
    return isBlank(session) && steps.undo.length + steps.redo.length === 0;
  }

  get hasUnsavedChanges(): boolean {
    return this.history.revision !== this.savedRevision && !(this.isEmpty && this.keys.length === 0);
  }

  /** Makes the next save write it, because its stored version is gone. */
  markUnsaved(): void {
    this.savedRevision = undefined;
  }

  pack(): Packed {
    const { session, steps } = this.history;
    return this.longTexts.pack({ ...session, history: this.savesHistory ? steps : undefined } satisfies SavedSession);
  }

  /** Starts the write before it first waits, so that it works while the page closes. Returns whether it wrote a version. */
  async save(store: SessionStore): Promise<boolean> {
    const listed = { ...this.description, view: this.history.session.view };
    if (!this.hasUnsavedChanges) {
      if (!this.info || isEqual(this.info, { ...this.info, ...listed })) return false;
      this.info = { ...this.info, ...listed };
      await store.update(this.info.key, { ...listed, savedAt: Date.now() });
      return false;
    }

    const packed = this.pack();
    const version = nextVersion(this.writer, this.info);
    const replaced = this.keys;
    const info = { ...version, ...listed, name: this.name, savedAt: Date.now(), pieces: [...packed.pieces.keys()] };
    this.info = info;
    this.keys = [info.key, ...replaced];
    this.savedRevision = this.history.revision;
    try {
      await store.write({ info, ...packed }, replaced);
    } catch (error) {
      // A later save has the same changes.
      if (this.info.key !== info.key) return false;
      this.markUnsaved();
      if (!isStorageFull(error) || !this.savesHistory) throw error;
      this.savesHistory = false;
      return this.save(store).catch((again: unknown) => {
        this.savesHistory = true;
        throw again;
      });
    }
    this.keys = this.keys.filter((key) => !replaced.includes(key));
    return true;
  }
}
