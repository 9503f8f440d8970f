import type { Range } from '../../json/passage';

const MAX_DEPTH = 64;
const OPENING = '{[(';
const CLOSING = '}])';

/** A line, or an item between brackets, in any notation. It can be written again without its removed children. */
export class Segment implements Range {
  private cachedGroups: SegmentList[] | undefined;

  constructor(
    readonly text: string,
    readonly start: number,
    readonly end: number,
    private readonly depth: number,
  ) {}

  /** The content of each pair of brackets. It is split on demand, because most segments are removed unsplit. */
  get groups(): SegmentList[] {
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

  private split(): SegmentList[] {
    const { text, end } = this;
    const groups: SegmentList[] = [];
    for (let at = this.start; at < end; at++) {
      if (text[at] === '"') at = quoteEnd(text, at, end);
      else if (OPENING.includes(text.charAt(at))) {
        const group = new SegmentList(text, at + 1, end, ',', this.depth + 1);
        groups.push(group);
        at = group.end;
      }
    }
    return groups;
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
export class SegmentList implements Range {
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
