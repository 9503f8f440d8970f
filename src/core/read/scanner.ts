import type { Passage } from '../json/passage';
import { OPEN_ARRAY, OPEN_OBJECT, skipSpace } from '../json/tokens';
import { LIMITS } from '../limits';
import { readJson, type ParsedValue } from './attempt';
import { lineEnd, matchAt } from './cursor';
import { CURL, readCurl } from './curl';
import { readDocument } from './document';
import { readEncoded } from './encoded';
import { errorStart, readErrorText, type ErrorPatterns } from './error-text';
import { LenientReader } from './lenient-reader';
import type { DocumentCollector } from './collector';
import { readChunked, readHead } from './http';
import { findLogIssue } from './log-line';
import { withoutMargin } from './margin';
import { findOpening, type Opening } from './opening';
import type { TextReader } from './types';
import { readPrintedMessages } from './printed-messages';
import { RECORD_START } from './record-format';
import { readDockerRecords, readFoldedYaml, readRichRecord, type Unwrapped } from './unwrap';

/** How many characters of a line are searched for a log prefix, a command or an error message. */
const MAX_PREFIX_LENGTH = 2000;
/** A field of a server-sent event that contains no document, or the `data:` before a document. */
const SSE_FIELD =
  /(?:data: ?(?:(?=[{[]\s*(?:["{}]|$))|(?:\[DONE\])?(?=\r?\n|$))|event: ?[\w./-]+(?=\s)|(?:id|retry): ?[\w-]+(?=\r?\n)|(?<![^\n]):(?: [^\n{]*)?(?=\r?\n))/y;
/** The line prefix of a Markdown quote, and of the request and response lines of `curl -v`. */
const QUOTES: Record<string, RegExp> = { '>': / {0,3}>(?![>=]) ?/y, '<': /<(?: |(?=\r?\n))/y };
const NOT_A_LOG_TAG = /\[\s*[{[]|\[[^\n]{0,200}\][ \t]*(?:\r?\n|$)|\[[^\]\n]{0,200}(?:\n|[^\]\n]{200})/y;
/** Claude Desktop ends every line with this. */
const DESKTOP_TAIL = / \{ metadata: undefined \}/y;
const OMITTED_LINES = /^(?:data: ?|# ?|\/\/ ?)?(?:[[(<]?(?:\.\.\.|…|⋮)|[[(<](?:snip|\d+ more|many more))[^{[]{0,60}$/;

/** Scans one text from start to end, and passes each document to the collector. */
export class Scanner {
  private readonly text: string;
  private readonly lenientReader: LenientReader;
  private readonly textReader: TextReader | undefined;
  private at = 0;
  private consumedUpTo = 0;
  private readonly line = { start: 0, end: -1, text: '' };

  constructor(
    private readonly passage: Passage,
    private readonly collector: DocumentCollector,
    private readonly errorPatterns: ErrorPatterns | undefined,
    private readonly depth = 0,
  ) {
    this.text = passage.text;
    this.lenientReader = new LenientReader(passage, collector.issues);
    this.textReader = collector.openTextReader?.(passage);
  }

  run(): void {
    const { text } = this;
    this.at = this.consumedUpTo = Number(text.startsWith('\ufeff'));
    while ((this.at = skipSpace(text, this.at)) < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === OPEN_OBJECT && this.readUnwrapped(readDockerRecords(this.passage, this.at))) continue;
      const mayBeJson = code === OPEN_OBJECT || (code === OPEN_ARRAY && matchAt(NOT_A_LOG_TAG, text, this.at));
      const json = mayBeJson ? readJson(this.passage, this.at) : undefined;
      if (json) this.addDocument(this.at, json);
      else if (text.startsWith(RECORD_START, this.at)) this.skipIncompleteRecord();
      else if (!this.readEventField()) this.readLine(mayBeJson ? this.at : -1);
    }
    this.consume(text.length, text.length);
  }

  /** A full disk or a killed recorder leaves half a line. A lenient parser would join it to the records after it. */
  private skipIncompleteRecord(): void {
    const end = lineEnd(this.text, this.at);
    this.collector.issues.push({ kind: 'cut', detail: '', span: this.passage.span(this.at, end) });
    this.consume(this.at, end);
  }

  private readEventField(): boolean {
    const field = matchAt(SSE_FIELD, this.text, this.at);
    if (!field) return false;
    this.consume(this.at, SSE_FIELD.lastIndex);
    if (!field[0].startsWith('data:') || !/[{[]/.test(this.text.charAt(this.at))) return true;
    const start = this.at;
    const json = readJson(this.passage, start);
    if (!json) this.enterLine();
    const value = json ?? this.lenientReader.read(start, 'value', this.line);
    if (value.node && this.collector.addEvent(value)) this.consume(start, value.end);
    else this.at = value.end;
    return true;
  }

  /** Moves `line` to the line at the current offset. Returns false if it is already there. */
  private enterLine(): boolean {
    const { line, text, at } = this;
    if (at <= line.end) return false;
    line.start = text.lastIndexOf('\n', at) + 1;
    line.end = lineEnd(text, at);
    line.text = text.slice(line.start, line.end);
    return true;
  }

  /** Reads up to the end of the line's next document. `notJson` is an offset where strict JSON already failed. */
  private readLine(notJson: number): void {
    const isNew = this.enterLine();
    const { line } = this;
    if (isNew && this.readUnwrapped(readRichRecord(this.passage, line.start) ?? readFoldedYaml(this.passage, this.at)))
      return;
    if (isNew && (this.readQuote() || this.readHttp() || this.readOmittedLines())) return;
    const column = this.at - line.start;
    const printed = isNew && readPrintedMessages(this.passage, this.at, line.text.slice(column));
    if (printed) return this.addDocument(this.at, printed);
    const opening = findOpening(line.text, column);
    const before = (opening?.index ?? line.text.length) - column;
    if (isNew && before > 0 && this.readPlainText(line.text.slice(column, column + MAX_PREFIX_LENGTH), before)) return;
    if (this.readOtherText(this.at + before)) return;
    if (opening) this.readOpening(opening, isNew, notJson);
    else this.at = line.end;
  }

  /** Lets the text reader take a part that starts no later than `limit`. */
  private readOtherText(limit: number): boolean {
    const { textReader } = this;
    if (!textReader) return false;
    for (let start = textReader.findStart(this.at); start <= limit; start = textReader.findStart(start + 1)) {
      const range = textReader.read(start);
      if (!range) continue;
      this.consume(range.start, range.end);
      return true;
    }
    return false;
  }

  private readOpening({ index, form }: Opening, isFirstInLine: boolean, notJson: number): void {
    const { passage, line } = this;
    const start = line.start + index;
    const encoded = readEncoded(passage, start);
    if (encoded) return this.readNested(start, encoded.end, encoded.body);
    const prefix = this.text.slice(Math.max(this.at, start - MAX_PREFIX_LENGTH), start);
    const candidate = { start, form, line, prefix, isFirstInLine, isNotJson: start === notJson };
    const [from, result] = readDocument(passage, candidate, this.lenientReader);
    if (result.node) this.addDocument(from, result, prefix);
    else this.at = result.end;
  }

  /** Reads a curl command, a client's log message or a provider's error that starts within `before` characters. */
  private readPlainText(lineText: string, before: number): boolean {
    const { passage, collector, at, errorPatterns } = this;
    const command = CURL.exec(lineText);
    if (command && command.index < before) {
      const { envelope, body, end, variables } = readCurl(passage, at + command.index + command[0].length);
      collector.expectBody(envelope, 'curl', variables);
      this.readNested(at + command.index, end, body);
      return true;
    }
    const issue = findLogIssue(lineText);
    if (issue && issue.index <= before) {
      collector.addLogIssue(issue.kind, issue.detail, passage.span(at + issue.index, this.line.end));
      this.at = this.line.end;
      return true;
    }
    const start = errorPatterns && errorStart(lineText, before, errorPatterns);
    if (!errorPatterns || start === undefined) return false;
    const error = readErrorText(passage, at + start, errorPatterns);
    this.consume(at + start, error.end);
    collector.addErrorText(error);
    return true;
  }

  private readOmittedLines(): boolean {
    const { at, line } = this;
    const dots = OMITTED_LINES.exec(this.text.slice(at, line.end))?.[0].trimEnd();
    if (!dots) return false;
    this.collector.issues.push({ kind: 'skip', detail: dots, span: this.passage.span(at, at + dots.length) });
    this.at = line.end;
    return true;
  }

  private readQuote(): boolean {
    const { text, line, at } = this;
    const margin = QUOTES[text.charAt(at)];
    const first = margin && matchAt(margin, text, at);
    if (!first || !matchAt(margin, text, line.end + 1)) return false;
    const { passage, end } = withoutMargin(this.passage, at + first[0].length, margin);
    // Skip a quote that cannot contain a document, such as npm's banner.
    if (/[{[(]|HTTP\/|rror/.test(passage.text)) this.readNested(at, end, passage);
    else this.at = end;
    return true;
  }

  private readHttp(): boolean {
    const head = /[DGHP]/.test(this.text.charAt(this.at)) && readHead(this.text, this.at, this.collector.lastUrl);
    if (!head) return false;
    this.collector.expectBody(head.envelope, 'HTTP');
    const chunked = readChunked(this.passage, head);
    this.readNested(this.at, chunked?.end ?? head.end, chunked?.body);
    return true;
  }

  private readUnwrapped(unwrapped: Unwrapped | undefined): boolean {
    if (unwrapped) this.readNested(this.at, unwrapped.end, unwrapped.body);
    return unwrapped !== undefined;
  }

  private readNested(start: number, end: number, inner: Passage | undefined): void {
    this.consume(start, end);
    if (!inner) return;
    if (this.depth < LIMITS.wrappers)
      return new Scanner(inner, this.collector, this.errorPatterns, this.depth + 1).run();
    const detail = `it is inside more than ${LIMITS.wrappers} levels of quoting or encoding`;
    this.collector.issues.push({ kind: 'broken', detail, span: this.passage.span(start, end) });
  }

  private addDocument(start: number, value: ParsedValue, prefix = ''): void {
    if (this.collector.add(value, prefix)) this.consume(start, value.end);
    this.at = prefix && matchAt(DESKTOP_TAIL, this.text, value.end) ? DESKTOP_TAIL.lastIndex : value.end;
  }

  /** Marks a range as read, and records any unread text before it as skipped. */
  private consume(start: number, end: number): void {
    const from = skipSpace(this.text, this.consumedUpTo);
    if (from < start) this.collector.skipped.push(this.passage.span(from, start));
    this.at = this.consumedUpTo = end;
  }
}
