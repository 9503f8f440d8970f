import { createSignal } from 'solid-js';
import { OPEN_PATH } from '../../core/session/local-feed';
import { emptySession, isBlank, type Session } from '../../core/session/session';
import { openFiles } from '../shell/import-sources';
import { session } from '../state/session';
import { attempt, notify } from '../state/toasts';
import { restore, switchTo } from './autosave';

declare global {
  interface Window {
    /** Chromium passes an installed app the files that it was opened with. */
    launchQueue?: { setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void };
  }
}

/** True until the session that the page starts with is open, or has failed to open. */
const [isOpening, setIsOpening] = createSignal(true);
export { isOpening };

const hasLink = (): boolean => /^#l?z(?:=|%3D|$)/.test(location.hash);

const hasToken = (): boolean => location.pathname === OPEN_PATH && location.hash.startsWith('#token=');

function openAsNew(incoming: Session): void {
  if (!isBlank(session)) notify({ text: 'Opened as a new session. The previous one is under Sessions.' });
  switchTo(incoming);
}

export async function openLink(hash: string): Promise<void> {
  const { readLink } = await import('../../core/session/link');
  openAsNew(await readLink(hash));
}

function openLinkInAddress(): Promise<void> {
  const { hash, pathname, search } = location;
  history.replaceState(null, '', pathname + search);
  return openLink(hash);
}

/** The token stays in the address, so that a reload reads the files again. */
async function openLocalFiles(): Promise<void> {
  const { receiveFiles } = await import('./local-feed');
  openAsNew(emptySession());
  receiveFiles(location.hash.slice(1));
}

/** Opens the text if it is a session file, and returns whether it was. */
export async function openIfSession(text: string): Promise<boolean> {
  const incoming = (await import('../../core/session/file')).readSessionFile(text);
  if (incoming) openAsNew(incoming);
  return incoming !== undefined;
}

/** Opens what the page was started with: a link, files, or else the saved session. */
export function openInitialSession(): void {
  const openAddress = (): Promise<void> | undefined => {
    if (hasToken()) return openLocalFiles();
    return hasLink() ? openLinkInAddress() : undefined;
  };
  attempt(() => (openAddress() ?? restore()).finally(() => setIsOpening(false)));
  window.addEventListener('hashchange', () => attempt(openAddress));
  window.launchQueue?.setConsumer(({ files }) =>
    attempt(async () => openFiles(await Promise.all(files.map((handle) => handle.getFile())))),
  );
}
