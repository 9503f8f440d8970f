import { join, slice, type Passage } from '../json/passage';
import { skipSpace } from '../json/tokens';
import { readJson } from './attempt';
import { lineEnd, matchAt } from './cursor';
import { replaceAll, Rewrite } from './rewrite';

/** The original form of a text that a program encoded or split over several lines. */
export interface Unwrapped {
  body: Passage;
  /** The offset after the wrapped text. */
  end: number;
}

/** Docker writes one JSON record for each line of output, and several for a long line. */
export function readDockerRecords(passage: Passage, start: number): Unwrapped | undefined {
  const pieces: Passage[] = [];
  let end = start;
  for (let at = start; passage.text.startsWith('{"log":"', at); at = skipSpace(passage.text, end)) {
    const record = readJson(passage, at);
    const piece = record?.node.get('log')?.content();
    if (!piece || !record?.node.has('stream')) break;
    pieces.push(piece);
    end = record.end;
  }
  return pieces.length > 0 ? { body: join(pieces), end } : undefined;
}

/** The start of a Rich log line: the time (spaces if unchanged) and the level, padded to eight characters. */
const RICH_HEAD = /(?:\[[^\]\n]{8,30}\] | {0,40})(?:DEBUG {4}|INFO {5}|WARNING {2}|ERROR {4}|CRITICAL )(?=\S)/y;
const RICH_PATH = / [\w.-]{1,80}\.py:\d+$/;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff00-\uff60]/g;
const displayWidth = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0);

/** Python's Rich logger wraps a message at spaces. It splits a word only if the word is longer than a line. */
export function readRichRecord(passage: Passage, lineStart: number): Unwrapped | undefined {
  const column = matchAt(RICH_HEAD, passage.text, lineStart)?.[0].length;
  if (!column) return undefined;
  const { text } = passage;
  const margin = ' '.repeat(column);
  const start = lineStart + column;
  let end = lineEnd(text, start);
  const first = text.slice(start, end).trimEnd();
  const path = first.slice(-100).match(RICH_PATH)?.[0] ?? '';
  const rows = [{ at: 0, words: first.slice(0, first.length - path.length).trimEnd() }];
  while (text.startsWith(margin, end + 1)) {
    const at = end + 1 + column;
    rows.push({ at: at - start, words: text.slice(at, (end = lineEnd(text, at))).trimEnd() });
  }
  if (rows.length === 1) return undefined;
  const width = rows.reduce((widest, { words }) => Math.max(widest, displayWidth(words)), 0);
  const record = slice(passage, start, end);
  const rewrite = new Rewrite(record.text);
  rows.reduce((row, next) => {
    // A double-width character that does not fit leaves the last column empty.
    const isFull = displayWidth(row.words) + displayWidth(next.words.charAt(0)) > width;
    const separator = isFull && !row.words.includes(' ') ? '' : ' ';
    rewrite.replace(row.at + row.words.length, next.at, separator);
    return next;
  });
  return { body: rewrite.finish(record, record.text.length), end };
}

const YAML_KEY = /(?:- )?(?:body|string|content): (['"])(?=[{[]|data:|event:)/y;
const YAML_SINGLE = { token: /''|'|$/g, escape: /''|(?:\r?\n *)+/g };
const YAML_DOUBLE = { token: /\\[^]|"|$/g, escape: /\\\r?\n *|\\(?:x\w\w|u\w{4}|U\w{8}|.)|(?:\r?\n *)+/g };
const YAML_LETTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t', _: '\u00a0', L: '\u2028', P: '\u2029' };

/** An HTTP body in a YAML recording. YAML wraps a quoted string at spaces, and doubles its real line breaks. */
export function readFoldedYaml(passage: Passage, keyStart: number): Unwrapped | undefined {
  const { text } = passage;
  const quote = matchAt(YAML_KEY, text, keyStart)?.[1];
  if (!quote) return undefined;
  const { token, escape } = quote === "'" ? YAML_SINGLE : YAML_DOUBLE;
  const start = YAML_KEY.lastIndex;
  let last = matchAt(token, text, start);
  while (last && last[0].length > 1) last = token.exec(text);
  if (!last) return undefined;
  const scalar = slice(passage, start, last.index);
  const isFolded = scalar.text.includes('\n') && !/\n\S/.test(scalar.text) && matchAt(/\r?\n|$/y, text, last.index + 1);
  return isFolded ? { body: replaceAll(scalar, escape, unescapeYaml), end: last.index + last[0].length } : undefined;
}

function unescapeYaml(escape: string): string {
  if (escape === "''") return "'";
  if (escape[0] !== '\\') return '\n'.repeat(escape.split('\n').length - 2) || ' ';
  if (escape.includes('\n')) return '';
  if (escape.length === 2) return YAML_LETTERS[escape.charAt(1)] ?? escape.charAt(1);
  const point = parseInt(escape.slice(2), 16);
  return point <= 0x10ffff ? String.fromCodePoint(point) : escape;
}
