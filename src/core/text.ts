/** "10,000". Avoids `toLocaleString`, whose first call in a thread is slow because it loads locale data. */
export function formatNumber(amount: number): string {
  return String(amount).replace(/(?<!\..*)\B(?=(?:\d{3})+(?!\d))/g, ',');
}

/** "1 call", "2 calls". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;
}

/** Truncates to `length` characters, including the ellipsis. */
export function shorten(text: string, length = 60): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Formats the user's text for a message: quoted, on one line and truncated. */
export function quote(text: string, length = 60): string {
  return JSON.stringify(shorten(text, length));
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a, b and c". Items after the first `max` are replaced by "N more". */
export function list(items: readonly string[], conjunction = 'and', max = 8): string {
  const shown = items.length > max ? [...items.slice(0, max), `${items.length - max} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** Splits at white space, so that a long list of names can be written as one string. */
export function splitWords(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** Writes control, text-direction and invalid characters as `\u` escapes, so that they are visible and have no effect. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Like `printable`, but keeps line breaks and tabs. */
export function printableLines(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, printable);
}

/** Like `RegExp.escape`, which Node 20 does not have. */
export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
