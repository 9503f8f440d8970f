import { Show, type JSX } from 'solid-js';
import type { Query } from '../state/query';

/** Shows the first query error with a retry button. Without an error, it shows `waiting`. */
export function Failure(props: { queries: Query<unknown>[]; waiting?: string }): JSX.Element {
  return (
    <Show
      when={props.queries.find(({ error }) => error())}
      fallback={props.waiting && <p class="hint">{props.waiting}</p>}
    >
      {(failed) => (
        <div class="hint" role="alert">
          <p>{failed().error()}</p>
          <button class="button" onClick={() => props.queries.forEach((query) => query.retry())}>
            Try again
          </button>
        </div>
      )}
    </Show>
  );
}
