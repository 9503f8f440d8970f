import { createEffect, createMemo, createSignal, onCleanup, Show, type JSX } from 'solid-js';
import { isBusy, progress, stop } from '../engine';

const NOTICEABLE_MS = 300;

/** Appears when the worker has been at it for long enough to notice, with a way to stop it. */
export function Busy(): JSX.Element {
  const isWorking = createMemo(isBusy);
  const [isLong, setIsLong] = createSignal(false);
  createEffect(() => {
    if (!isWorking()) return void setIsLong(false);
    const timer = setTimeout(() => setIsLong(true), NOTICEABLE_MS);
    onCleanup(() => clearTimeout(timer));
  });
  return (
    <Show when={isLong()}>
      <div class="busy">
        <Show when={progress()} fallback={<progress aria-label="Working" />}>
          {(made) => (
            <>
              <span class="muted">{made().stage}</span>
              <progress aria-label={made().stage} value={made().share} />
            </>
          )}
        </Show>
        <button class="button" onClick={() => stop('Cancelled. Your text is intact.')}>
          Cancel
        </button>
      </div>
    </Show>
  );
}
