import { createComputed, createMemo, createRoot, createSignal, on } from 'solid-js';
import type { RowFilter, Subset } from '../../worker/calls/filter';
import { currentRun, runInput } from '../state/session';

export interface LabeledSubset extends Subset {
  /** The text of the chip above the list. */
  label: string;
}

const NO_FILTER = { text: '', isFailingOnly: false };
const [filter, setFilter] = createSignal<RowFilter & { subset?: LabeledSubset }>(NO_FILTER);
export { filter };

export const isFiltering = (): boolean =>
  filter().text !== '' || filter().isFailingOnly || filter().subset !== undefined;

export function updateFilter(change: Partial<ReturnType<typeof filter>>): void {
  setFilter((before) => ({ ...before, ...change }));
}

/** Lists only these calls and conversations. The other filters are cleared, so that none of them is hidden. */
export function showOnly(subset: LabeledSubset): void {
  setFilter({ ...NO_FILTER, subset });
}

function clearFilter(): void {
  setFilter(NO_FILTER);
}

createRoot(() => {
  // A filter would hide the result of another run or of a new paste.
  const sourceCount = createMemo(() => currentRun().sources.length);
  createComputed(on([createMemo(currentRun), sourceCount], clearFilter));
  // An edit can change the indexes.
  createComputed(
    on(
      createMemo(() => runInput()),
      () => filter().subset && updateFilter({ subset: undefined }),
    ),
  );
});
