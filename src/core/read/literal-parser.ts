import { LIMITS } from '../limits';
import { Cursor, matchAt } from './cursor';
import { ELISION, isInExpression, NAME, readAtom, readExpression, readPlaceholder } from './literal-atom';
import { readString, STRING_START } from './literal-string';

/** Keys whose value is the tool's own data, whatever it looks like. */
export const DATA_KEYS = new Set(['arguments', 'args', 'input', 'structuredContent', 'structured_content', 'artifact']);
/** Half of a name or an id would be taken for another one, so a member that is cut there is dropped. */
const IDENTIFYING_KEY =
  /(?:^|_)(?:name|id|type|role|method|reason|jsonrpc|model|object|status)$|[a-z](?:Id|Name|Reason)$/;
const MESSAGE_CLASS = /(?:^|\.)((?:AI|Human|System|Tool|Function)Message(?:Chunk)?)$/;
/** Calls whose one argument is the value. */
const WRAPPER =
  /^(?:\w*(?:Url|URL|Path)|UUID|Decimal|str|(?:Ordered|Attr)?[dD]ict|list|tuple|(?:frozen)?set|Headers|mappingproxy|json\.dumps|JSON\.stringify|(?:\w+\.)*Root)$/;
const BARE_KEY = /[\p{L}\d_$][\p{L}\d_$.-]*|\[?Symbol\([^()\n]{0,200}\)\]?|\[\w+\]/uy;
const SYMBOL_KEY = /:(\w+)/y;
const KEYWORD = /\s*(?:\w+\s*=(?!=)|\)|\*\*|\.\.\.|…|<\.\.\.|#|$|\w*$)/y;
const UNPACKING = /\*\*?[\w.]+/y;
const SEPARATOR = /=>|[:=]/y;
const SET_START = /\{\s*(?:'[^'\n]{0,200}'|-?[\d.]+)\s*[,}]/y;
const NODE_CLASS =
  /(?:<ref \*\d+> )?(?:\[[\w: ]{1,40}\] (?=\{)|([A-Za-z_$][\w$]*)(?:\(\d+\))? (?:\[[\w: ]{1,40}\] )?(?=[{[]))|<ref \*\d+> /y;
const UNSET = /(?:undefined|NOT_GIVEN|<[\w.]*(?:Omit|NotGiven) object at \w+>)(?![\w.])/y;
const CAST = / as (?:const|any)\b/y;
const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' };

/** `absent` is a member that leaves nothing in the JSON. On `failed` the cursor is at the fault. */
type Outcome = 'read' | 'absent' | 'failed';

/** Rewrites a value as Python, JavaScript or Ruby writes it into JSON. Where the text ends early, it closes what is open. */
export class LiteralParser extends Cursor {
  isTooDeep = false;
  private depth = 0;
  private dataDepth = 0;

  value(): boolean {
    const [start, mark] = [this.at, this.rewrite.mark];
    if (!this.term()) return false;
    if (this.char === ' ') this.swap(CAST, '');
    if (this.depth === 0 || !isInExpression(this)) return true;
    this.rewrite.undo(mark);
    return readExpression(this, start);
  }

  /** One `key: value`, `key=value` or `key => value`. */
  pair(readValue = (): boolean => this.value()): Outcome {
    const restore = this.save();
    const drop = (): Outcome => {
      const end = this.at;
      restore();
      this.put(end - this.at, '');
      return 'absent';
    };
    const key = this.key();
    if (key === undefined) return 'failed';
    this.skipSpace();
    if (this.isAtEnd) return drop();
    if (this.char === ',' || this.char === '}') return this.shorthand(key);
    const separator = this.peek(SEPARATOR)?.[0];
    if (!separator) return 'failed';
    if (separator === '=>') this.language ??= 'Ruby';
    else if (separator === '=') this.language = 'Python';
    else if (key.isBare && this.language !== 'Ruby') this.language = 'JavaScript';
    this.put(separator.length, ':');
    this.skipSpace();
    if (this.isAtEnd || this.swap(UNSET, '')) return drop();
    const start = this.at;
    const isData = Number(DATA_KEYS.has(key.name));
    this.dataDepth += isData;
    const isRead = readValue();
    this.dataDepth -= isData;
    if (!isRead) return 'failed';
    return this.depth > 0 && this.isAtEnd && this.isHalf(start, key.name) ? drop() : 'read';
  }

  private isHalf(start: number, key: string): boolean {
    const isUnclosed = this.at - start < 2 || this.text[this.at - 1] !== this.text[start];
    return matchAt(STRING_START, this.text, start)
      ? isUnclosed && IDENTIFYING_KEY.test(key)
      : /^[\w.+-]+$/.test(this.text.slice(start));
  }

  private shorthand({ isBare }: { isBare: boolean }): Outcome {
    if (!isBare) return 'failed';
    this.put(0, ':');
    this.put(0, 'null', 'code');
    return 'read';
  }

  private key(): { name: string; isBare: boolean } | undefined {
    const start = this.at;
    if (this.peek(STRING_START)) {
      if (!readString(this, false)) return undefined;
      return { name: this.text.slice(start + 1, this.at - 1), isBare: false };
    }
    const symbol = this.peek(SYMBOL_KEY);
    const [written, name = written] = symbol ?? this.peek(BARE_KEY) ?? [];
    if (written === undefined || name === undefined) return undefined;
    this.put(written.length, JSON.stringify(name));
    return { name, isBare: !symbol && !/^\d/.test(name) };
  }

  private term(): boolean {
    if (this.peek(STRING_START)) return readString(this);
    if (readAtom(this)) return true;
    const printed = this.peek(NODE_CLASS);
    if (printed) {
      this.language = 'JavaScript';
      this.put(printed[0].length, '');
      if (this.char === '{' && printed[1] !== 'Set') return this.object(1, '}', printed[1]);
      return this.char in CLOSERS ? this.array() : this.nested(() => this.value());
    }
    if (readPlaceholder(this)) return true;
    if (this.char === '{') return this.peek(SET_START) ? this.array() : this.object(1, '}');
    if (this.char === '[') return this.array();
    if (this.char === '(') return this.parentheses();
    const name = this.peek(NAME)?.[0];
    if (name === undefined) return false;
    return this.text[this.at + name.length] === '(' ? this.call(name) : readExpression(this);
  }

  private call(name: string): boolean {
    const inside = this.at + name.length + 1;
    this.language ??= 'Python';
    if (/^(?:frozen)?set$|^list$|^tuple$/.test(name) && this.text[inside] === ')') {
      this.put(name.length + 2, '[]');
      return true;
    }
    const isClass = /(?:^|\.)[A-Z]\w*$|^(?:dict|namespace)$/.test(name) || this.depth === 0;
    if (isClass && matchAt(KEYWORD, this.text, inside)) return this.object(name.length + 1, ')', name);
    const isMessage = MESSAGE_CLASS.test(name);
    if (!isMessage && !WRAPPER.test(name)) return readExpression(this);
    const [start, mark] = [this.at, this.rewrite.mark];
    this.put(name.length + 1, isMessage ? `{${this.classMember(name)}"content":` : '');
    const isRead = this.nested(() => (this.skipSpace(), this.value()));
    if (!isRead) return false;
    this.skipSpace();
    if (this.swap(/(?:, ?(?:\w+=)?\w+){0,3}\)/y, isMessage ? '}' : '')) return true;
    this.rewrite.undo(mark);
    return readExpression(this, start, 1);
  }

  private classMember(name: string): string {
    const message = this.dataDepth === 0 && MESSAGE_CLASS.exec(name)?.[1];
    return message ? `"__class__":"${message}",` : '';
  }

  private object(openerLength: number, closer: string, className?: string): boolean {
    const opener = this.put(openerLength, '{');
    const count = this.members(closer, '}', () => this.pair());
    if (className !== undefined) {
      this.hasClass = true;
      opener.text += this.classMember(className).slice(0, count === 0 ? -1 : undefined);
    }
    return count !== undefined;
  }

  private array(): boolean {
    const closer = CLOSERS[this.char]!;
    this.put(1, '[');
    return this.members(closer, ']', () => (this.value() ? 'read' : 'failed')) !== undefined;
  }

  /** A tuple, or with one value and no comma, just that value. */
  private parentheses(): boolean {
    this.language ??= 'Python';
    const opener = this.put(1, '[');
    let last = 0;
    const item = (): Outcome => (this.value() ? ((last = this.at), 'read') : 'failed');
    const count = this.members(')', '', item);
    if (count === undefined) return false;
    const isTuple = count !== 1 || !/^\s*\)$/.test(this.text.slice(last, this.at));
    if (isTuple) this.put(0, ']');
    else opener.text = '';
    return true;
  }

  /** Reads up to and past `closer`, and says how many members that left in the JSON. */
  private members(closer: string, json: string, member: () => Outcome): number | undefined {
    let count = 0;
    let comma: { text: string } | undefined;
    const readAll = (): boolean => {
      for (let isSeparated = true; ;) {
        this.skipSpace();
        if (this.isAtEnd) this.put(0, ' ', 'cut');
        if (this.isAtEnd || this.char === closer) break;
        if (this.char === ',' && !isSeparated) {
          this.put(1, '');
          isSeparated = true;
        } else if (this.swap(ELISION, ' ', 'elided') || this.swap(UNPACKING, ' ', 'code')) {
          this.swap(/[ \t]*,/y, '');
          isSeparated = true;
        } else {
          const outcome = isSeparated ? member() : 'failed';
          if (outcome === 'failed') return false;
          isSeparated = this.char === ',';
          const next = this.put(Number(isSeparated), '');
          if (outcome === 'absent') continue;
          if (comma) comma.text = ',';
          comma = next;
          count++;
        }
      }
      this.put(this.isAtEnd ? 0 : 1, json);
      return true;
    };
    return this.nested(readAll) ? count : undefined;
  }

  private nested(read: () => boolean): boolean {
    this.isTooDeep ||= ++this.depth > LIMITS.nesting;
    const isRead = !this.isTooDeep && read();
    this.depth--;
    return isRead;
  }
}
