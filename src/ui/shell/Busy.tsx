import { createEffect, createMemo, createSignal, onCleanup, Show, type JSX } from 'solid-js';
import { isBusy, progress, stop } from '../engine';

const SHOW_AFTER_MS = 300;

/** Appears when the worker has been at it for long enough to notice, with a way to stop it. */
export function Busy(): JSX.Element {
  const isWorking = createMemo(isBusy);
  const [isLong, setIsLong] = createSignal(false);
  createEffect(() => {
    if (!isWorking()) return void setIsLong(false);
    const timer = setTimeout(() => setIsLong(true), SHOW_AFTER_MS);
    onCleanup(() => clearTimeout(timer));
  });
  return (
    <Show when={isLong()}>
      <div class="busy">
        <Show when={progress()} fallback={<progress aria-label="Working" />}>
          {(current) => (
            <>
              <span class="muted">{current().stage}</span>
              <progress aria-label={current().stage} value={current().fraction} />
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
