import { batch } from 'solid-js';
import type { Source } from '../../core/read/types';
import { ask } from '../engine';
import { addRun, addSources, showRun } from '../state/edits';
import { session, setSession } from '../state/session';
import { notify } from '../state/toasts';
import { withUndoOffer } from '../state/undo';
import { chooseRun, hasRun } from './comparison';

export type DiffSide = 'A' | 'B';

/** Adds sources to a side's run if that is empty. Otherwise it creates a run, so that nothing is overwritten. */
export function openRun(side: DiffSide, sources: (Partial<Source> & { text: string })[]): void {
  const index = session.diff[`run${side}`];
  const otherSide = side === 'A' ? 'B' : 'A';
  const previous = hasRun(index) ? session.runs[index] : undefined;
  batch(() => {
    if (session.runs[index] && !previous) showRun(index);
    else addRun();
    addSources(sources);
    chooseRun(side, session.view.run);
    // Both sides may have been set to the same new run.
    if (session.diff.runA === session.diff.runB) chooseRun(otherSide, session.runs.length);
  });
  if (!previous) return;
  // The user may want to compare the last two pastes with each other.
  const compareWithPrevious = (): void => {
    if (session.runs.includes(previous)) chooseRun(otherSide, session.runs.indexOf(previous));
  };
  notify({
    text: `Opened as ${session.runs.at(-1)?.name}. ${previous.name} is kept.`,
    action: { label: 'Compare these two', run: compareWithPrevious },
  });
}

export function setValue(text: string, target: DiffSide | undefined): void {
  const side = target ?? (/\S/.test(session.diff.valueA) ? 'B' : 'A');
  const before = session.diff[`value${side}`];
  const fill = (): void => setSession('diff', { compares: 'values', [`value${side}`]: text });
  if (before) withUndoOffer(`Replaced ${side}`, fill);
  else fill();
}

/** Text goes to the side that it was dropped on, or else to the first empty side, or else to B. */
export async function addPastedText(text: string, droppedOn?: Element): Promise<void> {
  const target = droppedOn?.closest<HTMLElement>('[data-slot]')?.dataset.slot as DiffSide | undefined;
  if (session.diff.compares === 'values' || !(await ask('diff', 'isTraffic', text))) setValue(text, target);
  else openRun(target ?? (hasRun(session.diff.runA) ? 'B' : 'A'), [{ text }]);
}
