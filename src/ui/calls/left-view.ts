import { createComputed, createMemo, createRoot, createSignal, on } from 'solid-js';
import { overview } from '../state/overview';
import { currentRun } from '../state/session';

export type LeftView = 'conversation' | 'source';

const [chosen, setChosen] = createSignal<LeftView>();
export { setChosen as showLeftView };

createRoot(() => {
  const isEmpty = createMemo(() => currentRun().sources.length === 0);
  createComputed(on([createMemo(currentRun), isEmpty], () => setChosen(undefined)));
});

/** What the left column shows. The default is the conversation, if the run has one. */
export function leftView(): LeftView {
  if (overview.error() !== undefined || overview.value()?.hasTurns === false) return 'source';
  return chosen() ?? 'conversation';
}
