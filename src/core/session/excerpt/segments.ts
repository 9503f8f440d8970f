import type { Range } from '../../json/passage';

const MAX_DEPTH = 64;
const OPENING = '{[(';
const CLOSING = '}])';
/** A sentence, a line, or the text between two tags. It never splits an escape or a surrogate pair. */
const PHRASE =
  /(?:\\u[\da-fA-F]{4}|\\?[^]){1,120}?(?:(?<=\\n|\n|[.!?] |>)|(?=<)|$)|(?:\\u[\da-fA-F]{4}|\\?[^]){1,120}/gu;
/** Replaces a string that must not be empty. It is valid base64, so it can also replace an image. */
const REMOVED_STRING = 'REDACTED';

/** Segments that can be removed from a range. */
export interface Group extends Range {
  segments: Segment[];
  write(): string;
}

/** A line, or an item between brackets, in any notation. It can be written again without its removed children. */
export class Segment implements Range {
  private cachedGroups: Group[] | undefined;

  constructor(
    readonly text: string,
    readonly start: number,
    readonly end: number,
    private readonly depth: number,
  ) {}

  /** The content of its brackets and strings, and a line's plain text. Most segments are removed before they split. */
  get groups(): Group[] {
    return (this.cachedGroups ??= this.depth < MAX_DEPTH ? this.split() : []);
  }

  /** The member's name, in `"name": …` or `name=…`. */
  get key(): string | undefined {
    return /^\s*["']?([\w$/.-]+)["']?\s*[:=]/.exec(this.text.slice(this.start, this.start + 200))?.[1];
  }

  write(): string {
    let written = '';
    let at = this.start;
    for (const group of this.cachedGroups ?? []) {
      written += this.text.slice(at, group.start) + group.write();
      at = group.end;
    }
    return written + this.text.slice(at, this.end);
  }

  private split(): Group[] {
    const { text, end, depth } = this;
    const groups: Group[] = [];
    let plainStart = this.start;
    const addPlainText = (plainEnd: number): void => {
      if (depth === 0 && /\w/.test(text.slice(plainStart, plainEnd)))
        groups.push(new PhraseList(text, plainStart, plainEnd, ''));
    };
    for (let at = this.start; at < end; at++) {
      let group: Group;
      if (text[at] === '"' || (text[at] === "'" && depth > 0)) {
        const closing = quoteEnd(text, at, end);
        if (closing === at) continue;
        const isKey = /^\s*:/.test(text.slice(closing + 1, closing + 4));
        const isRemoved = text.startsWith(REMOVED_STRING, at + 1);
        group = new PhraseList(text, isKey || isRemoved ? closing : at + 1, closing, REMOVED_STRING);
      } else if (OPENING.includes(text.charAt(at))) group = new SegmentList(text, at + 1, end, ',', depth + 1);
      else continue;
      addPlainText(at);
      if (group.end > group.start) groups.push(group);
      at = group.end;
      plainStart = at + 1;
    }
    addPlainText(end);
    return groups;
  }
}

/** The phrases of a string or of plain text. */
export class PhraseList implements Group {
  segments: Segment[];

  constructor(
    text: string,
    readonly start: number,
    readonly end: number,
    private readonly whenEmpty: string,
  ) {
    const phrases = text.slice(start, end).matchAll(PHRASE);
    this.segments = Array.from(
      phrases,
      ({ 0: { length }, index }) => new Segment(text, start + index, start + index + length, MAX_DEPTH),
    );
  }

  write(): string {
    return this.segments.map((segment) => segment.write()).join('') || this.whenEmpty;
  }
}

/** The offset of the closing quote, or `start` if the line has none, as with an apostrophe. */
function quoteEnd(text: string, start: number, limit: number): number {
  for (let at = start + 1; at < limit && text[at] !== '\n'; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === text[start]) return at;
  }
  return start;
}

/** The lines of a text, or the comma-separated items up to a closing bracket. */
export class SegmentList implements Group {
  segments: Segment[] = [];
  readonly end: number;

  constructor(
    text: string,
    readonly start: number,
    limit: number,
    private readonly separator: ',' | '\n',
    depth: number,
  ) {
    let from = start;
    let at = start;
    const add = (): void => {
      // A blank line ends an event of a stream, so it stays with the line before it.
      while (separator === '\n' && /^\n\r?\n/.test(text.slice(at, at + 3))) at = text.indexOf('\n', at + 1);
      if (at > from) this.segments.push(new Segment(text, from, at, depth));
      from = at + 1;
    };
    for (let open = 0; at < limit; at++) {
      const character = text.charAt(at);
      if (character === '"' || (character === "'" && (open > 0 || separator === ','))) at = quoteEnd(text, at, limit);
      else if (character === separator && open === 0) add();
      else if (OPENING.includes(character)) open++;
      else if (CLOSING.includes(character)) {
        if (open === 0 && separator === ',') break;
        open = Math.max(open - 1, 0);
      }
    }
    add();
    this.end = at;
  }

  write(): string {
    return this.segments.map((segment) => segment.write()).join(this.separator);
  }
}
