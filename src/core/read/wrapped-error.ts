import { slice, type Passage } from '../json/passage';
import { ParseAttempt, type ParsedValue } from './attempt';
import { matchAt } from './cursor';
import { replaceAll } from './rewrite';

/** The start of an error body, such as `[{"error":` or `{'type': 'error'`. */
const ERROR_BODY = /[[{\s│]{1,80}(?:["'](?:type|object)["']: ?)?["'](?:error|message)["']/y;
/** A line break, with the padding and the box borders around it. */
const LINE_BREAK = /(?<![ \t\r│])[ \t\r│]*\n[ \t│]*/g;
/** A terminal splits a word that is longer than a line. Only in a key is it certain that no space was there. */
const INSIDE_KEY = /(?<=[{,] ?["']\w{0,40})[ \t\r│]*\n[ \t│]*\w{0,40}["']:/y;

export const isErrorBody = (text: string, start: number): boolean => matchAt(ERROR_BODY, text, start) !== null;

/**
 * Reads an error body that a terminal wrapped at spaces, so that its strings contain line breaks.
 * Other documents are not joined, because a line break in their strings may be the real bug.
 */
export function readWrappedError(passage: Passage, maxLength: number): ParsedValue | undefined {
  const joined = replaceAll(slice(passage, 0, maxLength), LINE_BREAK, (_, at) =>
    matchAt(INSIDE_KEY, passage.text, at) ? '' : ' ',
  );
  const attempt = new ParseAttempt(joined, 'value');
  const value = attempt.state === 'complete' ? attempt.value() : undefined;
  return value && { ...value, syntax: value.syntax.replace('JSONC', 'JSON'), end: joined.originalEnd(value.end) };
}
