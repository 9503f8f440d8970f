import type { Range } from '../json/passage';
import { LIMITS } from '../limits';
import { escapeRegExp } from '../text';
import { contentOf } from './content';
import type { Entry, Transcript } from './transcript';

/** A range in the content of an entry. */
export interface Match extends Range {
  entry: number;
}

/** Engines reject a much longer pattern. */
const MAX_PATTERN_LENGTH = 2000;

/** Matches the text as it is, and as it is written inside a JSON string. */
function textPattern(text: string): string {
  const start = text.slice(0, MAX_PATTERN_LENGTH);
  return `(?:${[...new Set([start, JSON.stringify(start).slice(1, -1)])].map(escapeRegExp).join('|')})`;
}

/** Matches a complete value only: 19 is not in 1950 or 19.5, but 19.5 is in 19.50 and 1950 is in 1,950. */
function valuePattern(value: string): string {
  const [, whole, fraction = ''] = /^(-?\d{1,40})(?:\.(\d*?)0*)?$/.exec(value.length < 100 ? value : '') ?? [];
  if (whole === undefined) {
    const isComplete = value.length <= MAX_PATTERN_LENGTH;
    return (/^\w/.test(value) ? '\\b' : '') + textPattern(value) + (isComplete && /\w$/.test(value) ? '\\b' : '');
  }
  const digits = whole.replace(/\B(?=(?:\d{3})+$)/g, ',?');
  return String.raw`(?<!\w|\d\.)${digits}${fraction ? `\\.${fraction}0*` : '(?:\\.0+)?'}(?!\.?\d)`;
}

function findAll(entries: readonly Entry[], pattern: string, accepts?: (entry: Entry) => boolean): Match[] {
  const expression = new RegExp(pattern, 'gi');
  const matches: Match[] = [];
  for (const [index, entry] of entries.entries()) {
    if (accepts && !accepts(entry)) continue;
    for (const { index: start, 0: found } of contentOf(entry).text.matchAll(expression))
      if (matches.push({ entry: index, start, end: start + found.length }) === LIMITS.transcriptMatches) return matches;
  }
  return matches;
}

/** Searches messages, arguments and results, ignoring case. */
export function findText({ entries }: Transcript, text: string): Match[] {
  return text.trim() === '' ? [] : findAll(entries, textPattern(text.trim()));
}

/** Where a value of a call's arguments occurs in the entries that the model had seen before it made the call. */
export function findEarlier({ entries }: Transcript, { entry: index, start, end }: Match): Match[] {
  const target = entries[index];
  const value = target && contentOf(target).text.slice(start, end).trim();
  if (target?.type !== 'call' || !value) return [];
  // The results of parallel calls came after all of the calls, unless the provider ran them.
  const isParallel = (entry: Entry): boolean =>
    entry.type === 'result' && entry.turn === target.turn && entry.call?.model?.step.kind === 'function';
  return findAll(entries.slice(0, index), valuePattern(value), (entry) => !isParallel(entry));
}
