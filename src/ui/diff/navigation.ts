import { batch, createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';
import type { DiffFocus, OutlineView } from '../../worker/diff';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { createRowWindow, type RowWindow } from '../parts/row-window';
import { createQuery, type Query } from '../state/query';
import type { Comparison } from './comparison';

/** Where the user is in a diff. */
export interface Navigation {
  /** Undefined while the comparison is being worked out. */
  comparison: Accessor<Comparison | undefined>;
  focus: Accessor<DiffFocus>;
  outline: Query<OutlineView | undefined>;
  line: Accessor<number>;
  selectEntry(subject: number): void;
  selectLine(line: number): void;
  toggleFold(id: number): void;
  showLines: RowWindow['follow'];
  /** To the next or previous difference: within the subject, and past its end to another. It wraps round. */
  step(direction: 1 | -1): void;
  stepEntry(direction: 1 | -1): void;
}

function neighbour(stops: Uint32Array | undefined, from: number, direction: 1 | -1): number | undefined {
  return direction === 1 ? stops?.find((stop) => stop > from) : stops?.findLast((stop) => stop < from);
}

export function createNavigation(current: Accessor<Comparison | undefined>, overview: Query<DiffOverview>): Navigation {
  const [chosenSubject, setChosenSubject] = createSignal<number>();
  const [chosenLine, setChosenLine] = createSignal<number | 'first' | 'last'>('first');
  const [opened, setOpened] = createSignal<number[]>([]);
  const rowWindow = createRowWindow();
  const subject = createMemo(() => chosenSubject() ?? overview.value()?.first ?? 0);
  const focus = createMemo(() => ({ entry: subject(), openFolds: opened() }));
  const comparison = (): Comparison | undefined => (overview.error() ? undefined : current());

  function open(index: number | undefined, line: 'first' | 'last' = 'first'): void {
    batch(() => {
      setChosenSubject(index);
      setChosenLine(line);
      setOpened([]);
    });
  }

  // New input opens on its first divergence. A new filter leaves the subject as it is.
  createComputed(
    on(current, (now, before) => {
      const isSameInput = now && before && now[0] === before[0] && now[1] === before[1];
      open(isSameInput ? subject() : undefined);
    }),
  );

  const outline = createQuery(
    () => comparison() && { focus: focus(), range: rowWindow.range(), inputs: comparison()! },
    (asked) => ask('diff', 'outline', asked.focus, asked.range, ...asked.inputs),
  );
  const line = createMemo(() => {
    const chosen = chosenLine();
    return typeof chosen === 'number' ? chosen : (outline.value()?.changedLines.at(chosen === 'first' ? 0 : -1) ?? 0);
  });

  function stepSubject(direction: 1 | -1): void {
    const differing = overview.value()?.differing;
    const next = neighbour(differing, subject(), direction) ?? differing?.at(direction === 1 ? 0 : -1);
    if (next !== undefined) open(next, direction === 1 ? 'first' : 'last');
  }

  return {
    comparison,
    focus,
    outline,
    line,
    selectEntry: (index) => open(index),
    selectLine: setChosenLine,
    toggleFold: (id) => setOpened((all) => (all.includes(id) ? all.filter((other) => other !== id) : [...all, id])),
    showLines: rowWindow.follow,
    step(direction) {
      const next = neighbour(outline.value()?.changedLines, line(), direction);
      if (next === undefined) stepSubject(direction);
      else setChosenLine(next);
    },
    stepEntry: stepSubject,
  };
}
