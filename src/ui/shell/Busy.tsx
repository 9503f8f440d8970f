import { createEffect, createMemo, createSignal, Show, type JSX } from 'solid-js';
import { isBusy, progress, stop } from '../engine';
import { createDelayedEffect } from '../state/delayed-effect';

const SHOW_AFTER_MS = 300;

/** Shows progress and a Cancel button when the worker has been busy for a noticeable time. */
export function Busy(): JSX.Element {
  const isWorking = createMemo(isBusy);
  const [isLong, setIsLong] = createSignal(false);
  createDelayedEffect(isWorking, SHOW_AFTER_MS, () => setIsLong(true));
  createEffect(() => isWorking() || setIsLong(false));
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
