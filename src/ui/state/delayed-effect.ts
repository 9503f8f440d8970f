import { createEffect, onCleanup } from 'solid-js';

/** Runs `action` when `condition` has stayed true for `delayMs`. */
export function createDelayedEffect(condition: () => boolean, delayMs: number, action: () => void): void {
  createEffect(() => {
    if (!condition()) return;
    const timer = setTimeout(action, delayMs);
    onCleanup(() => clearTimeout(timer));
  });
}
