import { LIMITS } from '../limits';
import { fitsDouble } from './decimal';
import type { Range } from './passage';
import { BACKSLASH, CLOSE_ARRAY, CLOSE_OBJECT, COLON, COMMA, MINUS, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from './tokens';
import { isDigit, skipSpace, stringEnd, wordEnd } from './tokens';
import type { Json } from './value';

/** Facts about one JSON value that `JSON.parse` does not provide. */
export interface Scan {
  end: number;
  /** The number of keys in the text. If the parsed value has fewer, some are duplicates. */
  keyCount: number;
  hasWideNumber: boolean;
  /** The maximum number of nested containers. */
  depth: number;
  /** The offsets of each large container's brackets and commas, by its start. All are relative to the value's start. */
  punctuation: Map<number, Int32Array> | undefined;
  /** The first `tools` array, if `readTools` read it. The other fields do not include its content. */
  tools: (Range & { items: Json[] }) | undefined;
}

/** Parses the array at `start`. Undefined leaves it to the scan. */
export type ReadTools = (text: string, start: number) => (Pick<Scan, 'end' | 'depth'> & { items: Json[] }) | undefined;

interface ScanOptions {
  /** `JSON.parse` checks the content of strings faster, so this is needed only to locate an error. */
  checksStrings?: boolean;
  readTools?: ReadTools;
}

type Expectation = 'value' | 'key' | 'colon' | 'comma-or-brace' | 'comma-or-bracket' | 'end';

/** Where and why a text stops being JSON. */
export interface JsonSyntaxError {
  /** `truncated`: the text is valid up to its end, but the value is not closed. */
  kind: 'empty' | 'truncated' | 'unexpected' | 'control-character' | 'bad-escape' | 'too-deep';
  offset: number;
  expected: Expectation | 'rest-of-string';
}

const POINT = 0x2e;
const ZERO = 0x30;
const LETTER_A = 0x61;
const LETTER_N = 0x6e;
const LETTER_T = 0x74;
const NOT_IN_CONTAINER = -1;
const LARGE_CONTAINER = 4096;
const MAX_SAFE_NUMBER_LENGTH = 15;
const TOOLS_KEY = '"tools"';
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const START_OF_WORD = /^(?:-|-?(?:0|[1-9]\d*)(?:\.|(?:\.\d+)?[eE][+-]?)|t|tru?|f|fal?|fals|n|nul?)$/;

/** Scans the value at `start`. */
export function scan(text: string, start: number, options?: ScanOptions): Scan | JsonSyntaxError {
  const result: Scan = {
    end: start,
    keyCount: 0,
    hasWideNumber: false,
    depth: 0,
    punctuation: undefined,
    tools: undefined,
  };
  const checksStrings = options?.checksStrings === true;
  let readTools = options?.readTools;
  /** `marks` has the offsets of each open container's bracket and commas. `open` has each bracket's index in it. */
  const marks: number[] = [];
  const open: number[] = [];
  let markCount = 0;
  let closer = NOT_IN_CONTAINER;
  for (let at = skipSpace(text, start); ; at = skipSpace(text, at)) {
    let isTools = false;
    if (closer === CLOSE_OBJECT) {
      if (text.charCodeAt(at) !== QUOTE) return errorAt(text, at, 'key');
      const end = stringEnd(text, at);
      const error = checksStrings || end === -1 ? errorInString(text, at, end) : undefined;
      if (error) return error;
      isTools = readTools !== undefined && end - at === TOOLS_KEY.length && text.startsWith(TOOLS_KEY, at);
      at = skipSpace(text, end);
      if (text.charCodeAt(at) !== COLON) return errorAt(text, at, 'colon');
      at = skipSpace(text, at + 1);
      result.keyCount++;
    }

    if (at >= text.length) return { kind: open.length === 0 ? 'empty' : 'truncated', offset: at, expected: 'value' };
    const code = text.charCodeAt(at);
    const tools = isTools && code === OPEN_ARRAY ? readTools?.(text, at) : undefined;
    if (isTools) readTools = undefined;
    if (tools && open.length + tools.depth <= LIMITS.nesting) {
      result.tools = { start: at - start, end: tools.end - start, items: tools.items };
      at = tools.end;
    } else if (code === QUOTE) {
      const end = stringEnd(text, at);
      const error = checksStrings || end === -1 ? errorInString(text, at, end) : undefined;
      if (error) return error;
      at = end;
    } else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
      if (open.push(markCount) > result.depth && ++result.depth > LIMITS.nesting)
        return { kind: 'too-deep', offset: at, expected: 'value' };
      marks[markCount++] = at - start;
      closer = closerOf(code);
      at = skipSpace(text, at + 1);
      if (text.charCodeAt(at) !== closer) continue;
    } else {
      const end = wordEnd(text, at);
      if (!isPlainWord(text, at, end)) {
        const word = text.slice(at, end);
        if (!NUMBER.test(word)) return errorInWord(text, at, end);
        result.hasWideNumber ||= !fitsDouble(word);
      }
      at = end;
    }

    while (closer !== NOT_IN_CONTAINER) {
      at = skipSpace(text, at);
      const next = text.charCodeAt(at);
      if (next !== COMMA && next !== closer) {
        return errorAt(text, at, closer === CLOSE_OBJECT ? 'comma-or-brace' : 'comma-or-bracket');
      }
      marks[markCount++] = at++ - start;
      if (next === COMMA) break;
      const first = open.pop()!;
      const opener = marks[first]!;
      if (at - start - opener > LARGE_CONTAINER) {
        (result.punctuation ??= new Map()).set(opener, new Int32Array(marks.slice(first, markCount)));
      }
      markCount = first;
      closer = open.length === 0 ? NOT_IN_CONTAINER : closerOf(text.charCodeAt(start + marks[open[open.length - 1]!]!));
    }
    result.end = at;
    if (closer === NOT_IN_CONTAINER) return result;
  }
}

