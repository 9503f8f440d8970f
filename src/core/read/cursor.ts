import { Rewrite, type GapKind } from './rewrite';

export type Language = 'Python' | 'JavaScript' | 'Ruby';

/** Matches a sticky pattern exactly at `at`, or a global pattern from `at` on. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The offset of the line break that ends the line at `at`, or the text's length. */
export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end === -1 ? text.length : end;
}

const UNICODE_SPACE = /[\u00a0\u2000-\u200b\u202f\u3000\ufeff]+/y;
/** The start of a comment. Includes the arrows that people add to a line: `"limit": "5", <-- here`. */
const COMMENT = /\/[/*]|#(?!<)|<[-=]|←|⬅/y;
/** A comment that replaces omitted members: `// ... 12 other tools`. */
const OMISSION =
  /^\W{1,3}(?:\.\.\.|…)|\b(?:omitted|truncated|snip|for brevity|\d (?:more|other)|(?:more|other) (?:tools|messages)|rest of)\b/i;

/** A position in a text that is being rewritten as JSON. */
export class Cursor {
  readonly rewrite: Rewrite;
  /** The language detected so far. Undefined while the text could be JSON with comments. */
  language: Language | undefined;
  /** Whether a class name was seen, which means that the text is a printed SDK object. */
  hasClass = false;

  constructor(
    readonly text: string,
    public at = 0,
  ) {
    this.rewrite = new Rewrite(text, at);
  }

  get char(): string {
    return this.text.charAt(this.at);
  }

  get isAtEnd(): boolean {
    return this.at >= this.text.length;
  }

  peek(pattern: RegExp): RegExpExecArray | null {
    return matchAt(pattern, this.text, this.at);
  }

  /** Replaces the next `length` characters with `json`. Returns its offset in the new text. */
  put(length: number, json: string, gap?: GapKind): number {
    return this.rewrite.replace(this.at, (this.at += length), json, gap);
  }

  /** Replaces the match of a sticky pattern at the cursor with `json`. Returns whether it matched. */
  replaceMatch(pattern: RegExp, json: string, gap?: GapKind): boolean {
    const match = this.peek(pattern);
    if (match) this.put(match[0].length, json, gap);
    return match !== null;
  }

  /** Returns a function that restores this position and undoes all later edits. */
  save(): () => void {
    const [at, mark] = [this.at, this.rewrite.checkpoint];
    return () => {
      this.at = at;
      this.rewrite.undo(mark);
    };
  }

  /** Skips white space and removes comments. */
  skipSpace(): void {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09) this.at++;
      else if (code < 0xa0 && code !== 0x2f && code !== 0x23 && code !== 0x3c) return;
      else if (this.peek(COMMENT)) this.dropComment();
      else if (!this.replaceMatch(UNICODE_SPACE, ' ')) return;
    }
  }

  private dropComment(): void {
    const comment = this.text.slice(this.at, this.commentEnd());
    if (OMISSION.test(comment)) this.put(comment.length, ' ', 'elided');
    else this.put(comment.length, '');
  }

  private commentEnd(): number {
    if (!this.text.startsWith('/*', this.at)) return lineEnd(this.text, this.at);
    const end = this.text.indexOf('*/', this.at + 2);
    return end === -1 ? this.text.length : end + 2;
  }
}
