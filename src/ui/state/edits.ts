import { batch, createSignal } from 'solid-js';
import { assertRunSize } from '../../core/limits';
import { sizeOf, type Source } from '../../core/read/types';
import { nextRunName, type Session, type SessionRun, type SessionSource } from '../../core/session/session';
import { capitalize, count } from '../../core/text';
import type { RunInput } from '../engine';
import { currentRun, runInput, session, setSession, showPane } from './session';
import { asStep, withUndoOffer } from './undo';

// Changes to the session. Each one that removes or replaces the user's text offers Undo.

/** The index of the first source that the latest paste added to the current run. */
const [firstNewSource, setFirstNewSource] = createSignal(0);
/** The run, as it was when input for it was rejected. */
const [refusedFor, setRefusedFor] = createSignal<RunInput>();
export { firstNewSource };

/** Whether the latest input was rejected, so that the verdict on screen is not about it. */
export const isInputRefused = (): boolean => refusedFor() === runInput();

/** Shows a source of the current run, and the first failure among the sources from `firstNew` on. */
export function showSource(source: number, firstNew = 0): void {
  batch(() => {
    setFirstNewSource(firstNew);
    setSession('view', { source, call: undefined });
  });
}

export function showRun(run: number): void {
  batch(() => {
    setSession('view', 'run', run);
    showSource(0);
  });
}

export function assertRoomFor(characters: number): void {
  try {
    assertRunSize(sizeOf(currentRun().sources) + characters);
  } catch (error) {
    setRefusedFor(runInput());
    throw error;
  }
}

/** Adds to the current run. A source with no name is called "Paste 1", "Paste 2" and so on. */
export function addSources(added: (Omit<SessionSource, 'name'> & { name?: string })[]): void {
  assertRoomFor(sizeOf(added));
  batch(() => {
    for (const { name, ...texts } of added) {
      const { sources } = currentRun();
      let number = 1;
      while (sources.some((source) => source.name === `Paste ${number}`)) number++;
      setSession('runs', session.view.run, 'sources', sources.length, { name: name ?? `Paste ${number}`, ...texts });
    }
    const { length } = currentRun().sources;
    showSource(length - 1, length - added.length);
  });
}

export function removeSource(index: number): void {
  const source = currentRun().sources[index];
  if (!source) return;
  withUndoOffer(`Removed ${source.name}`, () => {
    setSession('runs', session.view.run, 'sources', (sources) => sources.toSpliced(index, 1));
    showSource(Math.max(index - 1, 0));
  });
}

/** Whether a source differs from what was pasted. A source that was typed from the start has nothing to revert to. */
export const isEdited = (source: SessionSource | undefined): boolean => Boolean(source?.original);

/** Changes a source of the current run and keeps its original. With `isOriginal`, the text becomes the original. */
export function setSourceText(index: number, text: string, isOriginal = false): void {
  setSession('runs', session.view.run, 'sources', index, (source) => {
    const original = source.original ?? source.text;
    return { text, original: isOriginal || original === text ? undefined : original };
  });
}

export function revertSource(index: number): void {
  const { name, original } = currentRun().sources[index] ?? {};
  if (original) withUndoOffer(`Reverted ${name}`, () => setSourceText(index, original));
}

export function addRun(sources: SessionSource[] = [], name = nextRunName(session.runs)): void {
  batch(() => {
    setSession('runs', session.runs.length, { name, sources });
    showRun(session.runs.length - 1);
  });
}

/** Moves sources to another run, or to a new one. Sources that were removed in the meantime are skipped. */
export function moveSources(run: SessionRun, moved: Source[], target?: SessionRun): void {
  const runIndex = session.runs.indexOf(run);
  const present = run.sources.filter((source) => moved.includes(source));
  const remaining = run.sources.filter((source) => !moved.includes(source));
  if (runIndex === -1 || present.length === 0) return;
  if (target) assertRunSize(sizeOf(target.sources) + sizeOf(present));
  asStep(`Moved ${count(present.length, 'source')} to ${target?.name ?? 'a new run'}`, () => {
    setSession('runs', runIndex, 'sources', remaining);
    if (!target) return addRun(present);
    showRun(session.runs.indexOf(target));
    // A numbered paste gets the next free number of its new run.
    addSources(present.map(({ name, ...texts }) => ({ name: /^Paste \d+$/.test(name) ? undefined : name, ...texts })));
  });
}

/** Fills the current run if it is empty, and otherwise starts another, so that nothing is overwritten. */
export function openAsRun(sources: Source[], name: string): void {
  if (currentRun().sources.length > 0) return addRun(sources, name);
  batch(() => {
    setSession('runs', session.view.run, { name, sources });
    showRun(session.view.run);
  });
}

export function removeRun(index: number): void {
  const removed = session.runs[index];
  if (!removed) return;
  withUndoOffer(`Removed ${removed.name}`, () => {
    setSession('runs', (runs) =>
      runs.length > 1 ? runs.toSpliced(index, 1) : [{ name: nextRunName([]), sources: [] }],
    );
    showRun(Math.max(index - 1, 0));
    // Update the Diff pane's indexes. If it showed the removed run, it uses run 0 or 1 instead.
    const [a, b] = [session.diff.runA, session.diff.runB].map((run) =>
      run === index ? undefined : run - Number(run > index),
    );
    const runA = a ?? Number(b === 0);
    if (a === undefined || b === undefined) setSession('diff', { conversationA: undefined, conversationB: undefined });
    setSession('diff', { runA, runB: b ?? Number(runA === 0) });
  });
}

/** Puts texts into one of the panes that work on hand-pasted JSON, and shows that pane. */
export function fillPane<Pane extends 'format' | 'arguments' | 'result'>(
  pane: Pane,
  texts: Partial<Session[Pane]>,
): void {
  const before: Record<string, unknown> = session[pane];
  const isLost = ([slot, text]: [string, unknown]): boolean => before[slot] !== '' && before[slot] !== text;
  const fill = (): void => {
    setSession({ [pane]: { ...session[pane], ...texts } });
    if ('value' in texts) setSession('view', 'valueIndex', undefined);
    showPane(pane);
  };
  if (Object.entries(texts).some(isLost)) withUndoOffer(`Replaced the text in ${capitalize(pane)}`, fill);
  else asStep(`Added text to ${capitalize(pane)}`, fill);
}
