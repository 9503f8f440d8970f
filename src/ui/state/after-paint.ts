import { createEffect, createSignal, onCleanup, type Accessor } from 'solid-js';

/** Follows `value` one frame late, for work that must not delay what the user is waiting for. */
export function createAfterPaint<T>(value: Accessor<T>): Accessor<T | undefined> {
  const [late, setLate] = createSignal<T>();
  createEffect(() => {
    const next = value();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const frame = requestAnimationFrame(() => (timer = setTimeout(() => setLate(() => next))));
    onCleanup(() => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    });
  });
  return late;
}
