import type { Range } from '../../json/passage';
import { unescapeAll, UnescapedText } from './unescaped-text';
import { isPlaceholder } from './words';

/** A secret in a text as it is written. */
export interface SecretMatch extends Range {
  /** For people: "password", "random-looking". */
  kind: string;
  /** Its place makes it a secret but it may be any word, so a short one is not looked for elsewhere. */
  isAmbiguous?: boolean;
}

const CLOSED_STRING = /(['`])[^\n'`]{0,16384}\1(?=[\s,;)}\]]|$)/y;
const END_OF_JSON_STRING = /"(?:[,:}\]\s]|\\+n|$)/y;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version)$/i;
const KNOWN_SCHEME = /^(?:bearer|basic|token|bot|api-?key|key|negotiate|ntlm|dpop|digest) +/i;
const ANY_SCHEME = /^[A-Z][A-Za-z-]{1,24} (?=[\w+/=:.~-]{8})(?![A-Za-z][a-z]*(?:[\s.,]|$))/;

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The word, such as `Bearer `, that a value under this name opens with and that is no part of the secret. */
export function schemeOf(value: string, name: string): string {
  return (KNOWN_SCHEME.exec(value) ?? (/authorization$/i.test(name) ? ANY_SCHEME.exec(value) : null))?.[0] ?? '';
}

/** Whether the quote at a flat offset ends a string, to go by what follows it: `"Enter the password:", …`. */
export function isClosing({ text }: UnescapedText, quote: number): boolean {
  return /^(?:\s*(?:[,}\])]|$)|\s+\+|:\s|:["{[]|\s*\n)/.test(text.slice(quote + 1, quote + 12));
}

/** A string's content as it is written, and the flat offset after its closing quote. */
export interface Quoted extends Range {
  next: number;
}

/** A string in curly quotes, or in quotes that are written as entities or percent escapes. */
function encodedString(flat: UnescapedText, opening: number): Quoted {
  const { text } = flat;
  const isEnd = (at: number): boolean =>
    text[at] === '\n' || (text[at] === text[opening] && flat.depthAt(at) <= flat.depthAt(opening));
  let end = opening + 1;
  while (end < text.length && !isEnd(end)) end++;
  return { ...flat.rawRange(opening + 1, end), next: end + 1 };
}

/** The string that opens at a flat offset. One that is cut short ends with what holds it. */
export function quoted(flat: UnescapedText, opening: number): Quoted {
  const { raw } = flat;
  const quote = flat.text[opening];
  const depth = flat.depthAt(opening);
  const start = flat.rawRange(opening, opening + 1).end;
  if (raw[start - 1] !== quote) return encodedString(flat, opening);
  const isClosed = quote === '"' || matchAt(CLOSED_STRING, flat.text, opening) !== null;
  let slashes = 0;
  let end = start;
  const ending = (escapes: number): Quoted => ({
    start,
    end: end - escapes,
    next: opening + 1 + unescapeAll(raw.slice(start, end + 1)).length,
  });
  for (; end < raw.length && raw[end] !== '\n' && raw[end] !== '\r'; end++) {
    const character = raw[end];
    if (character === quote && slashes % (2 * depth + 2) === depth) return ending(depth);
    // A quote inside the string has one more level of escapes. Any other belongs to a string around it.
    if (character === quote && slashes % (2 * depth + 2) !== 2 * depth + 1) break;
    if (character === '"' && !isClosed && matchAt(END_OF_JSON_STRING, raw, end)) break;
    slashes = character === '\\' ? slashes + 1 : 0;
  }
  return ending(slashes);
}

/** The secrets in a value under a secret's name: the value without its scheme, or each cookie's. */
export function* secretsInValue(written: string, { start, end }: Range, name: string): Iterable<SecretMatch> {
  const value = new UnescapedText(written.slice(start, end));
  const hit = (from: number, to: number, kind: string, isAmbiguous?: boolean): SecretMatch[] => {
    const range = value.rawRange(from, to);
    const isSecret = !isPlaceholder(value.text.slice(from, to));
    return isSecret ? [{ kind, isAmbiguous, start: start + range.start, end: start + range.end }] : [];
  };
  if (!/cookies?$/i.test(name) || !value.text.includes('=')) {
    return yield* hit(schemeOf(value.text, name).length, value.text.trimEnd().length, name);
  }
  for (const { 1: key, indices } of value.text.matchAll(/(?:^|[;\s])([^\s;=]+)="?([^\s;"]+)/dg)) {
    if (key && indices?.[2] && !COOKIE_ATTRIBUTE.test(key)) yield* hit(...indices[2], `cookie ${key}`, true);
  }
}
