import type { Delta } from './delta';
import { hashText } from './fingerprint';
import { commonSubsequence } from './subsequence';

export interface Piece {
  kind: 'same' | 'removed' | 'added';
  text: string;
}

/** Lines and sentences. They are compared first, so that only those that differ are cut into words. */
const SENTENCE = /[^\n.。!?！？]{0,2000}[^]/gu;
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]{1,200})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_]){1,200}|\s{1,200}|\p{RI}{2}|[^](?:[\p{M}\p{EMod}]|\u200d[^]){0,20}`,
  'gu',
);
/** A longer stretch is cut into words a window at a time, and only as far as it is read. */
const WINDOW = 8000;
/** Equal text of this length is no accident, so the next window can start after it. */
const FOOTHOLD = 16;
/** Shorter strings are easier to read whole, one after the other. */
const LONG = 24;

let dictionary: Intl.Segmenter | undefined;

const head = (text: string, length: number): string =>
  text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '') : text;
const tail = (text: string, length: number): string => text.slice(text.length - length).replace(/^[\udc00-\udfff]/, '');

function wordsOf(text: string): string[] {
  dictionary ??= new Intl.Segmenter('ja', { granularity: 'word' });
  const words: string[] = [];
  for (const [token, unspaced] of text.matchAll(TOKEN)) {
    if (unspaced) for (const { segment } of dictionary.segment(token)) words.push(segment);
    else words.push(token);
  }
  return words;
}

/** A stretch that differs, and the equal text that follows it. */
interface Hunk {
  removed: string;
  added: string;
  same: string;
}

function hunksOf(a: string[], b: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  const pairs = commonSubsequence(a.map(hashText), b.map(hashText)).filter(([i, j]) => a[i] === b[j]);
  let [i, j] = [0, 0];
  for (const [x, y] of [...pairs, [a.length, b.length] as const]) {
    if (x > i || y > j || hunks.length === 0) {
      hunks.push({ removed: a.slice(i, x).join(''), added: b.slice(j, y).join(''), same: '' });
    }
    hunks.at(-1)!.same += a[x] ?? '';
    [i, j] = [x + 1, y + 1];
  }
  return hunks;
}

/** A space or a sign that two rewritten phrases happen to share would only chop them up. */
function joinAcrossScraps(hunks: Hunk[]): Hunk[] {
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

/** How many characters two texts share at one end, less a margin that leaves the word there whole. */
function sharedEnd(a: string, b: string, end: 'start' | 'finish'): number {
  const codeAt = (text: string, at: number): number => text.charCodeAt(end === 'start' ? at : text.length - 1 - at);
  let length = 0;
  while (codeAt(a, length) === codeAt(b, length)) length++;
  return Math.max(length - 4 * FOOTHOLD, 0);
}

function* wordHunks({ removed, added, same }: Hunk): Generator<Hunk> {
  const ending = tail(removed, sharedEnd(removed, added, 'finish'));
  let [a, b] = [removed.slice(0, removed.length - ending.length), added.slice(0, added.length - ending.length)];
  while (a && b) {
    const opening = head(a, sharedEnd(a, b, 'start'));
    const [x, y] = [a, b].map((text) => wordsOf(head(text.slice(opening.length), WINDOW)));
    const hunks = joinAcrossScraps(hunksOf(x!, y!));
    // What follows the last foothold may only differ because the window ends there.
    const isLast = Math.max(a.length, b.length) - opening.length <= WINDOW;
    const kept = (!isLast && hunks.findLastIndex((hunk) => hunk.same.length >= FOOTHOLD) + 1) || hunks.length;
    for (const hunk of [{ removed: '', added: '', same: opening }, ...hunks.slice(0, kept)]) {
      yield hunk;
      [a, b] = [a.slice(hunk.removed.length + hunk.same.length), b.slice(hunk.added.length + hunk.same.length)];
    }
  }
  yield { removed: a, added: b, same: ending + same };
}

/** A word-level diff, worked out as far as it is read. Pieces of one kind may follow each other. */
export function* diffText(before: string, after: string): Generator<Piece> {
  for (const stretch of hunksOf(before.match(SENTENCE) ?? [], after.match(SENTENCE) ?? [])) {
    for (const hunk of wordHunks(stretch)) {
      for (const kind of ['removed', 'added', 'same'] as const) if (hunk[kind]) yield { kind, text: hunk[kind] };
    }
  }
}

/** The same diff with equal stretches cut down to `context` characters around each change, and `room` in all. */
export function excerptOf(before: string, after: string, context: number, room: number): Piece[] {
  const pieces: Piece[] = [];
  const cut = (text: string, length: number): string => (text.length > length ? `${head(text, length)}…` : text);
  let same = '';
  let left = room;
  for (const { kind, text } of diffText(before, after)) {
    if (kind === 'same') {
      same += text;
      continue;
    }
    if (left <= 0 && pieces.at(-1)?.kind !== 'removed') return [...pieces, { kind: 'same', text: ' …' }];
    if (same.length > 2 * context + 3)
      same = `${pieces.length > 0 ? `${head(same, context)} … ` : '…'}${tail(same, context)}`;
    if (same) pieces.push({ kind: 'same', text: same });
    pieces.push({ kind, text: cut(text, room / 2) });
    left -= same.length + pieces.at(-1)!.text.length;
    same = '';
  }
  return same ? [...pieces, { kind: 'same', text: cut(same, context) }] : pieces;
}

/** Both sides of a changed string that is worth a word-level diff. */
export function longTexts({ kind, before, after }: Delta): [before: string, after: string] | undefined {
  const [a, b] = [before?.value, after?.value];
  const isText = kind === 'changed' && typeof a === 'string' && typeof b === 'string';
  return isText && Math.max(a.length, b.length) > LONG ? [a, b] : undefined;
}
