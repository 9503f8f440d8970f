import { matchAt, type Cursor } from './cursor';

const OPERATOR = /[ \t]*(?:[+*%?]|\|\||&&|(?:or|if) )[ \t?]*/y;
const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/y;

/** Whether an operator follows the value that ends at the cursor, so that the value is part of an expression. */
export function isInExpression(cursor: Cursor): boolean {
  return cursor.char === ' ' && cursor.peek(OPERATOR) !== null;
}

/** Replaces the expression from `start` with a gap. `depth` is the number of its brackets open at the cursor. */
export function readExpression(cursor: Cursor, start = cursor.at, depth = 0): boolean {
  const { text } = cursor;
  let { at } = cursor;
  while (at < text.length) {
    const operator = depth === 0 && text[at] === ' ' ? matchAt(OPERATOR, text, at)?.[0] : undefined;
    const token = operator ?? matchAt(STRING, text, at)?.[0] ?? text.charAt(at);
    if (depth === 0 && /^[\s,;:)\]}]$/.test(token)) break;
    if (/^[([{]$/.test(token)) depth++;
    else if (/^[)\]}]$/.test(token)) depth--;
    at += token.length;
  }
  if (at === start) return false;
  cursor.at = start;
  const kind = /^[A-Z]\w*\(/.test(text.slice(start, at)) ? 'opaque' : 'code';
  cursor.put(at - start, 'null', depth > 0 ? 'cut' : kind);
  return true;
}
