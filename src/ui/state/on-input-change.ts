import { createComputed, createMemo, on, type Accessor } from 'solid-js';
import { session } from './session';

/** Calls `onChange` when the input changes within one session. A session that is opened has its own selection. */
export function onInputChange<T>(input: Accessor<T>, onChange: (now: T, before: T) => void): void {
  createComputed(
    on([createMemo(input), () => session.view], ([now, view], previous) => {
      if (previous && previous[1] === view) onChange(now, previous[0]);
    }),
  );
}
