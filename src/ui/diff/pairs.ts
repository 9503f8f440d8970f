import { createMemo, type Accessor } from 'solid-js';
import type { PairView } from '../../worker/diff/conversations';
import type { DiffOverview } from '../../worker/diff/overview';
import { ask } from '../engine';
import { createQuery, type Query } from '../state/query';
import type { Comparison } from './comparison';
import { select, selection } from './selection';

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
  const position = createMemo(() => selection().pair ?? 0);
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
  const selectPair = (at: number): void =>
    select({ pair: at, entry: undefined, line: undefined, openFolds: undefined });
  return { position, select: selectPair, opened };
}
