import { LIMITS } from '../limits';
import { matchAt } from './cursor';
import { LiteralParser } from './literal-parser';
import { readCharacters } from './literal-string';

/** `pairs`: members without braces around them. `escaped`: a string's content without quotes, as in `{\"a\": 1}`. */
export type DocumentForm = 'value' | 'pairs' | 'escaped';

const KEY = String.raw`(?:"[^"\n]{1,80}"|'[^'\n]{1,80}'|[\w$]{1,80}) ?:`;
const NEXT_PAIR = new RegExp(String.raw`,\s*(?=${KEY})|,? (?=\w{1,80}=\S)`, 'y');
const OPEN_END = /,\s*$/y;
/** A logfmt value, such as `level=debug` or `time=10:00:00`. */
const BARE_WORD = /(?!(?:None|True|False|null|true|false|-?[\d.]+)(?:[\s,]|$))[\w/][\w/.:+-]*(?=\s|$)/y;
const AFTER_VALUE = new RegExp(String.raw`[ \t]*(?:[,)\]}\r\n#]|//|/\*|<-|\.\.\.|…|$|${KEY})`, 'y');
/** A note that someone typed after a member, without a comment marker. */
const WORDS_TO_LINE_END = /,? {1,80}[\p{L}(][^"'{}[\]:=,\r\n]{0,200}(?=\r?\n)/uy;
const CLIPPED_STRING = /"(?:[^"\\\n]|\\.){0,5000}?(?=(?:\.\.\.|…)\r?\n *["\]}])/y;
const MEMBER_START = /["'{[]|[\w$]+: /y;
const MALFORMED_END = new RegExp(
  String.raw`(?<!\\)["'](?=\s*(?:,\s*(?:${KEY}|\w{1,80}=)|[\]})]))|\n[^\n"']{0,200}?(?:\{["']|${'```'})`,
);

/** Parses a pasted document, which may lack its braces. With `recovers`, it continues after some syntax errors. */
export class PasteParser extends LiteralParser {
  /** The offsets of the syntax errors that the parser recovered from. */
  readonly errorOffsets: number[] = [];
  /** Whether the pairs end with a comma, so that more may follow on the next line. */
  isOpenEnded = false;
  isLogfmt = false;
  private isInPairs = false;

  constructor(
    text: string,
    private readonly recovers: boolean,
  ) {
    super(text);
  }

  read(form: DocumentForm): boolean {
    if (form === 'value') return this.value();
    if (form === 'pairs') return this.nested(() => this.pairs());
    this.put(0, '"');
    readCharacters(this, '"');
    this.put(Number(this.char === '"'), '"');
    return true;
  }

  protected override memberValue(): boolean {
    const isLogField = this.text[this.at - 1] === '=' && this.depth === 1 && this.isInPairs;
    const word = isLogField && this.peek(BARE_WORD)?.[0];
    if (word) {
      this.put(word.length, `"${word}"`);
      this.isLogfmt = true;
      return true;
    }
    if (!this.recovers) return this.value();
    const [restore, isString] = [this.save(), /["']/.test(this.char)];
    const isRead = this.value();
    const end = this.at;
    if (isRead && this.canRecover && this.replaceMatch(WORDS_TO_LINE_END, '')) this.errorOffsets.push(end);
    if (!isString || (isRead && this.peek(AFTER_VALUE))) return isRead;
    const errorOffset = this.at;
    restore();
    // The dots at the end of a truncated line are read next, as an omission, which needs no comma.
    if (this.replaceMatch(CLIPPED_STRING, '""', 'elided')) return true;
    // Python escapes line breaks when it prints, so a raw one comes from line wrapping and is not an error.
    const isWrapped = this.language === 'Python' && /[\r\n]/.test(this.text.charAt(errorOffset));
    const isSkipped = this.canRecover && this.skipMalformedString();
    if (!isSkipped) this.at = errorOffset;
    else if (!isWrapped) this.errorOffsets.push(errorOffset);
    return isSkipped;
  }

  protected override recoversFromMissingComma(): boolean {
    if (!this.canRecover || !this.peek(MEMBER_START)) return false;
    this.errorOffsets.push(this.at);
    return true;
  }

  private get canRecover(): boolean {
    return this.recovers && this.errorOffsets.length < LIMITS.syntaxRecoveries;
  }

  private pairs(): boolean {
    this.isInPairs = true;
    this.put(0, '{');
    let count = 0;
    for (let separator: string | undefined = ''; separator !== undefined; separator = this.peek(NEXT_PAIR)?.[0]) {
      const restore = this.save();
      const comma = this.put(separator.length, count > 0 ? ',' : ' ');
      const result = this.pair();
      if (result === 'read') count++;
      else if (result === 'absent') this.rewrite.blank(comma);
      else if (count === 0 || this.isTooDeep || this.text.slice(0, this.at).includes('\n')) return false;
      else {
        restore();
        break;
      }
    }
    // Python's `print(model)` shows an SDK object as pairs.
    this.hasClass ||= this.language === 'Python' && count > 1 && !this.isLogfmt;
    this.isOpenEnded = matchAt(OPEN_END, this.text, this.at) !== null;
    this.put(0, '}');
    return true;
  }

  /** Skips a string that contains a raw line break or quote. Its value is unknown, so it becomes a gap. */
  private skipMalformedString(): boolean {
    const end = MALFORMED_END.exec(this.text.slice(this.at + 1, this.at + LIMITS.malformedStringCharacters));
    if (end?.[0] !== this.char) return false;
    this.put(end.index + 2, '""', 'opaque');
    return true;
  }
}
