import { fullSpan, type Passage, type Range } from '../json/passage';
import type { Fix } from '../rules/finding';

/** A fix as one change to an editor's text. */
export interface TextEdit extends Range {
  title: string;
  text: string;
}

/** Escaping doubles a text's backslashes each time, so nothing real goes deeper. */
const MOST_ESCAPINGS = 8;

const escape = (text: string): string => JSON.stringify(text).slice(1, -1);

function unescape(text: string): string | undefined {
  try {
    return JSON.parse(`"${text}"`) as string;
  } catch {
    return undefined;
  }
}

/**
 * A fix to the value at `place`, as a change to the text around it. A value that sits in a string is escaped again.
 * One that was written in any other way gives way, with all around it, to the mended JSON.
 */
export function toTextEdit(text: string, place: Passage, { title, before, after }: Fix): TextEdit {
  const span = fullSpan(place);
  let written: string | undefined = text.slice(span.start, span.end);
  let mended = after;
  for (let level = 0; written !== undefined && level <= MOST_ESCAPINGS; level++) {
    if (written.trim() === before.trim())
      return narrowed(text, { title, start: span.start, end: span.end, text: mended });
    written = unescape(written);
    mended = escape(mended);
  }
  return narrowed(text, { title, start: 0, end: text.length, text: after });
}

/** Leaves out the ends that do not change, without parting a surrogate pair or a CRLF. */
function narrowed(whole: string, { title, start, end, text }: TextEdit): TextEdit {
  const continues = /[\udc00-\udfff\n]/;
  const most = Math.min(end - start, text.length);
  let head = 0;
  while (head < most && whole.charCodeAt(start + head) === text.charCodeAt(head)) head++;
  if (head > 0 && continues.test(whole.charAt(start + head))) head--;
  let tail = 0;
  while (tail < most - head && whole.charCodeAt(end - 1 - tail) === text.charCodeAt(text.length - 1 - tail)) tail++;
  if (tail > 0 && continues.test(whole.charAt(end - tail))) tail--;
  return { title, start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}
