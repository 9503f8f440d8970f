import { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, scalarEnd, skipSpace } from './tokens';

/**
 * Lays out text known to be JSON, token by token, so numbers, key order and duplicate keys survive.
 * An empty `indent` minifies. `\u` escapes of printable characters are written out.
 */
export function formatJson(text: string, indent = '  '): string {
  const lineBreaks: string[] = [];
  const lineBreak = (depth: number): string => (lineBreaks[depth] ??= indent && `\n${indent.repeat(depth)}`);
  let out = '';
  let depth = 0;
  for (let at = skipSpace(text, 0); at < text.length; at = skipSpace(text, at)) {
    const code = text.charCodeAt(at);
    if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
      out += text[at];
      at = skipSpace(text, at + 1);
      out += text[at] === '}' || text[at] === ']' ? text[at++] : lineBreak(++depth);
    } else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) out += lineBreak(--depth) + text[at++];
    else if (code === COMMA) out += text[at++] + lineBreak(depth);
    else if (code === COLON) out += text[at++] + (indent && ' ');
    else {
      const token = text.slice(at, scalarEnd(text, at));
      out += token.includes('\\u') ? writeOutEscapes(token) : token;
      at += token.length;
    }
  }
  return out;
}

/** Invisible characters stay escaped: writing them out would hide them. */
function writeOutEscapes(literal: string): string {
  return literal.replace(/\\ud[89ab]..\\ud[c-f]..|\\u....|\\./gi, (escape) => {
    if (escape.length === 2) return escape;
    const character = JSON.parse(`"${escape}"`) as string;
    return /["\\\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/u.test(character) ? escape : character;
  });
}
