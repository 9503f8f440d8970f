import { Show, type JSX } from 'solid-js';
import type { Query } from '../state/query';

/** Why the worker gave no answer, with a way to ask again. While nothing has failed it shows `waiting`, if given. */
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
