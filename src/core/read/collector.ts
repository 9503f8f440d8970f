import type { Span } from '../json/passage';
import { markGaps, type ParsedValue } from './attempt';
import { requestIdIn, SenderDetector } from './log-line';
import type { Envelope, ExtractedDocument, OpenTextReader, ReadIssue } from './types';

/** Receives a document and returns whether it was used. The text of an unused document counts as skipped. */
export type OnDocument = (document: ExtractedDocument) => boolean;

const PROSE = /`$|\b(?:is|was|be|with|has|see|says|shows|like|of|as|the|got|expected) $/;

/** Whether a document contains the message of a plain-text error. Only the part before any escape is compared. */
function repeats(document: ExtractedDocument, error: ExtractedDocument): boolean {
  const message = error.node.get('error')?.string('message');
  const start = message && /^[^"\\\n]{20,60}/.exec(message)?.[0];
  return start ? document.node.text.includes(start) : document.node.get('error')?.string('message') === message;
}

/** Emits the documents of one text, each with the envelope taken from the text before it. */
export class DocumentCollector {
  readonly issues: ReadIssue[] = [];
  readonly skipped: Span[] = [];
  lastUrl: string | undefined;
  private expected: { envelope: Envelope; syntax: string; variables?: RegExp } | undefined;
  private isInStream = false;
  /** Delayed to avoid duplicates: Node repeats the message in the error's fields, and Python in chained exceptions. */
  private pendingError: ExtractedDocument | undefined;
  private readonly senderDetector = new SenderDetector();
  private readonly seenDetails = new Set<string>();

  constructor(
    private readonly onDocument: OnDocument,
    private readonly outer: Envelope,
    readonly openTextReader?: OpenTextReader,
  ) {}

  /** Applies an HTTP message's envelope to the next document or stream, which is its body. */
  expectBody(envelope: Envelope, syntax: string, variables?: RegExp): void {
    this.expected = { envelope: { ...this.outer, ...envelope }, syntax, variables };
    this.lastUrl = envelope.url;
    this.isInStream = false;
  }

  /** `prefix` is the text before the document on its line. Returns whether the document was used. */
  add(value: ParsedValue, prefix: string): boolean {
    if (this.senderDetector.isEcho(prefix)) return false;
    const body = this.expected && !this.isInStream && !/\w/.test(prefix) ? this.expected : undefined;
    if (body?.variables) markGaps(value, body.variables, 'code');
    const { node, syntax, isDump, isTail, issues } = value;
    let envelope = body?.envelope ?? this.outer;
    this.expected = undefined;
    const logged = prefix && this.senderDetector.envelopeOf(prefix, node);
    if (logged) envelope = { ...envelope, ...logged };
    if (/\w/.test(prefix))
      envelope = { ...envelope, isInLog: true, requestId: requestIdIn(prefix) ?? envelope.requestId };
    if (isDump) envelope = { ...envelope, isDump };
    return this.emit({ node, syntax: body?.syntax ?? syntax, envelope, issues, isTail, isInProse: PROSE.test(prefix) });
  }

  addEvent({ node, issues }: ParsedValue): boolean {
    // Only a response can be a stream, so the envelope of a preceding request does not apply.
    const envelope = this.expected?.envelope.sender === 'server' ? this.expected.envelope : this.outer;
    this.isInStream = true;
    return this.emit({ node, syntax: 'SSE', envelope, issues });
  }

  addErrorText({ node, syntax }: ParsedValue): void {
    if (this.pendingError?.node.text !== node.text) this.flushError();
    this.pendingError = { node, syntax, envelope: this.outer };
  }

  /** A log repeats the same problem on many lines, so each is recorded once. */
  addLogIssue(kind: ReadIssue['kind'], detail: string, span: Span): void {
    if (!this.seenDetails.has(detail)) this.issues.push({ kind, detail, span });
    this.seenDetails.add(detail);
  }

  flushError(): void {
    if (this.pendingError) this.onDocument(this.pendingError);
    this.pendingError = undefined;
  }

  private emit(document: ExtractedDocument): boolean {
    if (this.pendingError && !repeats(document, this.pendingError)) this.flushError();
    const isUsed = this.onDocument(document);
    if (isUsed) this.pendingError = undefined;
    return isUsed;
  }
}
