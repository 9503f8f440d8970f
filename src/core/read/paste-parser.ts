import { matchAt } from './cursor';
import { LiteralParser } from './literal-parser';
import { readCharacters } from './literal-string';

/**
 * How a document starts. `pairs` are members with no braces around them. `escaped` is the inside of a string,
 * from some point on: `{\"model\": …`.
 */
export type DocumentForm = 'value' | 'pairs' | 'escaped';

const MAX_RECOVERIES = 20;
const MAX_MALFORMED_LENGTH = 20_000;
const KEY = String.raw`(?:"[^"\n]{1,80}"|'[^'\n]{1,80}'|[\w$]{1,80}) ?:`;
const NEXT_PAIR = new RegExp(String.raw`,\s*(?=${KEY})|,? (?=\w{1,80}=\S)`, 'y');
const OPEN_END = /,\s*$/y;
/** A logfmt value, such as `level=debug` or `time=10:00:00`. */
const BARE_WORD = /(?!(?:None|True|False|null|true|false|-?[\d.]+)(?:[\s,]|$))[\w/][\w/.:+-]*(?=\s|$)/y;
const AFTER_VALUE = new RegExp(String.raw`[ \t]*(?:[,)\]}\r\n#]|//|/\*|<-|\.\.\.|…|$|${KEY})`, 'y');
/** A remark that someone typed after a member, with no comment sign. */
const WORDS_TO_LINE_END = /,? {1,80}[\p{L}(][^"'{}[\]:=,\r\n]{0,200}(?=\r?\n)/uy;
const CLIPPED_STRING = /"(?:[^"\\\n]|\\.){0,5000}?(?=(?:\.\.\.|…)\r?\n *["\]}])/y;
const MEMBER_START = /["'{[]|[\w$]+: /y;
const MALFORMED_END = new RegExp(
  String.raw`(?<!\\)["'](?=\s*(?:,\s*(?:${KEY}|\w{1,80}=)|[\]})]))|\n[^\n"']{0,200}?(?:\{["']|${'```'})`,
);

/** Reads a document as it stands in a paste: perhaps without its braces, and perhaps mistyped. */
export class PasteParser extends LiteralParser {
  /** Where each fault that was passed over stands. */
  readonly errorOffsets: number[] = [];
  /** Whether pairs end in a comma, so that more may follow on the next line. */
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
    if (isRead && this.errorOffsets.length < MAX_RECOVERIES && this.replaceMatch(WORDS_TO_LINE_END, ''))
      this.errorOffsets.push(end);
    if (!isString || (isRead && this.peek(AFTER_VALUE))) return isRead;
    const errorOffset = this.at;
    restore();
    // The dots that end a clipped line are left to be read as an omission, which needs no comma.
    if (this.replaceMatch(CLIPPED_STRING, '""', 'elided')) return true;
    // A printer escapes line breaks, so one in its string is a terminal's, and nothing to warn of.
    const isWrapped = this.language === 'Python' && /[\r\n]/.test(this.text.charAt(errorOffset));
    if (this.errorOffsets.length < MAX_RECOVERIES && this.skipMalformedString())
      return isWrapped || this.errorOffsets.push(errorOffset) > 0;
    this.at = errorOffset;
    return false;
  }

  protected override recoversFromMissingComma(): boolean {
    if (!this.recovers || this.errorOffsets.length >= MAX_RECOVERIES || !this.peek(MEMBER_START)) return false;
    this.errorOffsets.push(this.at);
    return true;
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
    // `print(model)` shows an SDK's object as pairs.
    this.hasClass ||= this.language === 'Python' && count > 1 && !this.isLogfmt;
    this.isOpenEnded = matchAt(OPEN_END, this.text, this.at) !== null;
    this.put(0, '}');
    return true;
  }

  /** A string with a raw line break or quote in it. Nobody can tell what it was, so it becomes a gap. */
  private skipMalformedString(): boolean {
    const end = MALFORMED_END.exec(this.text.slice(this.at + 1, this.at + MAX_MALFORMED_LENGTH));
    if (end?.[0] !== this.char) return false;
    this.put(end.index + 2, '""', 'opaque');
    return true;
  }
}
