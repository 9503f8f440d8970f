import { getOrCreate } from '../collections';
import { LIMITS, InputError } from '../limits';
import * as tokens from './tokens';

const { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE, scalarEnd, skipSpace } = tokens;

const CHUNK = 8192;

/** Joins millions of short strings. Using `+=` would keep a rope node for each, which needs far more memory. */
class Output {
  private readonly chunks: string[] = [];
  private readonly codes: number[] = [];
  private used = 0;
  private length = 0;

  add(text: string, start = 0, end = text.length): void {
    if (this.used + end - start > CHUNK) this.flush();
    if (end - start > CHUNK) return this.keep(text.slice(start, end));
    for (let at = start; at < end; at++) this.codes[this.used++] = text.charCodeAt(at);
  }

  toString(): string {
    this.flush();
    return this.chunks.join('');
  }

  private flush(): void {
    this.keep(String.fromCharCode(...this.codes.slice(0, this.used)));
    this.used = 0;
  }

  private keep(chunk: string): void {
    this.chunks.push(chunk);
    if ((this.length += chunk.length) <= LIMITS.formattedCharacters) return;
    const megabytes = LIMITS.formattedCharacters / 2 ** 20;
    throw new InputError(`The formatted JSON would be over ${megabytes} MB. Minify it, or split it.`);
  }
}

/**
 * Formats valid JSON token by token, so that numbers, key order and duplicate keys are preserved.
 * An empty `indent` minifies. `\u` escapes of printable characters are decoded.
 * `expand` receives each string value as written, and may return JSON to replace it.
 */
export function formatJson(json: string, indent = '  ', expand?: (literal: string) => string | undefined): string {
  const out = new Output();
  const lineBreaks: string[] = [];
  const breakLine = (depth: number): void => out.add((lineBreaks[depth] ??= indent && `\n${indent.repeat(depth)}`));

  function write(text: string, depth: number): void {
    let escape = text.indexOf('\\u');
    for (let at = skipSpace(text, 0); at < text.length; at = skipSpace(text, at)) {
      const code = text.charCodeAt(at);
      if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
        out.add(text, at, ++at);
        at = skipSpace(text, at);
        if (text[at] === '}' || text[at] === ']') out.add(text, at, ++at);
        else breakLine(++depth);
      } else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) {
        breakLine(--depth);
        out.add(text, at, ++at);
      } else if (code === COMMA) {
        out.add(text, at, ++at);
        breakLine(depth);
      } else if (code === COLON) {
        out.add(indent ? ': ' : ':');
        at++;
      } else {
        const end = scalarEnd(text, at);
        const nested = expand && code === QUOTE && text[skipSpace(text, end)] !== ':' && expand(text.slice(at, end));
        const hasEscape = escape !== -1 && escape < end;
        if (nested) write(nested, depth);
        else if (hasEscape) out.add(decodeEscapes(text.slice(at, end)));
        else out.add(text, at, end);
        if (hasEscape) escape = text.indexOf('\\u', end);
        at = end;
      }
    }
  }

  write(json, 0);
  return out.toString();
}

const decodedEscapes = new Map<string, string>();

/** Invisible characters stay escaped, so that the user can see them. */
function decodeEscapes(literal: string): string {
  return literal.replace(/\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\./g, (escape) =>
    getOrCreate(decodedEscapes, escape, () => {
      const character = JSON.parse(`"${escape}"`) as string;
      const isKept = escape.length === 2 || /["\\\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/u.test(character);
      return isKept ? escape : character;
    }),
  );
}
