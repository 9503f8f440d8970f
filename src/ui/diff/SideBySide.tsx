import { lazy, Show, type JSX } from 'solid-js';
import { fitsMonaco } from '../editor/Editor';
import { ask } from '../engine';
import { createQuery } from '../state/query';
import type { MonacoDiffProps } from './MonacoDiff';
import type { Navigation } from './navigation';

const MonacoDiff = lazy(() => import('./MonacoDiff'));

/** One subject as two texts. */
export function SideBySide(props: { navigation: Navigation; onReady: MonacoDiffProps['onReady'] }): JSX.Element {
  const sides = createQuery(
    () => {
      const { comparison, focus } = props.navigation;
      return comparison() && { subject: focus().entry, inputs: comparison()! };
    },
    async ({ subject, inputs }) => {
      const texts = await ask('diff', 'sides', subject, ...inputs);
      return texts && fitsMonaco(texts.before) && fitsMonaco(texts.after) ? texts : undefined;
    },
  );
  const excuse = (): string =>
    sides.error() ?? 'This is too long for the text view. The structural view shows all of it.';
  return (
    <Show when={sides.value()} fallback={<p class="hint">{sides.isCurrent() && excuse()}</p>}>
      {(texts) => (
        <>
          <div class="editor">
            <MonacoDiff {...texts()} onReady={props.onReady} />
          </div>
          <p class="footnote">A, then B. Keys are lined up, and what is equal is spelled as in A.</p>
        </>
      )}
    </Show>
  );
}
