import type { Range } from '../../core/json/passage';
import type { Mark } from '../../worker/marks';
import { TOKEN_PATTERNS } from './tokens';

const TOKEN_CLASSES = Object.keys(TOKEN_PATTERNS).map((kind) => `token-${kind}`);
const TOKEN = new RegExp(
  Object.values(TOKEN_PATTERNS)
    .map(({ source }) => `(${source})`)
    .join('|'),
  'g',
);

/** A run of text that looks the same. */
export interface StyledText {
  start: number;
  text: string;
  classes: string;
  title?: string;
}

interface HighlightInput {
  text: string;
  page: Range;
  marks: readonly Mark[];
  focus: Range | undefined;
  isPlain: boolean | undefined;
}

/** Cuts a page into pieces. Those that equal one of `before` are that one, so that new marks redraw only themselves. */
export function highlightPage(
  { text, page, marks, focus, isPlain }: HighlightInput,
  before: readonly StyledText[],
): StyledText[] {
  const shown = text.slice(page.start, page.end);
  const classes = Array<string>(shown.length).fill('');
  const titles = Array<string | undefined>(shown.length);
  const paint = ({ start, end }: Range, name: string, title?: string): void => {
    for (let at = Math.max(start - page.start, 0); at < Math.min(end - page.start, shown.length); at++) {
      classes[at] += ` ${name}`;
      titles[at] ??= title;
    }
  };
  for (const match of isPlain ? [] : shown.matchAll(TOKEN)) {
    classes.fill(TOKEN_CLASSES[match.indexOf(match[0], 1) - 1]!, match.index, match.index + match[0].length);
  }
  for (const mark of marks) paint(mark, `mark-${mark.severity}`, mark.message);
  if (focus) paint(focus, 'revealed');

  const known = new Map(before.map((piece) => [piece.start, piece]));
  const pieces: StyledText[] = [];
  for (let start = 0, end = 1; end <= shown.length; end++) {
    if (classes[end] === classes[start]) continue;
    const piece = { start, text: shown.slice(start, end), classes: classes[start]!, title: titles[start] };
    const old = known.get(start);
    pieces.push(old?.text === piece.text && old.classes === piece.classes && old.title === piece.title ? old : piece);
    start = end;
  }
  return pieces;
}
