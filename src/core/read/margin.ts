import { slice, type Passage } from '../json/passage';
import { lineEnd, matchAt } from './cursor';
import { Rewrite, type Rewritten } from './rewrite';

const LONGEST_MARGIN = 300;
const TOKEN = /\d+|\p{L}+|[^\s\d\p{L}]/gu;
/** A Python or IPython prompt, and the one that continues it. */
const PROMPT = /^\s*(?:>>>|In \[\d+\]:) /;
const CONTINUED_PROMPT = / *\.\.\.:?/y;
const BOX_EDGE = / *[│║]\r?$/;

/**
 * What a logger puts before every line, such as `api-1 | 10:00:01`, as a sticky pattern.
 * `lead` is what precedes a document on its first line, and `next` is the start of the line after that.
 */
export function sharedMargin(lead: string, next: string): RegExp | undefined {
  if (PROMPT.test(lead)) return matchAt(CONTINUED_PROMPT, next, 0) ? CONTINUED_PROMPT : undefined;
  const theirs = next.slice(0, LONGEST_MARGIN).match(TOKEN) ?? [];
  const shared: string[] = [];
  for (const token of lead.slice(0, LONGEST_MARGIN).match(TOKEN) ?? []) {
    const other = theirs[shared.length] ?? '';
    if (/^\d/.test(token) && /^\d/.test(other)) shared.push('\\d+(?!\\d)');
    else if (token === other && !/["'{]/.test(token)) shared.push(token.replace(/[$()*+.?[\\\]^|}]/, '\\$&'));
    else break;
  }
  return shared.length > 0 ? new RegExp(`[ \\t]*${shared.join('[ \\t]*')}`, 'y') : undefined;
}

export interface Unwrapped {
  passage: Rewritten;
  /** Where the last line ends in the original. */
  end: number;
  /** Whether no further line has the margin. */
  isAll: boolean;
}

/** The text from `start` on, without the margin of the lines that follow. Stops at the first line end past `size`. */
export function withoutMargin(passage: Passage, start: number, margin: RegExp, size = Infinity): Unwrapped {
  const rest = slice(passage, start);
  const { text } = rest;
  const rewrite = new Rewrite(text);
  for (let at = 0; ;) {
    const end = lineEnd(text, at);
    const isBoxed = /[│║]/.test(text.slice(Math.max(at, end - 2), end));
    const edge = isBoxed && BOX_EDGE.exec(text.slice(Math.max(at, end - LONGEST_MARGIN), end));
    if (edge) rewrite.replace(end - edge[0].length, end, '');
    const next = end < text.length ? matchAt(margin, text, end + 1) : null;
    if (!next || end > size) return { passage: rewrite.finish(rest, end), end: start + end, isAll: !next };
    at = end + 1 + next[0].length;
    rewrite.replace(end + 1, at, '');
  }
}
