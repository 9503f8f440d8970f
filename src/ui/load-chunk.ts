import { createSignal } from 'solid-js';

const [retries, setRetries] = createSignal<(() => void)[]>([]);
const [hasRetried, setHasRetried] = createSignal(false);

export { hasRetried };
export const hasLoadFailed = (): boolean => retries().length > 0;

/** Reports a failed download, and resolves when the user asks to try again. */
export function waitForRetry(): Promise<void> {
  return new Promise((resolve) => setRetries((others) => [...others, resolve]));
}

export function retryLoads(): void {
  for (const retry of retries()) retry();
  setRetries([]);
  setHasRetried(true);
}

/**
 * The build passes each of the page's `import()` calls through this function. It never rejects, so the action that
 * needed the chunk, such as a paste or opening a link, continues after a retry.
 */
export async function loadChunk<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    console.error(error);
    await waitForRetry();
    return loadChunk(load);
  }
}
