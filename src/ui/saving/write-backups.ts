import { tryStorage } from '../try-storage';
import type { StoredVersion } from './long-texts';

const PREFIX = 'callbench.backup.';

export interface VersionWrite {
  version: StoredVersion;
  /** The keys of the versions that it replaces. */
  replaced: readonly string[];
}

type Backup = Omit<StoredVersion, 'pieces'> & Pick<VersionWrite, 'replaced'> & { pieces: [string, string][] };

/**
 * Copies of the writes that were unfinished when a page closed. The browser aborts an IndexedDB transaction that is
 * still waiting for another one at that time, but a write to `localStorage` is synchronous.
 */
export class WriteBackups {
  /** A function, because reading `localStorage` throws if it is blocked. */
  constructor(private readonly storage: () => Storage) {}

  /** Returns false if the copy could not be stored. */
  add({ version, replaced }: VersionWrite): boolean {
    const backup: Backup = { ...version, pieces: [...version.pieces], replaced };
    const store = (): boolean => {
      this.storage().setItem(PREFIX + version.info.key, JSON.stringify(backup));
      return true;
    };
    return tryStorage(store) ?? false;
  }

  remove({ version }: VersionWrite): void {
    tryStorage(() => this.storage().removeItem(PREFIX + version.info.key));
  }

  list(): VersionWrite[] {
    const read = (key: string): VersionWrite => {
      const { pieces, replaced, ...rest } = JSON.parse(this.storage().getItem(key) ?? '') as Backup;
      return { version: { ...rest, pieces: new Map(pieces) }, replaced };
    };
    const keys = tryStorage(() => Object.keys(this.storage())) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).flatMap((key) => tryStorage(() => read(key)) ?? []);
  }
}
