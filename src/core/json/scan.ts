import { LIMITS } from '../limits';
import { fitsDouble } from './decimal';
import * as tokens from './tokens';

const { CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, OPEN_ARRAY, OPEN_OBJECT, QUOTE } = tokens;
const { skipSpace, stringEnd, wordEnd } = tokens;

/** What `JSON.parse` does not tell about one value in a text. */
export interface Scan {
  end: number;
  /** Keys as written. The parsed value has fewer exactly when some are duplicates. */
  keyCount: number;
  hasWideNumber: boolean;
  /** Where each large container ends, by where it starts, both counted from the value's start. */
  ends: Map<number, number> | undefined;
}

export type Expectation = 'value' | 'key' | 'colon' | 'comma-or-brace' | 'comma-or-bracket' | 'end';

/** Where and why a text stops being JSON. */
export interface SyntaxFault {
  /** `truncated`: all is well up to the end of the text, but the value is still open. */
  kind: 'empty' | 'truncated' | 'unexpected' | 'control-character' | 'bad-escape' | 'too-deep';
  offset: number;
  expected: Expectation | 'rest-of-string';
}

const LARGE_CONTAINER = 4096;
const ALWAYS_FITS_DOUBLE = 15;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const START_OF_WORD = /^(?:-|-?(?:0|[1-9]\d*)(?:\.|(?:\.\d+)?[eE][+-]?)|t|tru?|f|fal?|fals|n|nul?)$/;

/**
 * Scans the one value at `start`. What is inside strings is left to `JSON.parse`, which is faster at it,
 * unless `inStrings` asks for the place of a fault that it found there.
 */
export function scan(text: string, start: number, inStrings = false): Scan | SyntaxFault {
  const open: number[] = [];
  const found: Scan = { end: start, keyCount: 0, hasWideNumber: false, ends: undefined };
  let expected = 'value' as Expectation;
  let afterValue = 'end' as Expectation;
  let mayClose = false;
  let at = start;
  while (expected !== 'end') {
    at = skipSpace(text, at);
    if (at >= text.length) return { kind: open.length === 0 ? 'empty' : 'truncated', offset: at, expected };
    const code = text.charCodeAt(at);
    if (code === QUOTE && (expected === 'value' || expected === 'key')) {
      const end = stringEnd(text, at);
      const fault = inStrings || end === -1 ? faultInString(text, at, end) : undefined;
      if (fault) return fault;
      at = end;
      expected = expected === 'key' ? 'colon' : afterValue;
    } else if (code === COLON && expected === 'colon') {
      at++;
      found.keyCount++;
      expected = 'value';
    } else if (code === COMMA && expected === afterValue) {
      at++;
      expected = afterValue === 'comma-or-brace' ? 'key' : 'value';
    } else if ((code === OPEN_OBJECT || code === OPEN_ARRAY) && expected === 'value') {
      if (open.push(at) > LIMITS.nesting) return { kind: 'too-deep', offset: at, expected };
      at++;
      afterValue = separatorIn(code);
      expected = code === OPEN_OBJECT ? 'key' : 'value';
      mayClose = true;
      continue;
    } else if (code === closerFor(afterValue) && (mayClose || expected === afterValue)) {
      const opened = open.pop()!;
      if (++at - opened > LARGE_CONTAINER) (found.ends ??= new Map()).set(opened - start, at - start);
      expected = afterValue = open.length === 0 ? 'end' : separatorIn(text.charCodeAt(open[open.length - 1]!));
    } else if (expected === 'value') {
      const end = wordEnd(text, at);
      if (!isShortInteger(text, at, end)) {
        const word = text.slice(at, end);
        if (word !== 'true' && word !== 'false' && word !== 'null') {
          if (!NUMBER.test(word)) return faultInWord(text, at, end);
          if (word.length > ALWAYS_FITS_DOUBLE || /e/i.test(word)) found.hasWideNumber ||= !fitsDouble(word);
        }
      }
      at = end;
      expected = afterValue;
    } else return { kind: 'unexpected', offset: at, expected };
    mayClose = false;
  }
  found.end = at;
  return found;
}

function separatorIn(opener: number): Expectation {
  return opener === OPEN_OBJECT ? 'comma-or-brace' : 'comma-or-bracket';
}

function closerFor(separator: Expectation): number {
  return separator === 'comma-or-brace' ? CLOSE_OBJECT : separator === 'comma-or-bracket' ? CLOSE_ARRAY : -1;
}

function isShortInteger(text: string, start: number, end: number): boolean {
  if (end === start || end - start > ALWAYS_FITS_DOUBLE || (text[start] === '0' && end - start > 1)) return false;
  for (let at = start; at < end; at++) if (!tokens.isDigit(text.charCodeAt(at))) return false;
  return true;
}

function faultInWord(text: string, start: number, end: number): SyntaxFault {
  const isCut = skipSpace(text, end) === text.length && START_OF_WORD.test(text.slice(start, end));
  return { kind: isCut ? 'truncated' : 'unexpected', offset: isCut ? end : start, expected: 'value' };
}

function faultInString(text: string, start: number, end: number): SyntaxFault | undefined {
  const expected = 'rest-of-string';
  for (let at = start + 1; at < (end === -1 ? text.length : end); at++) {
    const code = text.charCodeAt(at);
    if (code < 0x20) {
      // The line break that ends a file is not part of a string that was cut off.
      const isCut = skipSpace(text, at) === text.length;
      return { kind: isCut ? 'truncated' : 'control-character', offset: at, expected };
    }
    if (code !== tokens.BACKSLASH) continue;
    const escape = text.slice(at + 1, at + 6);
    if (/^(?:["\\/bfnrt]|u[\da-fA-F]{4})/.test(escape)) at++;
    else if (at + 6 > text.length && /^(?:u[\da-fA-F]*)?$/.test(escape)) break;
    else return { kind: 'bad-escape', offset: at, expected };
  }
  return end === -1 ? { kind: 'truncated', offset: text.length, expected } : undefined;
}

export function isFault(result: object): result is SyntaxFault {
  return 'expected' in result;
}
