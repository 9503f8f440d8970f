import type { Span } from '../json/passage';
import { markGaps, type Value } from './attempt';
import { Senders } from './log-line';
import type { Envelope, ExtractedDocument, ReadIssue } from './types';

/** Takes a document, and says whether it was of any use. If not, its text counts as passed over. */
export type OnFound = (found: ExtractedDocument) => boolean;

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
  readonly remarks: ReadIssue[] = [];
  readonly passedOver: Span[] = [];
  lastUrl: string | undefined;
  private expected: { envelope: Envelope; syntax: string; variables?: RegExp } | undefined;
  private isInStream = false;
  /** Held back, since Node prints an error's message and then its fields, and Python each exception of a chain. */
  private errorText: ExtractedDocument | undefined;
  private readonly senders = new Senders();
  private readonly noticed = new Set<string>();

  constructor(
    private readonly onFound: OnFound,
    private readonly outer: Envelope,
  ) {}

  /** The next document, or the next stream, is the body of this message. */
  expect(envelope: Envelope, syntax: string, variables?: RegExp): void {
    this.expected = { envelope: { ...this.outer, ...envelope }, syntax, variables };
    this.lastUrl = envelope.url;
    this.isInStream = false;
  }

  /** `lead` is the text before the document on its line. */
  add(value: Value, lead: string): boolean {
    if (this.senders.isEcho(lead)) return false;
    const body = this.expected && !this.isInStream && !/\w/.test(lead) ? this.expected : undefined;
    if (body?.variables) markGaps(value, body.variables, 'code');
    const { node, syntax, isDump, isTail, damage } = value;
    let envelope = body?.envelope ?? this.outer;
    this.expected = undefined;
    const said = lead && this.senders.envelopeOf(lead, node);
    if (said) envelope = { ...envelope, ...said };
    if (isDump) envelope = { ...envelope, isDump };
    return this.handOn({
      node,
      syntax: body?.syntax ?? syntax,
      envelope,
      issues: damage,
      isTail,
      isInProse: PROSE.test(lead),
    });
  }

  addEvent({ node, damage }: Value): boolean {
    // Only a response streams, so the envelope of a command that went before does not apply.
    const envelope = this.expected?.envelope.sender === 'server' ? this.expected.envelope : this.outer;
    this.isInStream = true;
    return this.handOn({ node, syntax: 'SSE', envelope, issues: damage });
  }

  addErrorText({ node, syntax }: Value): void {
    const error = { node, syntax, envelope: this.outer };
    if (this.errorText?.node.text !== node.text) this.releaseError();
    this.errorText = error;
  }

  /** A log says the same on many lines, and once is enough. */
  notice(remark: ReadIssue): void {
    if (this.noticed.has(remark.detail) || this.noticed.size >= MOST_NOTICES) return;
    this.remarks.push(remark);
    this.noticed.add(remark.detail);
  }

  releaseError(): void {
    if (this.errorText) this.onFound(this.errorText);
    this.errorText = undefined;
  }

  private handOn(found: ExtractedDocument): boolean {
    if (this.errorText && !repeats(found, this.errorText)) this.releaseError();
    const isUsed = this.onFound(found);
    if (isUsed) this.errorText = undefined;
    return isUsed;
  }
}
