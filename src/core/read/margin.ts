import { slice, type Passage, type Range } from '../json/passage';
import { escapeRegExp } from '../text';
import { lineEnd, matchAt } from './cursor';
import { Rewrite, type Rewritten } from './rewrite';

const MAX_MARGIN_LENGTH = 300;
const TOKEN = /\d+|\p{L}+|[^\s\d\p{L}]/gu;
/** A Python or IPython prompt, and the one that continues it. */
const PROMPT = /^\s*(?:>>>|In \[\d+\]:) /;
const CONTINUED_PROMPT = / *\.\.\.:?/y;

/**
 * A sticky pattern for the margin: the text that a logger puts before every line, such as `api-1 | 10:00:01`.
 * `prefix` is the text before a document on its first line, and `next` is the start of the following line.
 */
export function sharedMargin(prefix: string, next: string): RegExp | undefined {
  if (PROMPT.test(prefix)) return matchAt(CONTINUED_PROMPT, next, 0) ? CONTINUED_PROMPT : undefined;
  const nextTokens = next.slice(0, MAX_MARGIN_LENGTH).match(TOKEN) ?? [];
  const shared: string[] = [];
  for (const token of prefix.slice(0, MAX_MARGIN_LENGTH).match(TOKEN) ?? []) {
    const other = nextTokens[shared.length] ?? '';
    if (/^\d/.test(token) && /^\d/.test(other)) shared.push('\\d+(?!\\d)');
    else if (token === other && !/["'{]/.test(token)) shared.push(escapeRegExp(token));
    else break;
  }
  return shared.length > 0 ? new RegExp(`[ \\t]*${shared.join('[ \\t]*')}`, 'y') : undefined;
}

/** The end of a line's content, without a carriage return or the right border of a box. */
export function contentEnd(text: string, start: number, end: number): number {
  if (end > start && text[end - 1] === '\r') end--;
  if (end === start || text[end - 1] !== '│') return end;
  return start + text.slice(start, end - 1).trimEnd().length;
}

/** Joins the lines that a terminal wrapped: it continues while each line is as wide as `line`. */
export function joinWrappedLines(passage: Passage, line: Range): { passage: Rewritten; lines: number } {
  const rest = slice(passage, line.start);
  const { text } = rest;
  const rewrite = new Rewrite(text);
  for (let [at, lines] = [0, 1]; ; lines++) {
    const end = lineEnd(text, at);
    if (end - at !== line.end - line.start || end === text.length) return { passage: rewrite.finish(rest, end), lines };
    rewrite.replace(contentEnd(text, at, end), (at = end + 1), '');
  }
}

interface WithoutMargin {
  passage: Rewritten;
  /** Where the last line ends in the original. */
  end: number;
  /** Whether all lines that have the margin are included. */
  isComplete: boolean;
}

/** The text from `start`, with the margin removed from each line. Stops at the first line end after `size`. */
export function withoutMargin(passage: Passage, start: number, margin: RegExp, size = Infinity): WithoutMargin {
  const rest = slice(passage, start);
  const { text } = rest;
  const rewrite = new Rewrite(text);
  for (let at = 0; ;) {
    const end = lineEnd(text, at);
    const edge = contentEnd(text, at, end);
    if (edge < end) rewrite.replace(edge, end, '');
    const next = end < text.length ? matchAt(margin, text, end + 1) : null;
    if (!next || end > size) return { passage: rewrite.finish(rest, end), end: start + end, isComplete: !next };
    at = end + 1 + next[0].length;
    rewrite.replace(end + 1, at, '');
  }
}
