import { LIMITS } from '../limits';
import { Cursor, matchAt } from './cursor';
import { ELISION, NAME, readAtom, readPlaceholder, readPrintedError } from './literal-atom';
import { isInExpression, readExpression } from './literal-expression';
import { readPlainString, readString, STRING_START } from './literal-string';

/** Keys whose value is the tool's own data. No `__class__` member is added inside them. */
const DATA_KEYS = new Set(['arguments', 'args', 'input', 'structuredContent', 'structured_content', 'artifact']);
/** A truncated name or id would look like a different one, so such a member is dropped. */
const IDENTIFYING_KEY =
  /(?:^|_)(?:name|id|type|role|method|reason|jsonrpc|model|object|status)$|[a-z](?:Id|Name|Reason)$/;
const MESSAGE_CLASS = /(?:^|\.)(?:AI|Human|System|Tool|Function)Message(?:Chunk)?$/;
/** Classes that cannot be recognised by their fields, so their name is kept in `__class__`. */
const NAMED_CLASS =
  /(?:^|\.)((?:AI|Human|System|Tool|Function)Message(?:Chunk)?|(?:Tool(?:Call|Return)|\w+Prompt|Text|Thinking)Part|ToolDefinition)$/;
/** Calls that only wrap a value, such as `UUID('…')`, or Rust's `Some(…)`. */
const WRAPPER =
  /^(?:\w*(?:Url|URL|Path)|UUID|Decimal|Some|String|Number|Bool|str|(?:Ordered|Attr)?[dD]ict|list|tuple|(?:frozen)?set|Headers|mappingproxy|json\.dumps|JSON\.stringify|(?:\w+\.)*Root)$/;