function closerOf(opener: number): number {
  return opener === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
}

/** Fast check for `true`, `false`, `null`, or a short number that always fits in a double. */
function isPlainWord(text: string, start: number, end: number): boolean {
  const first = text.charCodeAt(start);
  if (first >= LETTER_A) {
    // One shared `startsWith` call is measurably faster than one for each word.
    const boolean = first === LETTER_T ? 'true' : 'false';
    const word = first === LETTER_N ? 'null' : boolean;
    return end - start === word.length && text.startsWith(word, start);
  }
  if (end - start > MAX_SAFE_NUMBER_LENGTH) return false;
  const digits = first === MINUS ? start + 1 : start;
  let point = end;
  for (let at = digits; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === POINT && point === end) point = at;
    else if (!isDigit(code)) return false;
  }
  return point > digits && point !== end - 1 && (point === digits + 1 || text.charCodeAt(digits) !== ZERO);
}

function errorAt(text: string, offset: number, expected: Expectation): JsonSyntaxError {
  return { kind: offset >= text.length ? 'truncated' : 'unexpected', offset, expected };
}

function errorInWord(text: string, start: number, end: number): JsonSyntaxError {
  const isCut = skipSpace(text, end) === text.length && START_OF_WORD.test(text.slice(start, end));
  return { kind: isCut ? 'truncated' : 'unexpected', offset: isCut ? end : start, expected: 'value' };
}

function errorInString(text: string, start: number, end: number): JsonSyntaxError | undefined {
  const expected = 'rest-of-string';
  for (let at = start + 1; at < (end === -1 ? text.length : end); at++) {
    const code = text.charCodeAt(at);
    if (code < 0x20) {
      // A line break at the end of the text is not part of the truncated string.
      const isCut = skipSpace(text, at) === text.length;
      return { kind: isCut ? 'truncated' : 'control-character', offset: at, expected };
    }
    if (code !== BACKSLASH) continue;
    const escape = text.slice(at + 1, at + 6);
    if (/^(?:["\\/bfnrt]|u[\da-fA-F]{4})/.test(escape)) at++;
    else if (at + 6 > text.length && /^(?:u[\da-fA-F]*)?$/.test(escape)) break;
    else return { kind: 'bad-escape', offset: at, expected };
  }
  return end === -1 ? { kind: 'truncated', offset: text.length, expected } : undefined;
}

export function isSyntaxError(result: object): result is JsonSyntaxError {
  return 'expected' in result;
}
