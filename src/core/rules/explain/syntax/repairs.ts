import { stringEnd } from '../../../json/tokens';
import { readLiteral } from '../../../read/literal';
import { rewriteParts } from './text';

export function escapeControls(text: string): string {
  const escape = (character: string): string => JSON.stringify(character).slice(1, -1);
  return rewriteParts(text, 'strings', (literal) => literal.replace(/[^ -\uffff]/g, escape));
}

/** Escapes the backslash of each invalid escape. In such a string, `\n` in `C:\new` and `\b` are not escapes either. */
export function escapeBackslashes(text: string): string {
  return rewriteParts(text, 'strings', (literal) => {
    const escapes = /\\(?:u[\da-fA-F]{4}|[^])/g;
    const isInvalid = (escape: string): boolean => escape.length === 2 && !/["'\\/bfnrt]/.test(escape.charAt(1));
    const hasInvalid = literal.match(escapes)?.some(isInvalid);
    const unintended = /^"(?:[A-Za-z]:|\.{1,2})\\(?!\\)/.test(literal) ? /\\[bfnrt]/ : /\\[bf]/;
    return literal.replace(escapes, (escape) => {
      if (escape === "\\'") return "'";
      return isInvalid(escape) || (hasInvalid && unintended.test(escape)) ? `\\${escape}` : escape;
    });
  });
}

/** Escapes the quotes in the string at `start`, up to the first quote that is followed by valid JSON. */
export function escapeInnerQuotes(text: string, start: number): string | undefined {
  const continuation = /^\s*(?:,\s*"[^"\n]*"\s*[:,\]]|[}\]][\s}\]]*(?:$|,\s*["{[]))/;
  let out = text.slice(0, start + 1);
  for (let at = start; ;) {
    const end = stringEnd(text, at);
    if (end === -1) return undefined;
    if (at > start && continuation.test(text.slice(end, end + 200))) return out + text.slice(at + 1);
    out += `${text.slice(at + 1, end - 1)}\\"`;
    at = end - 1;
  }
}

export function withoutComments(text: string): string {
  const marks = /"|\/[/*]|#/g;
  let out = '';
  let kept = 0;
  for (let mark; (mark = marks.exec(text));) {
    const { index, 0: opener } = mark;
    const found = opener === '"' ? stringEnd(text, index) : text.indexOf(opener === '/*' ? '*/' : '\n', index + 1);
    marks.lastIndex = found === -1 ? text.length : found + (opener === '/*' ? 2 : 0);
    if (opener === '"') continue;
    out += text.slice(kept, index).replace(/(?<![ \t])[ \t]+$/, '');
    kept = marks.lastIndex;
  }
  return out + text.slice(kept);
}

/** Fixes quotes and commas. Any other change is rejected, because jsonrepair also drops escapes and invents values. */
export async function fixPunctuation(text: string): Promise<string | undefined> {
  const { jsonrepair } = await import('jsonrepair');
  const withoutPunctuation = (one: string): string => one.replace(/\\?["'“”„‘’]|[\s,]/g, '');
  try {
    const repaired = jsonrepair(text);
    return withoutPunctuation(repaired) === withoutPunctuation(text) ? repaired : undefined;
  } catch {
    return undefined;
  }
}

/** Converts a Python or JavaScript literal. Returns undefined if it has a value that JSON lacks, such as `nan`. */
export function literalToJson(text: string): string | undefined | Promise<string | undefined> {
  const outsideStrings = rewriteParts(text.replaceAll("'", '"'), 'strings', () => '');
  if (/\b(?:nan|inf|infinity|undefined)\b|\w\(/i.test(outsideStrings)) return undefined;
  return readLiteral(text)?.node.text ?? fixPunctuation(text);
}
