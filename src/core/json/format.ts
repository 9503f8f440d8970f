import { getOrCreate } from '../collections';
import { LIMITS, InputError } from '../limits';
import * as tokens from './tokens';

const { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE, scalarEnd, skipSpace } = tokens;

const PARTS_PER_CHUNK = 4096;

/** Joins millions of short strings. Using `+=` would keep a rope node for each, which needs far more memory. */
class Output {
  private readonly chunks: string[] = [];
  private parts: string[] = [];
  private length = 0;
  /** The last range that was added. The next one often continues it. */
  private source = '';
  private start = 0;
  private end = 0;

  /** Adds a range of the text that was last given to `readFrom`. */
  copy(start: number, end: number): void {
    if (start !== this.end) {
      this.endRange();
      this.start = start;
    }
    this.end = end;
  }

  readFrom(source: string): void {
    this.endRange();
    this.source = source;
  }

  add(text: string): void {
    if (text === '') return;
    this.endRange();
    this.addPart(text);
  }

  toString(): string {
    this.endRange();
    return this.chunks.concat(this.parts).join('');
  }

  private endRange(): void {
    if (this.start < this.end) this.addPart(this.source.slice(this.start, this.end));
    this.start = this.end;
  }

  private addPart(part: string): void {
    if ((this.length += part.length) > LIMITS.formattedCharacters) {
      const megabytes = LIMITS.formattedCharacters / 2 ** 20;
      throw new InputError(`The formatted JSON would be over ${megabytes} MB. Minify it, or split it.`);
    }
    if (this.parts.push(part) < PARTS_PER_CHUNK) return;
    this.chunks.push(this.parts.join(''));
    this.parts = [];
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
    out.readFrom(text);
    let escape = text.indexOf('\\u');
    for (let at = skipSpace(text, 0); at < text.length; at = skipSpace(text, at)) {
      const code = text.charCodeAt(at);
      if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
        out.copy(at, ++at);
        at = skipSpace(text, at);
        if (text[at] === '}' || text[at] === ']') out.copy(at, ++at);
        else breakLine(++depth);
      } else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) {
        breakLine(--depth);
        out.copy(at, ++at);
      } else if (code === COMMA) {
        out.copy(at, ++at);
        breakLine(depth);
      } else if (code === COLON) {
        out.copy(at, ++at);
        if (indent) out.add(' ');
      } else {
        const end = scalarEnd(text, at);
        const nested = expand && code === QUOTE && text[skipSpace(text, end)] !== ':' && expand(text.slice(at, end));
        const hasEscape = escape !== -1 && escape < end;
        if (nested) {
          write(nested, depth);
          out.readFrom(text);
        } else if (hasEscape) out.add(decodeEscapes(text.slice(at, end)));
        else out.copy(at, end);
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
