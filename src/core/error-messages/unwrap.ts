import type { Passage } from '../json/passage';
import { withLineFeeds, withoutColors } from '../read';
import { replaceAll } from '../read/rewrite';
import type { MessageText } from './types';

const TIME = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d[\d.,:+Z-]{0,20}`;
const LEVEL = '(?:DEBUG|INFO|WARN(?:ING)?|ERROR)';
/** One piece of the text that loggers, terminals and test runners put before each line. */
const MARGIN_PART = [
  // A logger's name and other fields may be between the time and the level.
  String.raw`${TIME}[^\n"'{]{0,80}?\b${LEVEL}\b\]?(?: {0,8}[-|:](?= ))?`,
  String.raw`[⎿│┃|>]+(?=\s|$)`,
  String.raw`[\w.-]{1,60} +\|(?=\s|$)`,
  String.raw`\[[\w .:,/@+-]{1,60}\](?=[ \t[]|$)`,
  TIME,
  String.raw`(?:[\w.-]{1,60} )?[\w.-]{1,60}\[[\w.]{1,20}\]:(?= )`,
  String.raw`(?:${LEVEL}|E|std(?:out|err) [FP])(?=\s|$)`,
].join('|');
const MARGIN = new RegExp(String.raw`^(?:[ \t]{0,80}(?:${MARGIN_PART})){1,8}|[│┃]$`, 'gm');
/** Matches all white space, because a pattern that had to find a line break in it would not be linear. */
const SPACE = /\s{2,}|[\r\n]/g;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|["'\\nrt])/g;
const IS_ESCAPED = /\\["'n]/;
const ESCAPED_CHARACTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const MAX_ESCAPE_LEVELS = 3;
const MIN_TERMINAL_WIDTH = 60;

function unescape(passage: Passage): Passage {
  return replaceAll(passage, ESCAPE, (escape) => {
    const code = escape.slice(1);
    return code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPED_CHARACTERS[code] ?? code);
  });
}

/** Joins the lines that a terminal may have broken inside a word: those that have the maximum width. */
function joinFullLines(passage: Passage): Passage | undefined {
  const widths = passage.text.split(/\r?\n/).map((line) => line.length);
  const width = widths.reduce((a, b) => Math.max(a, b));
  const isTerminalWidth = width % 20 === 0 || widths.indexOf(width) !== widths.lastIndexOf(width);
  if (width < MIN_TERMINAL_WIDTH || widths.length < 2 || !isTerminalWidth) return undefined;
  let line = 0;
  return replaceAll(passage, /\r?\n/g, (lineBreak) => (widths[line++] === width ? '' : lineBreak));
}

function toMessageText(passage: Passage): MessageText {
  const lines = replaceAll(replaceAll(passage, MARGIN), SPACE, (space) => (/[\r\n]/.test(space) ? '\n' : space));
  return { text: lines.text.replaceAll('\n', ' '), span: (start, end) => lines.span(start, end), lines };
}

/**
 * The forms that a text may have had before it was logged, escaped or wrapped, the least changed first.
 * The text alone does not show which is right: `\n` may be an escaped line break, or belong to a quoted value.
 */
export function* unwrap(passage: Passage): Generator<MessageText> {
  const plain = withoutColors(withLineFeeds(passage));
  for (const start of [plain, joinFullLines(plain)]) {
    for (let [text, level] = [start, 0]; text; level++) {
      yield toMessageText(text);
      text = level < MAX_ESCAPE_LEVELS && IS_ESCAPED.test(text.text) ? withoutColors(unescape(text)) : undefined;
    }
  }
}
