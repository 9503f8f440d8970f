import { batch } from 'solid-js';
import type { Source } from '../../core/read/types';
import { ask } from '../engine';
import { addRun, addSources, showRun } from '../state/edits';
import { session, setSession } from '../state/session';
import { notify } from '../state/toasts';
import { offerUndo } from '../state/undo';
import { hasRun } from './comparison';

export type DiffSide = 'A' | 'B';

/** Fills a side's run if it is empty, and otherwise starts another, so that nothing is overwritten. */
export function openRun(side: DiffSide, sources: (Partial<Source> & { text: string })[]): void {
  const index = session.diff[`run${side}`];
  const isReplacing = hasRun(index);
  batch(() => {
    if (session.runs[index] && !isReplacing) showRun(index);
    else addRun();
    addSources(sources);
    setSession('diff', `run${side}`, session.view.run);
    // Both sides may have been waiting for the same new run.
    if (session.diff.runA === session.diff.runB)
      setSession('diff', side === 'A' ? 'runB' : 'runA', session.runs.length);
  });
  if (!isReplacing) return;
  const kept = session.runs[index]!;
  // Two pastes in a row may be meant as a new pair.
  const compareWithKept = (): void => {
    if (session.runs.includes(kept)) setSession('diff', side === 'A' ? 'runB' : 'runA', session.runs.indexOf(kept));
  };
  notify({
    text: `Opened as ${session.runs.at(-1)!.name}. ${kept.name} is kept.`,
    action: { label: 'Compare these two', run: compareWithKept },
  });
}

export function setValue(text: string, target: DiffSide | undefined): void {
  const side = target ?? (/\S/.test(session.diff.valueA) ? 'B' : 'A');
  const before = session.diff[`value${side}`];
  setSession('diff', { compares: 'values', [`value${side}`]: text });
  if (before && before !== text) offerUndo(`Replaced ${side}.`, () => setSession('diff', `value${side}`, before));
}

/** A paste or a drop goes to the side that it was dropped on, or else to the first that is empty, or else to B. */
export async function addPastedText(text: string, droppedOn?: Element): Promise<void> {
  const target = droppedOn?.closest<HTMLElement>('[data-slot]')?.dataset.slot as DiffSide | undefined;

  if (session.diff.compares === 'values' || !(await ask('diff', 'isTraffic', text))) setValue(text, target);
  else openRun(target ?? (hasRun(session.diff.runA) ? 'B' : 'A'), [{ text }]);
}
