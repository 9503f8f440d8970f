import { batch, createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';

/** The worker's latest result for an input that changes as the user works. */
export interface Query<T> {
  /** Keeps the previous result while the next one is loading. Undefined before the first result and after an error. */
  value: Accessor<T | undefined>;
  /** Whether `value` or `error` belongs to the current input. */
  isCurrent: Accessor<boolean>;
  error: Accessor<string | undefined>;
  retry(): void;
}

/**
 * Fetches whenever `input` changes and is not undefined. Only one request runs at a time, so fast typing needs no
 * debounce: intermediate inputs are skipped, and outdated results are dropped.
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
