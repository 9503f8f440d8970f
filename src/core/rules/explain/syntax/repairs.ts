import { stringEnd } from '../../../json/tokens';
import { readLiteral } from '../../../read/literal';
import { rewriteParts } from './text';

export function escapeControls(text: string): string {
  const escape = (character: string): string => JSON.stringify(character).slice(1, -1);
  return rewriteParts(text, 'strings', (literal) => literal.replace(/[^ -\uffff]/g, escape));
}

/** Keeps each stray backslash as a character. Where one is stray, `\n` in `C:\new` and `\b` in a pattern are too. */
export function escapeBackslashes(text: string): string {
  return rewriteParts(text, 'strings', (literal) => {
    const escapes = /\\(?:u[\da-fA-F]{4}|[^])/g;
    const isStray = (escape: string): boolean => escape.length === 2 && !/["'\\/bfnrt]/.test(escape[1]!);
    const hasStray = literal.match(escapes)?.some(isStray);
    const alsoStray = /^"(?:[A-Za-z]:|\.{1,2})\\(?!\\)/.test(literal) ? /\\[bfnrt]/ : /\\[bf]/;
    return literal.replace(escapes, (escape) => {
      if (escape === "\\'") return "'";
      return isStray(escape) || (hasStray && alsoStray.test(escape)) ? `\\${escape}` : escape;
    });
  });
}

/** Takes the string at `start` to run to the first quote after which the JSON can go on. */
export function escapeInnerQuotes(text: string, start: number): string | undefined {
  const goesOn = /^\s*(?:,\s*"[^"\n]*"\s*[:,\]]|[}\]][\s}\]]*(?:$|,\s*["{[]))/;
  let out = text.slice(0, start + 1);
  for (let at = start; ;) {
    const end = stringEnd(text, at);
    if (end === -1) return undefined;
    if (at > start && goesOn.test(text.slice(end, end + 200))) return out + text.slice(at + 1);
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

/** Mends quotes and commas. jsonrepair also drops escapes and invents values, so any other change is refused. */
export async function fixPunctuation(text: string): Promise<string | undefined> {
  const { jsonrepair } = await import('jsonrepair');
  const substance = (one: string): string => one.replace(/\\?["'“”„‘’]|[\s,]/g, '');
  try {
    const repaired = jsonrepair(text);
    return substance(repaired) === substance(text) ? repaired : undefined;
  } catch {
    return undefined;
  }
}

/** A Python or JavaScript literal as JSON. One with a value that JSON does not have is left alone. */
export function literalToJson(text: string): string | undefined | Promise<string | undefined> {
  const outsideStrings = rewriteParts(text.replaceAll("'", '"'), 'strings', () => '');
  if (/\b(?:nan|inf|infinity|undefined)\b|\w\(/i.test(outsideStrings)) return undefined;
  return readLiteral(text)?.node.text ?? fixPunctuation(text);
}
