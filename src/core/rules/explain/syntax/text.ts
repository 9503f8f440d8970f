import { childPointer } from '../../../json/pointer';
import { isSyntaxError, scan } from '../../../json/scan';
import { skipSpace, stringEnd, stringValue, wordEnd } from '../../../json/tokens';
import type { Key } from '../../../json/value';

/** The state of parsing at the offset of a syntax error. */
interface ScanState {
  /** The member being read. */
  pointer: string;
  /** The start of the string that contains the offset, or that ends just before it. */
  stringStart?: number;
  /** The text up to its last complete value, with its brackets closed. Undefined if no value is complete. */
  salvage: () => string | undefined;
  /** Whether anything but a comma follows the last complete value. */
  hasPartialValue: boolean;
}

/** The text before `offset` must be the start of a JSON value. */
export function scanStateAt(text: string, offset: number): ScanState {
  const open: { closer: string; key?: Key }[] = [];
  let lastComplete = { end: 0, depth: 0 };
  let stringStart: number | undefined;
  for (let at = skipSpace(text, 0); at < offset; at = skipSpace(text, at)) {
    const character = text.charAt(at);
    const inner = open.at(-1);
    let end = at + 1;
    let endsValue = false;
    stringStart = character === '"' ? at : undefined;
    if (character === '{') open.push({ closer: '}' });
    else if (character === '[') open.push({ closer: ']', key: 0 });
    else if (character === inner?.closer) endsValue = open.pop() !== undefined;
    else if (character === ',' && inner) inner.key = typeof inner.key === 'number' ? inner.key + 1 : undefined;
    else if (character === '"') {
      end = stringEnd(text, at);
      if (end === -1 || end > offset) break;
      if (inner && inner.key === undefined) inner.key = stringValue(text, at, end);
      else endsValue = true;
    } else if (character !== ':') {
      end = Math.max(end, wordEnd(text, at));
      // A number at the very end may have lost digits.
      endsValue = skipSpace(text, end) < text.length || /^(?:true|false|null)$/.test(text.slice(at, end));
    }
    if (endsValue) lastComplete = { end, depth: open.length };
    at = end;
  }
  const closers = open.slice(0, lastComplete.depth).map(({ closer }) => closer);
  return {
    pointer: open.reduce((pointer, { key }) => (key === undefined ? pointer : childPointer(pointer, key)), ''),
    stringStart,
    salvage: () => (lastComplete.end > 0 ? text.slice(0, lastComplete.end) + closers.toReversed().join('') : undefined),
    hasPartialValue: /[^\s,]/.test(text.slice(lastComplete.end)),
  };
}

/** Rewrites the string literals of a text, or the text between them. */
export function rewriteParts(text: string, part: 'strings' | 'between', change: (piece: string) => string): string {
  let out = '';
  for (let at = 0; at < text.length;) {
    const isString = text[at] === '"';
    const found = isString ? stringEnd(text, at) : text.indexOf('"', at);
    const end = found === -1 ? text.length : found;
    const piece = text.slice(at, end);
    out += isString === (part === 'strings') ? change(piece) : piece;
    at = end;
  }
  return out;
}

/** Where the object or array that opens at `start` ends, if it is valid JSON. */
export function containerEnd(text: string, start: number): number | undefined {
  if (text[start] !== '{' && text[start] !== '[') return undefined;
  const scanned = scan(text, start);
  return isSyntaxError(scanned) ? undefined : scanned.end;
}

/** The offset of the last character before `offset` that is not white space, or -1. */
export function lastBefore(text: string, offset: number): number {
  return text.slice(0, offset).trimEnd().length - 1;
}
