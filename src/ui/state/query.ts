import { batch, createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';

/** The worker's latest answer to a question that changes as the user works. */
export interface Query<T> {
  /** Stays on screen while the next one is worked out. Undefined before the first, and after a failure. */
  value: Accessor<T | undefined>;
  /** Whether `value` or `error` is true of the question as it stands now. */
  isCurrent: Accessor<boolean>;
  error: Accessor<string | undefined>;
  retry(): void;
}

/**
 * Asks whenever `question` changes, and not while it is undefined. One request is in flight at a time, so fast
 * typing needs no timer: the questions in between are skipped, and a stale answer is dropped.
 */
export function createQuery<Q, T>(input: Accessor<Q | undefined>, fetch: (input: Q) => Promise<T>): Query<T> {
  const current = createMemo(input);
  const [response, setResponse] = createSignal<{ value?: T; error?: string }>({});
  const [isCurrent, setIsCurrent] = createSignal(false);
  let isFetching = false;

  async function refresh(): Promise<void> {
    const requested = current();
    setIsCurrent(false);
    if (requested === undefined) return void setResponse({});
    if (isFetching) return;
    isFetching = true;
    const result = await fetch(requested).then(
      (value) => ({ value }),
      (error: Error) => ({ error: error.message }),
    );
    isFetching = false;
    if (requested !== current()) return refresh();
    batch(() => {
      setResponse(result);
      setIsCurrent(true);
    });
  }

  createComputed(on(current, () => void refresh()));
  return { value: () => response().value, error: () => response().error, isCurrent, retry: () => void refresh() };
}
