/** "10,000". The first `toLocaleString` of a thread loads locale data, which takes as long as a small check. */
export function formatNumber(amount: number): string {
  return String(amount).replace(/(?<!\..*)\B(?=(?:\d{3})+(?!\d))/g, ',');
}

/** "1 call", "2 calls". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;
}

/** At most `length` characters, the last an ellipsis if any were dropped. */
export function shorten(text: string, length = 60): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Users' text inside a message: quoted, on one line and short. */
export function quote(text: string, length = 60): string {
  return JSON.stringify(shorten(text, length));
}

/** With a capital, to open a sentence. */
export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a, b and c", with a count in place of all past the first `most`. */
export function list(items: readonly string[], conjunction = 'and', max = 8): string {
  const shown = items.length > max ? [...items.slice(0, max), `${items.length - max} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** A long list of names, written as one text. */
export function splitWords(text: string): string[] {
  return text.trim().split(/\s+/);
}
