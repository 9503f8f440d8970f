import { lazy, Show, type JSX } from 'solid-js';
import { fitsMonaco } from '../editor/Editor';
import { ask } from '../engine';
import { createQuery } from '../state/query';
import type { MonacoDiffProps } from './MonacoDiff';
import type { Navigation } from './navigation';

const MonacoDiff = lazy(() => import('./MonacoDiff'));

/** The selected entry as a text diff. */
export function SideBySide(props: { navigation: Navigation; onReady: MonacoDiffProps['onReady'] }): JSX.Element {
  const sides = createQuery(
    () => props.navigation.withInputs(props.navigation.focus().entry),
    async (args) => {
      const texts = await ask('diff', 'sides', ...args);
      return texts && fitsMonaco(texts.before) && fitsMonaco(texts.after) ? texts : undefined;
    },
  );
  const problem = (): string => sides.error() ?? 'This is too long for the text view. Structure shows all of it.';
  return (
    <Show when={sides.value()} fallback={<p class="hint">{sides.isCurrent() && problem()}</p>}>
      {(texts) => (
        <>
          <div class="editor">
            <MonacoDiff {...texts()} onReady={props.onReady} />
          </div>
          <p class="footnote">A, then B. Keys are in the same order, and equal values are written as in A.</p>
        </>
      )}
    </Show>
  );
}
