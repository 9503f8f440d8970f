import { batch } from 'solid-js';
import { findLinkHash } from '../../core/session/find-link';
import { readFiles, readText } from '../parts/files';
import { addSources, moveSources, assertRoomFor } from '../state/edits';
import { currentRun, session, showPane } from '../state/session';
import { attempt, notify } from '../state/toasts';

/** It is in index.html, so that it works before this script has loaded. */
const fileInput = (): HTMLInputElement => document.getElementById('open-file') as HTMLInputElement;
const SESSION_START =
  /^\s*<!doctype html>|^\s*\{\s*"(?:version"\s*:\s*\d|runs"|(?:view|format|diff)"\s*:\s*\{|arguments"\s*:\s*\{\s*"inputSchema")/i;

/** Adds to the current run. The Tools pane works on the same sources, so it stays open. */
export function importSources(sources: { name?: string; text: string }[]): void {
  const run = currentRun();
  const previousCount = run.sources.length;
  batch(() => {
    addSources(sources);
    if (session.view.pane !== 'tools') showPane('calls');
  });
  if (previousCount === 0) return;
  const added = run.sources.slice(previousCount);
  notify({
    text: `Added to ${run.name}.`,
    action: { label: 'Move to a new run', run: () => moveSources(run, added) },
  });
}

/** Opens a share link in this page whatever its address is, because that may be the sender's own computer. */
export function openIfLink(text: string): boolean {
  const hash = findLinkHash(text);
  if (hash) attempt(async () => (await import('../saving/open-session')).openLink(hash));
  return hash !== undefined;
}

/** Opens the session files and returns the other files. Only a file that starts like a session is read fully. */
export async function openSessionFiles(files: readonly File[]): Promise<File[]> {
  const rest: File[] = [];
  for (const file of files) {
    const mayBeSession = SESSION_START.test(await readText(file.slice(0, 400)));
    const isSession =
      mayBeSession && (await (await import('../saving/open-session')).openIfSession(await readText(file)));
    if (!isSession) rest.push(file);
  }
  return rest;
}

export async function openFiles(picked: readonly File[]): Promise<void> {
  const files = await openSessionFiles(picked);
  if (files.length === 0) return;
  importSources(await readFiles(files, assertRoomFor));
}

export function pickSources(): void {
  fileInput().click();
}

export function listenForPickedFiles(): void {
  const openPicked = (): void => {
    const files = [...(fileInput().files ?? [])];
    fileInput().value = '';
    attempt(() => openFiles(files));
  };
  fileInput().addEventListener('change', openPicked);
  openPicked();
}
