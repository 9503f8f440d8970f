import { batch, createComputed, createMemo, createSignal, on, type Accessor } from 'solid-js';

/** The worker's latest answer to a question that changes as the user works. */
export interface LiveAnswer<T> {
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
export function createAnswer<Q, T>(
  question: Accessor<Q | undefined>,
  fetch: (question: Q) => Promise<T>,
): LiveAnswer<T> {
  const current = createMemo(question);
  const [outcome, setOutcome] = createSignal<{ value?: T; error?: string }>({});
  const [isCurrent, setIsCurrent] = createSignal(false);
  let isAsking = false;

  async function refresh(): Promise<void> {
    const asked = current();
    setIsCurrent(false);
    if (asked === undefined) return void setOutcome({});
    if (isAsking) return;
    isAsking = true;
    const result = await fetch(asked).then(
      (value) => ({ value }),
      (error: Error) => ({ error: error.message }),
    );
    isAsking = false;
    if (asked !== current()) return refresh();
    batch(() => {
      setOutcome(result);
      setIsCurrent(true);
    });
  }

  createComputed(on(current, () => void refresh()));
  return { value: () => outcome().value, error: () => outcome().error, isCurrent, retry: () => void refresh() };
}
