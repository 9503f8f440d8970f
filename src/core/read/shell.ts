import { slice, type Passage } from '../json/passage';
import { isSyntaxError, scan } from '../json/scan';
import { skipSpace } from '../json/tokens';
import { Cursor, matchAt } from './cursor';
import { codePointOf } from './literal-string';
import { replaceAll } from './rewrite';

const BARE = /[^\s'"\\$|;&<>`]+|[$&](?![&'\s])/y;
const CMD_WORD = /\^"[^]*?(?:(?<!\\\^?)\^"|$)/y;
const CMD_ESCAPE = /^\^"|\^"$|\^\r?\n|\^?\\\^?["\\]|\^[^]/g;
const IN_DOUBLE_QUOTES = /\\[^]|`"|""(?=[^\s])|"|$/g;
const IN_DOLLAR_QUOTES = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{3}|[^])|'|$/g;
const DOLLAR_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', "'": "'", '"': '"' };

/** Unquotes the word at `start` as a POSIX shell, cmd or PowerShell does. An unclosed quote ends at `limit`. */
export function readShellWord(command: Passage, start: number, limit: number): { passage: Passage; end: number } {
  const passage = slice(command, start, limit);
  const cmd = matchAt(CMD_WORD, passage.text, 0)?.[0];
  if (cmd) {
    const unescape = (match: string): string => (match === '^"' || match.endsWith('\n') ? '' : match.slice(-1));
    return { passage: replaceAll(slice(passage, 0, cmd.length), CMD_ESCAPE, unescape), end: start + cmd.length };
  }
  const jsonEnd = quotedJsonEnd(passage.text);
  if (jsonEnd) return { passage: slice(passage, 1, jsonEnd), end: start + jsonEnd + 1 };
  const cursor = new Cursor(passage.text);
  while (readPart(cursor));
  return { passage: cursor.rewrite.finish(passage, cursor.at), end: start + cursor.at };
}

/** Valid JSON between quotes is used unchanged, because people often forget to escape the quote in `What's`. */
function quotedJsonEnd(text: string): number | undefined {
  const scanned = /^['"]\s*[{[]/.test(text) ? scan(text, 1, { checksStrings: true }) : undefined;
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
  for (let match = cursor.peek(special); match; match = cursor.peek(special)) {
    cursor.at = match.index;
    const isEscape = match[0].length > 1;
    cursor.put(match[0].length, isEscape ? unescape(match[0]) : '');
    if (!isEscape) return;
  }
}

function inDoubleQuotes(escape: string): string {
  if (escape[1] === '\n') return '';
  return '"\\$`'.includes(escape.charAt(1)) ? escape.charAt(1) : escape;
}

function inDollarQuotes(escape: string): string {
  return escape.length === 2 ? (DOLLAR_ESCAPES[escape.charAt(1)] ?? escape) : String.fromCharCode(codePointOf(escape));
}
