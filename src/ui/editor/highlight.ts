import type { Range } from '../../core/json/passage';
import type { Page } from '../../core/panes/pages';
import type { Mark } from '../../worker/marks';
import { TOKEN_PATTERNS } from './tokens';

const TOKEN_CLASSES = Object.keys(TOKEN_PATTERNS).map((kind) => `token-${kind}`);
const TOKEN = new RegExp(
  Object.values(TOKEN_PATTERNS)
    .map(({ source }) => `(${source})`)
    .join('|'),
  'g',
);

/** A part of the text with one style. */
export interface StyledText {
  start: number;
  text: string;
  classes?: string;
  title?: string;
}

interface HighlightInput {
  page: Page;
  marks: readonly Mark[];
  focus: Range | undefined;
  isPlain: boolean | undefined;
}

/** Splits a page by style. Unchanged parts are reused from `before`, so that Solid redraws only what changed. */
export function highlightPage(
  { page, marks, focus, isPlain }: HighlightInput,
  before: readonly StyledText[],
): StyledText[] {
  const shown = page.text;
  const classes = Array<string>(shown.length).fill('');
  const titles = Array<string | undefined>(shown.length);
  const paint = ({ start, end }: Range, name: string, title?: string): void => {
    for (let at = Math.max(start - page.start, 0); at < Math.min(end - page.start, shown.length); at++) {
      classes[at] += ` ${name}`;
      titles[at] ??= title;
    }
  };
  for (const match of isPlain ? [] : shown.matchAll(TOKEN)) {
    const tokenClass = TOKEN_CLASSES[match.indexOf(match[0], 1) - 1];
    if (tokenClass) classes.fill(tokenClass, match.index, match.index + match[0].length);
  }
  for (const mark of marks) paint(mark, `mark-${mark.severity}`, mark.message);
  if (focus) paint(focus, 'revealed');

  const known = new Map(before.map((span) => [span.start, span]));
  const spans: StyledText[] = [];
  for (let start = 0, end = 1; end <= shown.length; end++) {
    if (classes[end] === classes[start]) continue;
    const span = { start, text: shown.slice(start, end), classes: classes[start], title: titles[start] };
    const old = known.get(start);
    spans.push(old?.text === span.text && old.classes === span.classes && old.title === span.title ? old : span);
    start = end;
  }
  return spans;
}
