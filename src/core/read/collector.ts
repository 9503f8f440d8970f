import type { Span } from '../json/passage';
import { markGaps, type ParsedValue } from './attempt';
import { SenderDetector } from './log-line';
import type { Envelope, ExtractedDocument, ReadIssue } from './types';

/** Takes a document, and says whether it was of any use. If not, its text counts as passed over. */
export type OnDocument = (document: ExtractedDocument) => boolean;

const MOST_NOTICES = 1000;
const PROSE = /`$|\b(?:is|was|be|with|has|see|says|shows|like|of|as|the|got|expected) $/;

/** Whether a document holds the same message as an error in words, however it escapes it. */
function repeats(document: ExtractedDocument, error: ExtractedDocument): boolean {
  const message = error.node.get('error')!.string('message')!;
  const start = /^[^"\\\n]{20,60}/.exec(message)?.[0];
  return start ? document.node.text.includes(start) : document.node.get('error')?.string('message') === message;
}

/** Hands on the documents of one text, each with the envelope that the text before it implies. */
export class DocumentCollector {
  readonly issues: ReadIssue[] = [];
  readonly skipped: Span[] = [];
  lastUrl: string | undefined;
  private expected: { envelope: Envelope; syntax: string; variables?: RegExp } | undefined;
  private isInStream = false;
  /** Held back, since Node prints an error's message and then its fields, and Python each exception of a chain. */
  private pendingError: ExtractedDocument | undefined;
  private readonly senderDetector = new SenderDetector();
  private readonly seenDetails = new Set<string>();

  constructor(
    private readonly onDocument: OnDocument,
    private readonly outer: Envelope,
  ) {}

  /** The next document, or the next stream, is the body of this message. */
  expectBody(envelope: Envelope, syntax: string, variables?: RegExp): void {
    this.expected = { envelope: { ...this.outer, ...envelope }, syntax, variables };
    this.lastUrl = envelope.url;
    this.isInStream = false;
  }

  /** `lead` is the text before the document on its line. */
  add(value: ParsedValue, prefix: string): boolean {
    if (this.senderDetector.isEcho(prefix)) return false;
    const body = this.expected && !this.isInStream && !/\w/.test(prefix) ? this.expected : undefined;
    if (body?.variables) markGaps(value, body.variables, 'code');
    const { node, syntax, isDump, isTail, issues } = value;
    let envelope = body?.envelope ?? this.outer;
    this.expected = undefined;
    const logged = prefix && this.senderDetector.envelopeOf(prefix, node);
    if (logged) envelope = { ...envelope, ...logged };
    if (isDump) envelope = { ...envelope, isDump };
    return this.emit({
      node,
      syntax: body?.syntax ?? syntax,
      envelope,
      issues,
      isTail,
      isInProse: PROSE.test(prefix),
    });
  }

  addEvent({ node, issues }: ParsedValue): boolean {
    // Only a response streams, so the envelope of a command that went before does not apply.
    const envelope = this.expected?.envelope.sender === 'server' ? this.expected.envelope : this.outer;
    this.isInStream = true;
    return this.emit({ node, syntax: 'SSE', envelope, issues });
  }

  addErrorText({ node, syntax }: ParsedValue): void {
    const error = { node, syntax, envelope: this.outer };
    if (this.pendingError?.node.text !== node.text) this.flushError();
    this.pendingError = error;
  }

  /** A log says the same on many lines, and once is enough. */
  addLogIssue(issue: ReadIssue): void {
    if (this.seenDetails.has(issue.detail) || this.seenDetails.size >= MOST_NOTICES) return;
    this.issues.push(issue);
    this.seenDetails.add(issue.detail);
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
