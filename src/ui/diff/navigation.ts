import { createMemo, type Accessor } from 'solid-js';
import type { DiffFocus, OutlineView } from '../../worker/diff';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { createRowWindow, type RowWindow } from '../parts/row-window';
import { onInputChange } from '../state/on-input-change';
import { createQuery, type Query } from '../state/query';
import { isSameInput, type Comparison } from './comparison';
import { select, selection } from './selection';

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
  const rowWindow = createRowWindow();
  const entry = createMemo(() => {
    const [chosen, shown] = [selection().entry, overview.value()];
    return chosen !== undefined && shown?.listed.includes(chosen) ? chosen : (shown?.first ?? 0);
  });
  const openFolds = (): number[] => [...(selection().openFolds ?? [])];
  const focus = createMemo(() => ({ entry: entry(), openFolds: openFolds() }));

  function withInputs<T extends unknown[]>(...args: T): [...T, ...Comparison] | undefined {
    const inputs = overview.error() ? undefined : current();
    return inputs && [...args, ...inputs];
  }

  function open(index: number, line?: number): void {
    select({ entry: index, line, openFolds: undefined });
  }

  // A change of filters keeps the selected entry.
  onInputChange(current, (now, before) => isSameInput(now, before) && open(entry()));

  const outline = createQuery(
    () => withInputs(focus(), rowWindow.range()),
    (args) => ask('diff', 'outline', ...args),
  );
  const line = createMemo(() => {
    const chosen = selection().line;
    return chosen !== undefined && chosen >= 0 ? chosen : (outline.value()?.changedLines.at(chosen ?? 0) ?? 0);
  });

  function stepEntry(direction: 1 | -1): void {
    const differing = overview.value()?.differing;
    const next = nextIndex(differing, entry(), direction) ?? differing?.at(direction === 1 ? 0 : -1);
    if (next !== undefined) open(next, direction === 1 ? undefined : -1);
  }

  return {
    withInputs,
    focus,
    outline,
    line,
    selectEntry: (index) => open(index),
    selectLine: (index) => select({ line: index }),
    toggleFold(id) {
      const all = openFolds();
      select({ openFolds: all.includes(id) ? all.filter((other) => other !== id) : [...all, id] });
    },
    showLines: rowWindow.follow,
    step(direction) {
      const next = nextIndex(outline.value()?.changedLines, line(), direction);
      if (next === undefined) stepEntry(direction);
      else select({ line: next });
    },
    stepEntry,
  };
}
