import { enclose, type Passage } from '../json/passage';
import { isSyntaxError, scan } from '../json/scan';
import { matchAt, type Cursor } from './cursor';
import { replaceAll } from './rewrite';

export const STRING_START = /([bBrRuUfF]{0,2})('''|"""|['"`“‘])/y;
const CLOSERS: Record<string, string> = { '“': '”', '‘': '’' };
// oxlint-disable-next-line no-control-regex
const SPECIAL = /[\\"'`”’{\0-\x1f]/g;
// oxlint-disable-next-line no-control-regex
const WITH_QUOTES = /[^\\'\0-\x1f]{1,1000}/y;
const NEXT_PIECE = /(\s*\+\s*|\s+)(?=[bBrRuUfF]{0,2}['"`])/y;
const KEY_AHEAD = /\s*\+?\s*(?:'[^'\n]{0,200}'|"[^"\n]{0,200}")\s*:/y;
const MORE_CHARACTERS = /\.\.\. \d+ more characters?/y;
const JSON_ESCAPE = /\\(?:["\\bfnrt]|u[\da-fA-F]{4})/y;
const CODE_ESCAPE = /\\(?:x[\da-fA-F]{2}|U[\da-fA-F]{8}|u\{[\da-fA-F]{1,6}\}|[0-7]{1,3})/y;
const UTF8_BYTES = /\\x[c-f][\da-f](?:\\x[89ab][\da-f]){1,3}/iy;
const CUT_ESCAPE = /\\(?:[xuU][\da-fA-F]{0,7})?$/y;
const LINE_CONTINUATION = /\\\r?\n/y;
const WRAP = /\r?\n(?=[^\s`])/y;
const UNESCAPED_JSON = /"(?=(?:\[\s*)?\{\s*"\w)/y;
const SIMPLE_ESCAPES: Record<string, string> = { "'": "'", '`': '`', $: '$', '/': '/', a: '\x07', v: '\v', e: '\x1b' };

// oxlint-disable-next-line no-control-regex
const PLAIN_STRING = /(?:'[^'"\\\0-\x1f]*'|"[^"\\\0-\x1f]*")(?=[,:)\]}])/y;

const escapeJson = (text: string): string => JSON.stringify(text).slice(1, -1);

/** A text as a JSON string whose characters still map to the paste. */
export function toJsonString(passage: Passage): Passage {
  return enclose('"', replaceAll(passage, /["\\\p{Cc}]/gu, escapeJson), '"');
}

/** The code point of an octal or hexadecimal escape, such as `\101`, `\x41` or `\u{41}`. */
export function codePointOf(escape: string): number {
  return /^\\\d/.test(escape) ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2).replace('{', ''), 16);
}

/** Fast path for the common string that only needs its quotes replaced. Returns false for any other text. */
export function readPlainString(cursor: Cursor): boolean {
  PLAIN_STRING.lastIndex = cursor.at;
  if (!PLAIN_STRING.test(cursor.text)) return false;
  if (cursor.char === "'") cursor.language ??= 'Python';
  cursor.put(1, '"');
  cursor.at = PLAIN_STRING.lastIndex - 1;
  cursor.put(1, '"');
  return true;
}

/**
 * Rewrites the string at the cursor, and joins the parts concatenated by `+` or, in Python, by white space.
 * Returns false, with the cursor at the line break, if a line ends inside the string.
 */
export function readString(cursor: Cursor, joinsPieces = true): boolean {
  if (readPlainString(cursor) || (cursor.char === '"' && readUnescapedJson(cursor))) return true;
  for (let opener = '"'; ; opener = '') {
    const { 0: start, 1: prefix = '', 2: quote = '' } = cursor.peek(STRING_START)!;
    if (quote === '`') cursor.language = 'JavaScript';
    else if (start !== '"') cursor.language ??= 'Python';
    cursor.put(start.length, opener);
    const closer = CLOSERS[quote] ?? quote;
    if (!readCharacters(cursor, closer, prefix.toLowerCase())) return false;
    if (cursor.isAtEnd) {
      cursor.put(0, '"', 'cut');
      return true;
    }
    const after = cursor.at + closer.length;
    const separator = joinsPieces && matchAt(NEXT_PIECE, cursor.text, after);
    // Only Python joins adjacent strings. In JSON, they mean that a comma is missing.
    const isJoined = separator && (cursor.language === 'Python' || separator[0].includes('+'));
    if (isJoined && !matchAt(KEY_AHEAD, cursor.text, after)) cursor.put(closer.length + separator[0].length, '');
    else {
      const more = matchAt(MORE_CHARACTERS, cursor.text, after)?.[0];
      if (more) cursor.language = 'JavaScript';
      cursor.put(closer.length + (more?.length ?? 0), '"', more ? 'elided' : undefined);
      return true;
    }
  }
}

/** Rewrites a string's content up to `closer` or the end of the text. Returns false at a line break before that. */
export function readCharacters(cursor: Cursor, closer: string, prefix = ''): boolean {
  const { text } = cursor;
  const isMultiline = closer.length === 3 || closer === '`';
  for (;;) {
    SPECIAL.lastIndex = cursor.at;
    cursor.at = SPECIAL.test(text) ? SPECIAL.lastIndex - 1 : text.length;
    const { char } = cursor;
    if (cursor.isAtEnd || text.startsWith(closer, cursor.at)) return true;
    if (char === '\\') {
      if (!prefix.includes('r')) readEscape(cursor, prefix.includes('b'));
      else cursor.put(Math.min(2, text.length - cursor.at), escapeJson(text.slice(cursor.at, cursor.at + 2)));
    } else if (char === '{' && prefix.includes('f')) cursor.put(1, '{', 'code');
    else if ((char === '\n' || char === '\r') && !isMultiline) {
      if (!joinWrapped(cursor)) return false;
    } else if (char === '"' && closer === "'" && !prefix.includes('f')) {
      cursor.rewrite.escapeQuotes(cursor.at, (cursor.at += cursor.peek(WITH_QUOTES)![0].length));
    } else if (char === '"' || char < ' ') cursor.put(1, escapeJson(char));
    else cursor.at++;
  }
}

/**
 * Joins a string that Python's Rich library wrapped. Without a space before the line break, the original text is
 * unknown, so it becomes a gap. On a document's first line, such a break more likely ends a truncated log line.
 */
function joinWrapped(cursor: Cursor): boolean {
  if (cursor.language !== 'Python') return false;
  if (cursor.text[cursor.at - 1] === ' ') return cursor.replaceMatch(WRAP, '');
  return cursor.text.lastIndexOf('\n', cursor.at - 1) !== -1 && cursor.replaceMatch(WRAP, ' ', 'opaque');
}

function readEscape(cursor: Cursor, isBytes: boolean): void {
  const json = cursor.peek(JSON_ESCAPE);
  if (json) {
    cursor.at += json[0].length;
    return;
  }
  const bytes = isBytes && cursor.peek(UTF8_BYTES)?.[0];
  const code = cursor.peek(CODE_ESCAPE)?.[0];
  const point = code ? codePointOf(code) : Infinity;
  const simple = SIMPLE_ESCAPES[cursor.text.charAt(cursor.at + 1)];
  if (bytes) {
    const values = Uint8Array.from(bytes.split(/\\x/i).slice(1), (hex) => parseInt(hex, 16));
    cursor.put(bytes.length, new TextDecoder().decode(values));
  } else if (code && point <= 0x10ffff) cursor.put(code.length, escapeJson(String.fromCodePoint(point)));
  else if (simple) cursor.put(2, escapeJson(simple));
  // Python keeps the backslash of an unknown escape, as in '\d'.
  else if (!cursor.replaceMatch(LINE_CONTINUATION, '') && !cursor.replaceMatch(CUT_ESCAPE, '')) cursor.put(1, '\\\\');
}

/** Markdown and some loggers remove the backslashes from JSON in a string: `"{"city": "Oslo"}"`. */
function readUnescapedJson(cursor: Cursor): boolean {
  if (!cursor.peek(UNESCAPED_JSON)) return false;
  const inner = scan(cursor.text, cursor.at + 1);
  if (isSyntaxError(inner) || cursor.text[inner.end] !== '"') return false;
  const text = cursor.text.slice(cursor.at + 1, inner.end);
  // Other backslashes may be missing too, so a syntax error here may not be the sender's.
  cursor.put(1, '"', isSyntaxError(scan(text, 0, { checksStrings: true })) ? 'opaque' : undefined);
  for (const char of text) {
    if (char === '"' || char === '\\' || char < ' ') cursor.put(1, escapeJson(char));
    else cursor.at += char.length;
  }
  cursor.at++;
  return true;
}
