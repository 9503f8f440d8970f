import type { Delta } from './delta';
import { hashText } from './hash';
import { commonSubsequence } from './subsequence';

export interface DiffSegment {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/** Lines and sentences are compared first, so that only those that differ are split into words. */
const SENTENCE = /[^\n.。!?！？]{0,2000}[^]/gu;
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]{1,200})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_]){1,200}|\s{1,200}|\p{RI}{2}|[^](?:[\p{M}\p{EMod}]|\u200d[^]){0,20}`,
  'gu',
);
/** Longer text is split into words one window at a time, and only as far as the caller reads. */
const WINDOW_SIZE = 8000;
/** Equal text of this length is a reliable match, so the next window can start after it. */
const MIN_ANCHOR_LENGTH = 16;
/** Short strings are easier to read in full than as a word diff. */
const MAX_SHORT_STRING = 24;

let segmenter: Intl.Segmenter | undefined;

const head = (text: string, length: number): string =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '') : text;
const tail = (text: string, length: number): string => text.slice(text.length - length).replace(/^[\udc00-\udfff]/, '');

function wordsOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  const words: string[] = [];
  for (const [token, unspaced] of text.matchAll(TOKEN)) {
    if (unspaced) for (const { segment } of segmenter.segment(token)) words.push(segment);
    else words.push(token);
  }
  return words;
}

/** Text that differs, and the equal text that follows it. */
interface Hunk {
  removed: string;
  added: string;
  same: string;
}

function hunksOf(a: string[], b: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  const pairs = commonSubsequence(a.map(hashText), b.map(hashText)).filter(([i, j]) => a[i] === b[j]);
  let hunk: Hunk | undefined;
  let [i, j] = [0, 0];
  for (const [x, y] of [...pairs, [a.length, b.length] as const]) {
    if (!hunk || x > i || y > j) {
      hunk = { removed: a.slice(i, x).join(''), added: b.slice(j, y).join(''), same: '' };
      hunks.push(hunk);
    }
    hunk.same += a[x] ?? '';
    [i, j] = [x + 1, y + 1];
  }
  return hunks;
}

/** Merges hunks that only a space or punctuation separates, so that a rewritten phrase is one change. */
function mergeAdjacentHunks(hunks: Hunk[]): Hunk[] {
  const joined: Hunk[] = [];
  for (const hunk of hunks) {
    const last = joined.at(-1);
    if (last && (last.removed || last.added) && last.same.length <= 2 && !/[\p{L}\p{N}\n]/u.test(last.same)) {
      last.removed += last.same + hunk.removed;
      last.added += last.same + hunk.added;
      last.same = hunk.same;
    } else joined.push(hunk);
  }
  return joined;
}

/** The length of the common prefix or suffix, minus a margin so that the changed word is not split. */
function commonAffixLength(a: string, b: string, affix: 'prefix' | 'suffix'): number {
  const codeAt = (text: string, at: number): number => text.charCodeAt(affix === 'prefix' ? at : text.length - 1 - at);
  let length = 0;
  while (codeAt(a, length) === codeAt(b, length)) length++;
  return Math.max(length - 4 * MIN_ANCHOR_LENGTH, 0);
}

function* wordHunks({ removed, added, same }: Hunk): Generator<Hunk> {
  const suffix = tail(removed, commonAffixLength(removed, added, 'suffix'));
  let [a, b] = [removed.slice(0, removed.length - suffix.length), added.slice(0, added.length - suffix.length)];
  while (a && b) {
    const prefix = head(a, commonAffixLength(a, b, 'prefix'));
    const nextWords = (text: string): string[] => wordsOf(head(text.slice(prefix.length), WINDOW_SIZE));
    const hunks = mergeAdjacentHunks(hunksOf(nextWords(a), nextWords(b)));
    // Text after the last anchor may differ only because the window ends, so the next window compares it again.
    const isLast = Math.max(a.length, b.length) - prefix.length <= WINDOW_SIZE;
    const kept = (!isLast && hunks.findLastIndex((hunk) => hunk.same.length >= MIN_ANCHOR_LENGTH) + 1) || hunks.length;
    for (const hunk of [{ removed: '', added: '', same: prefix }, ...hunks.slice(0, kept)]) {
      yield hunk;
      [a, b] = [a.slice(hunk.removed.length + hunk.same.length), b.slice(hunk.added.length + hunk.same.length)];
    }
  }
  yield { removed: a, added: b, same: suffix + same };
}

/** A word diff that is computed lazily. Consecutive segments may have the same kind. */
export function* diffText(before: string, after: string): Generator<DiffSegment> {
  for (const sentenceHunk of hunksOf(before.match(SENTENCE) ?? [], after.match(SENTENCE) ?? [])) {
    for (const hunk of wordHunks(sentenceHunk)) {
      for (const kind of ['removed', 'added', 'same'] as const) if (hunk[kind]) yield { kind, text: hunk[kind] };
    }
  }
}

/** A short word diff: `context` equal characters around each change, and about `maxLength` characters in total. */
export function diffExcerpt(before: string, after: string, context: number, maxLength: number): DiffSegment[] {
  const segments: DiffSegment[] = [];
  const cut = (text: string, length: number): string => (text.length > length ? `${head(text, length)}…` : text);
  let same = '';
  let remaining = maxLength;
  for (const { kind, text } of diffText(before, after)) {
    if (kind === 'same') {
      same += text;
      continue;
    }
    if (remaining <= 0 && segments.at(-1)?.kind !== 'removed') return [...segments, { kind: 'same', text: ' …' }];
    if (same.length > 2 * context + 3) {
      same = `${segments.length > 0 ? `${head(same, context)} … ` : '…'}${tail(same, context)}`;
    }
    if (same) segments.push({ kind: 'same', text: same });
    const shown = cut(text, maxLength / 2);
    segments.push({ kind, text: shown });
    remaining -= same.length + shown.length;
    same = '';
  }
  return same ? [...segments, { kind: 'same', text: cut(same, context) }] : segments;
}

/** Both texts of a changed string, if it is long enough for a word diff. */
export function longTexts({ kind, before, after }: Delta): [before: string, after: string] | undefined {
  const [a, b] = [before?.value, after?.value];
  const isText = kind === 'changed' && typeof a === 'string' && typeof b === 'string';
  return isText && Math.max(a.length, b.length) > MAX_SHORT_STRING ? [a, b] : undefined;
}
