import { fullSpan, type Passage, type Range } from '../json/passage';
import type { Fix } from '../rules/finding';

/** A fix as one change to an editor's text. */
export interface TextEdit extends Range {
  title: string;
  text: string;
}

/** Each level of escaping doubles the backslashes, so real input never has more levels. */
const MAX_ESCAPE_LEVELS = 8;

const escape = (text: string): string => JSON.stringify(text).slice(1, -1);

function unescape(text: string): string | undefined {
  try {
    return JSON.parse(`"${text}"`) as string;
  } catch {
    return undefined;
  }
}

/**
 * Turns a fix of the value at `place` into an edit of the editor's text. A value inside a string is escaped again.
 * If the value was written in another syntax, the fixed JSON replaces all the text.
 */
export function toTextEdit(text: string, place: Passage, { title, before, after }: Fix): TextEdit {
  const span = fullSpan(place);
  let written: string | undefined = text.slice(span.start, span.end);
  let fixed = after;
  for (let level = 0; written !== undefined && level <= MAX_ESCAPE_LEVELS; level++) {
    if (written.trim() === before.trim())
      return trimUnchanged(text, { title, start: span.start, end: span.end, text: fixed });
    written = unescape(written);
    fixed = escape(fixed);
  }
  return trimUnchanged(text, { title, start: 0, end: text.length, text: after });
}

/** Leaves out the ends that do not change, without splitting a surrogate pair or a CRLF. */
function trimUnchanged(source: string, { title, start, end, text }: TextEdit): TextEdit {
  const secondOfPair = /[\udc00-\udfff\n]/;
  const max = Math.min(end - start, text.length);
  let head = 0;
  while (head < max && source.charCodeAt(start + head) === text.charCodeAt(head)) head++;
  if (head > 0 && secondOfPair.test(source.charAt(start + head))) head--;
  let tail = 0;
  while (tail < max - head && source.charCodeAt(end - 1 - tail) === text.charCodeAt(text.length - 1 - tail)) tail++;
  if (tail > 0 && secondOfPair.test(source.charAt(end - tail))) tail--;
  return { title, start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}
