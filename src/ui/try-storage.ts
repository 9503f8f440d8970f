/** Undefined if `localStorage` or `sessionStorage` is blocked or full. The page works without them. */
export function tryStorage<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
