import type { Range } from '../json/passage';
import { escapeRegExp } from '../text';

// A long text is shown one page at a time, so that rendering time does not depend on its size.

const PAGE_LENGTH = 5000;
/** Engines limit the size of a regular expression. */
const MAX_NEEDLE_LENGTH = 2000;

export interface Page {
  index: number;
  /** How many pages the whole text has. */
  count: number;
  /** The offset of `text` in the whole text. */
  start: number;
  text: string;
}

/** A page starts at a line break, or else at a JSON member, so that highlighting does not start inside a string. */
function pageStart(text: string, index: number): number {
  const at = index * PAGE_LENGTH;
  if (at === 0 || at >= text.length) return Math.min(at, text.length);
  const ahead = text.slice(at, at + PAGE_LENGTH / 4);
  return at + 1 + (ahead.includes('\n') ? ahead.indexOf('\n') : ahead.search(/[,{[]"/));
}

/** The page with this index, or the nearest that exists. */
export function pageAt(text: string, requested: number): Page {
  const count = Math.max(Math.floor(text.length / PAGE_LENGTH - 0.25), 0) + 1;
  const index = Math.max(Math.min(requested, count - 1), 0);
  const start = pageStart(text, index);
  return { index, count, start, text: text.slice(start, index === count - 1 ? undefined : pageStart(text, index + 1)) };
}

/** The index of the page that has this offset. */
export function pageIndexOf(text: string, offset: number): number {
  const near = Math.floor(offset / PAGE_LENGTH);
  return offset < pageStart(text, near) ? near - 1 : near;
}

/** The next occurrence at or after `from`, or else the first one. Letter case is ignored. */
export function findNext(text: string, needle: string, from: number): Range | undefined {
  const pattern = new RegExp(escapeRegExp(needle.slice(0, MAX_NEEDLE_LENGTH)), 'gi');
  pattern.lastIndex = from;
  // A search that fails resets `lastIndex`, so the second starts at the beginning.
  const match = pattern.exec(text) ?? pattern.exec(text);
  return match ? { start: match.index, end: pattern.lastIndex } : undefined;
}
