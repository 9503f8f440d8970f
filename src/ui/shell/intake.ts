import { batch, createSignal } from 'solid-js';
import { refuseOversizedRun } from '../../core/limits';
import { addSources, refuseIfNoRoomFor } from '../state/edits';
import { session, showPane } from '../state/session';
import { attempt } from '../state/toasts';
import type { Pane } from './panes';

export const FILE_INPUT_ID = 'open-file';
const SESSION_START =
  /^\s*\{\s*"(?:version"\s*:\s*\d|runs"|(?:view|format|diff)"\s*:\s*\{|arguments"\s*:\s*\{\s*"inputSchema")/;

const [isDragging, setIsDragging] = createSignal(false);
export { isDragging };

/** The Tools pane works on the same sources, so it stays open. */
export function takeSources(sources: { name?: string; text: string }[]): void {
  batch(() => {
    addSources(sources);
    if (session.view.pane !== 'tools') showPane('calls');
  });
}

/** Opens those that are session files, and gives back the rest. Only a file that starts like one is read for it. */
async function withoutSessions(files: readonly File[]): Promise<File[]> {
  const rest: File[] = [];
  for (const file of files) {
    const mayBeSession = SESSION_START.test(await file.slice(0, 200).text());
    const isSession = mayBeSession && (await (await import('../saving/arrivals')).openIfSession(await file.text()));
    if (!isSession) rest.push(file);
  }
  return rest;
}

export async function openFiles(picked: readonly File[]): Promise<void> {
  const files = await withoutSessions(picked);
  if (files.length === 0) return;
  refuseIfNoRoomFor(files.reduce((sum, { size }) => sum + size, 0));
  takeSources(await Promise.all(files.map(async (file) => ({ name: file.name, text: await file.text() }))));
}

export function pickFiles(): void {
  document.getElementById(FILE_INPUT_ID)!.click();
}

/** Whether an event belongs to a field, which has its own use for keys and pastes. */
export function isInField({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.closest(
      'input:not([type=checkbox], [type=file], [type=range]), textarea, select, .monaco-editor, dialog',
    ) !== null
  );
}

export function readFile(file: File): Promise<string> {
  refuseOversizedRun(file.size);
  return file.text();
}

/** Accepts pastes and drops anywhere on the page. They go to the open pane if it takes them, and else to the run. */
export function listenForInput(paneTaker: () => Pane['takePaste']): void {
  const take = (event: Event, data: DataTransfer | null): void => {
    const files = [...(data?.files ?? [])];
    const text = data?.getData('text/plain') ?? '';
    if (files.length === 0 && (isInField(event) || !/\S/.test(text))) return;
    if (files.length > 0 && event.type === 'paste' && isInField(event)) return;
    event.preventDefault();
    // Copying from a document can put a picture of the text on the clipboard beside the text itself.
    const isPicture = text !== '' && files.every(({ type }) => type.startsWith('image/'));
    const takePaste = paneTaker();
    const droppedOn = event.type === 'drop' && event.target instanceof Element ? event.target : undefined;
    attempt(async () => {
      if (!takePaste) return isPicture ? takeSources([{ text }]) : openFiles(files);
      refuseOversizedRun(text.length);
      if (isPicture) return takePaste(text, droppedOn);
      for (const file of await withoutSessions(files)) {
        await takePaste(await readFile(file), files.length === 1 ? droppedOn : undefined);
      }
    });
  };
  document.addEventListener('paste', (event) => take(event, event.clipboardData));
  document.addEventListener('dragover', (event) => {
    event.preventDefault();
    setIsDragging(event.dataTransfer?.types.includes('Files') === true);
  });
  document.addEventListener('dragleave', (event) => event.relatedTarget === null && setIsDragging(false));
  document.addEventListener('drop', (event) => {
    setIsDragging(false);
    take(event, event.dataTransfer);
  });
}
