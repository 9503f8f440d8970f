import { slice, type Passage } from '../json/passage';
import { isSyntaxError, scan } from '../json/scan';
import { skipSpace } from '../json/tokens';
import { Cursor, matchAt } from './cursor';
import { replaceAll } from './rewrite';

const BARE = /[^\s'"\\$|;&<>`]+|[$&](?![&'\s])/y;
const CMD_WORD = /\^"[^]*?(?:(?<!\\\^?)\^"|$)/y;
const CMD_ESCAPE = /^\^"|\^"$|\^\r?\n|\^?\\\^?["\\]|\^[^]/g;
const IN_DOUBLE_QUOTES = /\\[^]|`"|""(?=[^\s])|"|$/g;
const IN_DOLLAR_QUOTES = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{3}|[^])|'|$/g;
const DOLLAR_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', "'": "'", '"': '"' };

export interface ShellWord {
  /** As the command would receive it, except that variables are not expanded. */
  passage: Passage;
  end: number;
}

/** Reads the word at `start` in the quoting of a POSIX shell, cmd or PowerShell. A quote left open ends at `limit`. */
export function readShellWord(command: Passage, start: number, limit: number): ShellWord {
  const passage = slice(command, start, limit);
  const cmd = matchAt(CMD_WORD, passage.text, 0)?.[0];
  if (cmd) {
    const unescape = (match: string): string => (match === '^"' || match.endsWith('\n') ? '' : match.at(-1)!);
    return { passage: replaceAll(slice(passage, 0, cmd.length), CMD_ESCAPE, unescape), end: start + cmd.length };
  }
  const jsonEnd = quotedJsonEnd(passage.text);
  if (jsonEnd) return { passage: slice(passage, 1, jsonEnd), end: start + jsonEnd + 1 };
  const cursor = new Cursor(passage.text);
  while (readPart(cursor));
  return { passage: cursor.rewrite.finish(passage, cursor.at), end: start + cursor.at };
}

/** Clean JSON between quotes is taken as it stands: people retype commands, and forget to escape `What's`. */
function quotedJsonEnd(text: string): number | undefined {
  const scanned = /^['"]\s*[{[]/.test(text) ? scan(text, 1, true) : undefined;
  if (!scanned || isSyntaxError(scanned)) return undefined;
  const end = skipSpace(text, scanned.end);
  return text[end] === text[0] ? end : undefined;
}

function readPart(cursor: Cursor): boolean {
  if (cursor.replaceMatch(/'/y, '')) {
    const end = cursor.text.indexOf("'", cursor.at);
    cursor.at = end === -1 ? cursor.text.length : end;
    cursor.replaceMatch(/'/y, '');
  } else if (cursor.replaceMatch(/"/y, '')) readQuoted(cursor, IN_DOUBLE_QUOTES, inDoubleQuotes);
  else if (cursor.replaceMatch(/\$'/y, '')) readQuoted(cursor, IN_DOLLAR_QUOTES, inDollarQuotes);
  else if (cursor.replaceMatch(/\\(?=\S| \S)/y, '')) cursor.at++;
  else if (cursor.peek(BARE)) cursor.at = BARE.lastIndex;
  else return false;
  return true;
}

/** `special` matches an escape, the closing quote or the end of the text. */
function readQuoted(cursor: Cursor, special: RegExp, unescape: (escape: string) => string): void {
  for (;;) {
    const { index, 0: match } = cursor.peek(special)!;
    cursor.at = index;
    cursor.put(match.length, match.length > 1 ? unescape(match) : '');
    if (match.length <= 1) return;
  }
}

function inDoubleQuotes(escape: string): string {
  if (escape[1] === '\n') return '';
  return '"\\$`'.includes(escape[1]!) ? escape[1]! : escape;
}

function inDollarQuotes(escape: string): string {
  if (escape.length === 2) return DOLLAR_ESCAPES[escape[1]!] ?? escape;
  return String.fromCharCode(/\d/.test(escape[1]!) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16));
}
