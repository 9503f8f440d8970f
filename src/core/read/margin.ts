import { slice, type Passage, type Range } from '../json/passage';
import { lineEnd, matchAt } from './cursor';
import { Rewrite, type Rewritten } from './rewrite';

const MAX_MARGIN_LENGTH = 300;
const TOKEN = /\d+|\p{L}+|[^\s\d\p{L}]/gu;
/** A Python or IPython prompt, and the one that continues it. */
const PROMPT = /^\s*(?:>>>|In \[\d+\]:) /;
const CONTINUED_PROMPT = / *\.\.\.:?/y;

/**
 * What a logger puts before every line, such as `api-1 | 10:00:01`, as a sticky pattern.
 * `lead` is what precedes a document on its first line, and `next` is the start of the line after that.
 */
export function sharedMargin(prefix: string, next: string): RegExp | undefined {
  if (PROMPT.test(prefix)) return matchAt(CONTINUED_PROMPT, next, 0) ? CONTINUED_PROMPT : undefined;
  const nextTokens = next.slice(0, MAX_MARGIN_LENGTH).match(TOKEN) ?? [];
  const shared: string[] = [];
  for (const token of prefix.slice(0, MAX_MARGIN_LENGTH).match(TOKEN) ?? []) {
    const other = nextTokens[shared.length] ?? '';
    if (/^\d/.test(token) && /^\d/.test(other)) shared.push('\\d+(?!\\d)');
    else if (token === other && !/["'{]/.test(token)) shared.push(token.replace(/[$()*+.?[\\\]^|}]/, '\\$&'));
    else break;
  }
  return shared.length > 0 ? new RegExp(`[ \\t]*${shared.join('[ \\t]*')}`, 'y') : undefined;
}

/** Where the line from `start` to `end` ends, without a carriage return or the right edge of a box drawn around it. */
export function contentEnd(text: string, start: number, end: number): number {
  if (end > start && text[end - 1] === '\r') end--;
  if (end === start || text[end - 1] !== '│') return end;
  return start + text.slice(start, end - 1).trimEnd().length;
}

/** The lines from `line` on as one, for as long as each fills the same width: a terminal broke them. */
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

export interface WithoutMargin {
  passage: Rewritten;
  /** Where the last line ends in the original. */
  end: number;
  /** Whether no further line has the margin. */
  isComplete: boolean;
}

/** The text from `start` on, without the margin of the lines that follow. Stops at the first line end past `size`. */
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