const BARE_KEY = /[\p{L}\d_$][\p{L}\d_$.-]*|\[?Symbol\([^()\n]{0,200}\)\]?|\[\w+\]/uy;
const SYMBOL_KEY = /:(\w+)/y;
const KEYWORD_ARGUMENT = /\s*(?:\w+\s*=(?!=)|\)|\*\*|\.\.\.|…|<\.\.\.|#|$|\w*$)/y;
const UNPACKING = /\*\*?[\w.]+/y;
const SEPARATOR = /=>|[:=]/y;
const SET_START = /\{\s*(?:'[^'\n]{0,200}'|-?[\d.]+)\s*[,}]/y;
const NODE_CLASS =
  /(?:<ref \*\d+> )?(?:\[[\w: ]{1,40}\] (?=\{)|([A-Za-z_$][\w$]*)(?:\(\d+\))? (?:\[[\w: ]{1,40}\] )?(?=[{[]))|<ref \*\d+> /y;
const UNSET = /(?:undefined|NOT_GIVEN|<[\w.]*(?:Omit|NotGiven) object at \w+>)(?![\w.])/y;
const PLAIN_OPENER = /\{(?=\s*['"][^'"\n]{0,200}['"]:)|\[(?=\s*['"{])/y;
const LAST_COMMA = /,?\s*(?:[)\]}]|$)/y;
/** A generic class prints its parameters: `ParsedChoice[Weather](…)`. */
const CALL_OPENER = /(?:\[[\w.,~|[\] ]{1,200}\])?\(/y;
const CLIPPED = /\.\.\.|…/y;
const CAST = / as (?:const|any)\b/y;
const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' };

/** `absent`: the member is not written to the JSON. `failed`: the cursor is at the syntax error. */
type MemberResult = 'read' | 'absent' | 'failed';

/** Rewrites a Python, JavaScript or Ruby value as JSON. If the text ends early, it closes the open brackets. */
export class LiteralParser extends Cursor {
  isTooDeep = false;
  protected depth = 0;
  private dataDepth = 0;

  value(): boolean {
    const [start, checkpoint] = [this.at, this.rewrite.checkpoint];
    if (!this.operand()) return false;
    if (this.char === ' ') this.replaceMatch(CAST, '');
    if (this.depth === 0 || !isInExpression(this)) return true;
    this.rewrite.undo(checkpoint);
    return readExpression(this, start);
  }

  /** One `key: value`, `key=value` or `key => value`. */
  protected pair(): MemberResult {
    const restore = this.save();
    const drop = (): MemberResult => {
      const end = this.at;
      restore();
      this.put(end - this.at, '');
      return 'absent';
    };
    const key = this.key();
    if (key === undefined) return 'failed';
    this.skipSpace();
    if (this.isAtEnd || this.peek(CLIPPED)) return drop();
    if (this.char === ',' || this.char === '}') return key.isBare ? this.shorthand() : 'failed';
    const separator = this.peek(SEPARATOR)?.[0];
    if (!separator) return 'failed';
    if (separator === '=>') this.language ??= 'Ruby';
    else if (separator === '=') this.language = 'Python';
    else if (key.isBare && this.language !== 'Ruby') this.language = 'JavaScript';
    this.put(separator.length, ':');
    this.skipSpace();
    if (this.isAtEnd || this.replaceMatch(UNSET, '')) return drop();
    const start = this.at;
    const isData = Number(DATA_KEYS.has(key.name));
    this.dataDepth += isData;
    const isRead = this.memberValue();
    this.dataDepth -= isData;
    if (!isRead) return 'failed';
    return this.depth > 0 && this.isAtEnd && this.isTruncatedValue(start, key.name) ? drop() : 'read';
  }

  protected memberValue(): boolean {
    return this.value();
  }

  /** Whether to continue at a member that has no comma before it. */
  protected recoversFromMissingComma(): boolean {
    return false;
  }

  private isTruncatedValue(start: number, key: string): boolean {
    const isUnclosed = this.at - start < 2 || this.text[this.at - 1] !== this.text[start];
    return matchAt(STRING_START, this.text, start)
      ? isUnclosed && IDENTIFYING_KEY.test(key)
      : /^[\w.+-]+$/.test(this.text.slice(start));
  }

  /** JavaScript's `{ tools }`, whose value is a variable. */
  private shorthand(): MemberResult {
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

  private operand(): boolean {
    if (readPlainString(this)) return true;
    if (this.peek(PLAIN_OPENER)) return this.char === '{' ? this.object(1, '}') : this.array(']');
    if (this.peek(STRING_START)) return readString(this);
    if (readAtom(this)) return true;
    if (readPrintedError(this)) return this.char === '{' ? this.object(1, '}') : true;
    const printed = this.peek(NODE_CLASS);
    if (printed) {
      this.language = 'JavaScript';
      this.put(printed[0].length, '');
      if (this.char === '{' && printed[1] !== 'Set') return this.object(1, '}', printed[1]);
      const closer = CLOSERS[this.char];
      return closer ? this.array(closer) : this.nested(() => this.value());
    }
    if (readPlaceholder(this)) return true;
    if (this.char === '{') return this.peek(SET_START) ? this.array('}') : this.object(1, '}');
    if (this.char === '[') return this.array(']');
    if (this.char === '(') return this.parentheses();
    const name = this.peek(NAME)?.[0];
    if (name === undefined) return false;
    return matchAt(CALL_OPENER, this.text, this.at + name.length)
      ? this.call(name, CALL_OPENER.lastIndex)
      : readExpression(this);
  }

  private call(name: string, argumentsStart: number): boolean {
    this.language ??= 'Python';
    if (/^(?:frozen)?set$|^list$|^tuple$/.test(name) && this.text[argumentsStart] === ')') {
      this.put(name.length + 2, '[]');
      return true;
    }
    const isClass = /(?:^|\.)[A-Z]\w*$|^(?:dict|namespace)$/.test(name) || this.depth === 0;
    if (isClass && matchAt(KEYWORD_ARGUMENT, this.text, argumentsStart))
      return this.object(argumentsStart - this.at, ')', name);
    const isMessage = MESSAGE_CLASS.test(name);
    if (!isMessage && !WRAPPER.test(name)) return readExpression(this);
    const [start, checkpoint] = [this.at, this.rewrite.checkpoint];
    this.put(argumentsStart - this.at, isMessage ? `{${this.classMember(name)}"content":` : '');
    this.skipSpace();
    if (!this.nested(() => this.value())) return false;
    this.skipSpace();
    if (this.replaceMatch(/(?:, ?(?:\w+=)?\w+){0,3}(?:,\s*)?\)/y, isMessage ? '}' : '')) return true;
    this.rewrite.undo(checkpoint);
    return readExpression(this, start, 1);
  }

  private classMember(name: string): string {
    const message = this.dataDepth === 0 && NAMED_CLASS.exec(name)?.[1];
    return message ? `"__class__":"${message}",` : '';
  }

  private object(openerLength: number, closer: string, className?: string): boolean {
    const classMember = className === undefined ? '' : this.classMember(className);
    const opener = this.put(openerLength, `{${classMember}`);
    const count = this.members(closer, '}', () => this.pair());
    this.hasClass ||= className !== undefined;
    if (classMember && count === 0) this.rewrite.blank(opener + classMember.length);
    return count !== undefined;
  }

  private array(closer: string): boolean {
    this.put(1, '[');
    return this.members(closer, ']', () => (this.value() ? 'read' : 'failed')) !== undefined;
  }

  /** A tuple, or a single value in parentheses. */
  private parentheses(): boolean {
    this.language ??= 'Python';
    const opener = this.put(1, '[');
    let last = 0;
    const count = this.members(')', '', () => {
      if (!this.value()) return 'failed';
      last = this.at;
      return 'read';
    });
    if (count === undefined) return false;
    const isTuple = count !== 1 || !/^\s*\)$/.test(this.text.slice(last, this.at));
    if (isTuple) this.put(0, ']');
    else this.rewrite.blank(opener);
    return true;
  }

  /** Reads members up to and including `closer`. Returns how many were written, or undefined on a syntax error. */
  private members(closer: string, json: string, member: () => MemberResult): number | undefined {
    let count = 0;
    /** The offset of the last comma written, so that it can be removed if no member follows. */
    let comma: number | undefined;
    const readAll = (): boolean => {
      for (let isSeparated = true; ;) {
        this.skipSpace();
        if (this.isAtEnd) this.put(0, ' ', 'cut');
        if (this.isAtEnd || this.char === closer) break;
        if (this.char === ',' && !isSeparated) {
          this.put(1, '');
          isSeparated = true;
        } else if (this.skipOmission()) {
          this.replaceMatch(/[ \t]*,/y, '');
          isSeparated = true;
        } else {
          const result = isSeparated || this.recoversFromMissingComma() ? member() : 'failed';
          if (result === 'failed') return false;
          isSeparated = this.char === ',';
          const needsComma = result === 'read' && !this.peek(LAST_COMMA);
          const next = this.put(Number(isSeparated), needsComma ? ',' : '');
          if (result === 'absent') continue;
          comma = needsComma ? next : undefined;
          count++;
        }
      }
      if (comma !== undefined) this.rewrite.blank(comma);
      this.put(this.isAtEnd ? 0 : 1, json);
      return true;
    };
    return this.nested(readAll) ? count : undefined;
  }

  private skipOmission(): boolean {
    if (this.char === "'" || this.char === '"' || this.char === '{') return false;
    return this.replaceMatch(ELISION, ' ', 'elided') || this.replaceMatch(UNPACKING, ' ', 'code');
  }

  protected nested(read: () => boolean): boolean {
    if (++this.depth > LIMITS.nesting) this.isTooDeep = true;
    const isRead = !this.isTooDeep && read();
    this.depth--;
    return isRead;
  }
}
