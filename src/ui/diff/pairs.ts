import { createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';
import type { PairView } from '../../worker/diff/conversations';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { createQuery, type Query } from '../state/query';
import { isSameInput, type Comparison } from './comparison';

/** The selection among the pairs of two runs of many conversations. */
export interface PairSelection {
  position: Accessor<number>;
  select(position: number): void;
  /** What the entry list and the detail show: the selected pair, or the whole comparison if it has no pairs. */
  opened: Accessor<Comparison | undefined>;
}

export function createPairSelection(
  whole: Accessor<Comparison | undefined>,
  overview: Query<DiffOverview>,
): PairSelection {
  const [position, select] = createSignal(0);
  createComputed(on(whole, (now, before) => isSameInput(now, before) || select(0)));
  const isPaired = createMemo(() => overview.value()?.pairCount !== undefined);
  const pair = createQuery(
    () => {
      const inputs = whole();
      return isPaired() && inputs ? { inputs, at: position() } : undefined;
    },
    async ({ inputs, at }): Promise<PairView | undefined> =>
      (await ask('diff', 'pairViews', [at, at + 1], ...inputs)).get(at),
  );
  const opened = createMemo((): Comparison | undefined => {
    const [inputs, selected] = [whole(), pair.value()];
    if (!inputs || !isPaired()) return inputs;
    const [a, b, options] = inputs;
    if (!selected || (options.conversationA ?? options.conversationB) !== undefined) return inputs;
    return [a, b, { ...options, conversationA: selected.a ?? -1, conversationB: selected.b ?? -1 }];
  });
  return { position, select, opened };
}
