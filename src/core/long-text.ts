// Operations on texts of many megabytes, whose usual forms are slow or keep too much in memory.

/** A slice keeps its whole text in memory. Slicing a joined string copies it first, so this does not. */
export function copyOfSlice(text: string, start: number, end?: number): string {
  return ` ${text.slice(start, end)}`.slice(1);
}

/** The engine joins two strings lazily, and copies both when any part of the result is first read. */
let lastJoin = { start: '', added: '', text: '' };

/** `start + added`, for a log that grows. `textAfter` then gives `added` without reading the whole text. */
export function appendText(start: string, added: string): string {
  const text = start + added;
  if (start && added) lastJoin = { start, added, text };
  return text;
}

/** The rest of `text`, if it starts with `start`. */
export function textAfter(text: string, start: string): string | undefined {
  if (start === '') return text;
  if (text.length <= start.length) return text === start ? '' : undefined;
  if (text === lastJoin.text && start === lastJoin.start) return lastJoin.added;
  // V8 runs `startsWith` many times slower.
  return text.slice(0, start.length) === start ? copyOfSlice(text, start.length) : undefined;
}
