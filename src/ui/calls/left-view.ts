import { createComputed, createEffect, createMemo, createRoot, createSignal, on } from 'solid-js';
import { overview } from '../state/overview';
import { currentRun, session } from '../state/session';
import { restored } from '../state/undo';

export type LeftView = 'conversation' | 'source';

const [chosen, setChosen] = createSignal<LeftView>();
export { setChosen as showLeftView };

createRoot(() => {
  const isEmpty = createMemo(() => currentRun().sources.length === 0);
  createComputed(on([createMemo(currentRun), isEmpty], () => setChosen(undefined)));
  createEffect(() => restored()?.isInSource && setChosen('source'));
});

/** An empty source does not count, because the user is about to fill it. */
export function isUnread(source: number): boolean {
  return overview.value()?.sources[source]?.isKnown === false && currentRun().sources[source]?.text !== '';
}

/** What the left column shows. The default is the conversation, unless there is none or the open source was not read. */
export function leftView(): LeftView {
  if (overview.error() !== undefined || overview.value()?.hasTurns === false) return 'source';
  return chosen() ?? (isUnread(session.view.source) ? 'source' : 'conversation');
}
