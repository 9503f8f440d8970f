/**
 * The build passes each of the worker's `import()` calls through this function. After a failed download the work that
 * needs it waits, so that no verdict is given without it. The page offers a retry, which starts a new worker.
 */
export function loadChunk<Module>(load: () => Promise<Module>): Promise<Module> {
  return load().catch((error: unknown) => {
    console.error(error);
    postMessage({ hasLoadFailed: true });
    return new Promise<never>(() => {});
  });
}
