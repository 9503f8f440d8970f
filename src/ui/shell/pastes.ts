import { createSignal } from 'solid-js';
import { assertRunSize } from '../../core/limits';
import { readFile, transferredFiles } from '../parts/files';
import { attempt } from '../state/toasts';
import { isInField } from './focus';
import { openFiles, openIfLink, importSources, openSessionFiles } from './import-sources';
import type { Pane } from './panes';

const [isDragging, setIsDragging] = createSignal(false);
export { isDragging };

/** Copying from a document can put a picture of the text on the clipboard beside the text itself. */
const isOnlyText = (text: string, files: File[]): boolean =>
  text !== '' && files.every(({ type }) => type.startsWith('image/'));

/** index.html collects the pastes that come before this script has loaded. */
function takeEarlyPastes(): void {
  const page = globalThis as { earlyPastes?: { text: string; files: File[] }[] };
  for (const { text, files } of page.earlyPastes ?? []) {
    if ((files.length === 0 && !/\S/.test(text)) || openIfLink(text)) continue;
    attempt(async () => (isOnlyText(text, files) ? importSources([{ text }]) : openFiles(files)));
  }
  delete page.earlyPastes;
}

/** Accepts pastes and drops anywhere on the page. They go to the open pane's handler, or else to the current run. */
export function listenForInput(paneHandler: () => Pane['onPaste']): void {
  // Pastes are queued to keep their order, because a handler may wait for its code or for the worker.
  let previous: Promise<unknown> = Promise.resolve();
  const handleTransfer = (event: Event, data: DataTransfer | null): void => {
    const files = [...(data?.files ?? [])];
    const text = data?.getData('text/plain') ?? '';
    if (files.length === 0 && (isInField(event) || !/\S/.test(text))) return;
    if (files.length > 0 && event.type === 'paste' && isInField(event)) return;
    event.preventDefault();
    if (openIfLink(text)) return;
    const isText = isOnlyText(text, files);
    const onPaste = paneHandler();
    const allFiles = transferredFiles(data);
    const droppedOn = event.type === 'drop' && event.target instanceof Element ? event.target : undefined;
    if (!onPaste) return attempt(async () => (isText ? importSources([{ text }]) : openFiles(await allFiles)));
    const sendToPane = async (): Promise<void> => {
      assertRunSize(text.length);
      if (isText) return onPaste(text, droppedOn);
      for (const file of await openSessionFiles(await allFiles)) {
        await onPaste(await readFile(file), files.length === 1 ? droppedOn : undefined);
      }
    };
    attempt(() => (previous = previous.then(sendToPane, sendToPane)));
  };
  takeEarlyPastes();
  document.addEventListener('paste', (event) => handleTransfer(event, event.clipboardData));
  document.addEventListener('dragover', (event) => {
    event.preventDefault();
    setIsDragging(event.dataTransfer?.types.includes('Files') === true);
  });
  document.addEventListener('dragleave', (event) => event.relatedTarget === null && setIsDragging(false));
  document.addEventListener('drop', (event) => {
    setIsDragging(false);
    handleTransfer(event, event.dataTransfer);
  });
}
