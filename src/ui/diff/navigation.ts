import { batch, createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';
import type { DiffFocus, OutlineView } from '../../worker/diff';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { createRowWindow, type RowWindow } from '../parts/row-window';
import { createQuery, type Query } from '../state/query';
import { isSameInput, type Comparison } from './comparison';

/** The user's position in a diff. */
export interface Navigation {
  /** The arguments of a worker request: `args`, then the compared inputs. Undefined if there is no valid comparison. */
  withInputs<T extends unknown[]>(...args: T): [...T, ...Comparison] | undefined;
  focus: Accessor<DiffFocus>;
  outline: Query<OutlineView | undefined>;
  line: Accessor<number>;
  selectEntry(entry: number): void;
  selectLine(line: number): void;
  toggleFold(id: number): void;
  showLines: RowWindow['follow'];
  /** Goes to the next or previous difference, also in another entry. It wraps around at the ends. */
  step(direction: 1 | -1): void;
  stepEntry(direction: 1 | -1): void;
}

function nextIndex(indexes: Uint32Array | undefined, from: number, direction: 1 | -1): number | undefined {
  return direction === 1 ? indexes?.find((index) => index > from) : indexes?.findLast((index) => index < from);
}

export function createNavigation(current: Accessor<Comparison | undefined>, overview: Query<DiffOverview>): Navigation {
  const [chosenEntry, setChosenEntry] = createSignal<number>();
  const [chosenLine, setChosenLine] = createSignal<number | 'first' | 'last'>('first');
  const [openFolds, setOpenFolds] = createSignal<number[]>([]);
  const rowWindow = createRowWindow();
  const entry = createMemo(() => chosenEntry() ?? overview.value()?.first ?? 0);
  const focus = createMemo(() => ({ entry: entry(), openFolds: openFolds() }));

  function withInputs<T extends unknown[]>(...args: T): [...T, ...Comparison] | undefined {
    const inputs = overview.error() ? undefined : current();
    return inputs && [...args, ...inputs];
  }

  function open(index: number | undefined, line: 'first' | 'last' = 'first'): void {
    batch(() => {
      setChosenEntry(index);
      setChosenLine(line);
      setOpenFolds([]);
    });
  }

  // New input selects its first difference. A change of filters keeps the selected entry.
  createComputed(on(current, (now, before) => open(isSameInput(now, before) ? entry() : undefined)));

  const outline = createQuery(
    () => withInputs(focus(), rowWindow.range()),
    (args) => ask('diff', 'outline', ...args),
  );
  const line = createMemo(() => {
    const chosen = chosenLine();
    return typeof chosen === 'number' ? chosen : (outline.value()?.changedLines.at(chosen === 'first' ? 0 : -1) ?? 0);
  });

  function stepEntry(direction: 1 | -1): void {
    const differing = overview.value()?.differing;
    const next = nextIndex(differing, entry(), direction) ?? differing?.at(direction === 1 ? 0 : -1);
    if (next !== undefined) open(next, direction === 1 ? 'first' : 'last');
  }

  return {
    withInputs,
    focus,
    outline,
    line,
    selectEntry: (index) => open(index),
    selectLine: setChosenLine,
    toggleFold: (id) => setOpenFolds((all) => (all.includes(id) ? all.filter((other) => other !== id) : [...all, id])),
    showLines: rowWindow.follow,
    step(direction) {
      const next = nextIndex(outline.value()?.changedLines, line(), direction);
      if (next === undefined) stepEntry(direction);
      else setChosenLine(next);
    },
    stepEntry,
  };
}
