import type { Value } from './attempt';
import { assignSenders, directionOf, envelopeOf, type Direction } from './log-line';
import type { Envelope, Found, Reading, Remark } from './reading';

const DUMP: Envelope = { isDump: true };

/** Collects the documents of one text, and gives each the envelope that the text before it implies. */
export class Harvest {
  readonly reading: Reading = { found: [], remarks: [], passedOver: [] };
  /** The name of the server-sent event whose data comes next. */
  event: string | undefined;
  lastUrl: string | undefined;
  private expected: { envelope: Envelope; syntax: string } | undefined;
  private isInStream = false;
  private errorText: Found | undefined;
  private readonly directed: [Found, Direction][] = [];
  private readonly noticed = new Set<string>();

  constructor(private readonly outer: Envelope) {}

  /** The next document, or the next stream, is the body of this message. */
  expect(envelope: Envelope, syntax: string): void {
    this.expected = { envelope: { ...this.outer, ...envelope }, syntax };
    this.lastUrl = envelope.url;
    this.isInStream = false;
  }

  /** `lead` is the text before the document on its line. */
  add({ node, syntax, isDump, damage }: Value, lead: string): void {
    const body = this.isInStream || /\w/.test(lead) ? undefined : this.expected;
    const found: Found = { node, syntax: body?.syntax ?? syntax, envelope: body?.envelope ?? this.outer, damage };
    this.expected = this.event = undefined;
    const said = lead ? envelopeOf(lead) : undefined;
    if (said || isDump) found.envelope = { ...found.envelope, ...said, ...(isDump && DUMP) };
    const direction = lead && !said ? directionOf(lead) : undefined;
    if (direction && node.has('jsonrpc')) this.directed.push([found, direction]);
    if (this.errorText) this.dropRepeatedError(found);
    this.reading.found.push(found);
  }

  addEvent({ node, damage }: Value): void {
    const { event } = this;
    // Only a response streams, so the envelope of a command that went before does not apply.
    const envelope = this.expected?.envelope.sender === 'server' ? this.expected.envelope : this.outer;
    this.reading.found.push({ node, syntax: 'SSE', envelope: event ? { ...envelope, event } : envelope, damage });
    this.event = undefined;
    this.isInStream = true;
  }

  addErrorText(error: Value): void {
    this.add(error, '');
    this.errorText = this.reading.found.at(-1);
  }

  /** A log says the same on many lines, and once is enough. */
  notice(remark: Remark): void {
    if (!this.noticed.has(remark.detail)) this.reading.remarks.push(remark);
    this.noticed.add(remark.detail);
  }

  finish(): Reading {
    assignSenders(this.directed);
    return this.reading;
  }

  /** Node prints an error's message and then its fields, and Python prints it again for each exception in a chain. */
  private dropRepeatedError({ node }: Found): void {
    const message = this.errorText!.node.get('error')!.string('message');
    const { found } = this.reading;
    if (found.at(-1) === this.errorText && node.get('error')?.string('message') === message) found.pop();
    this.errorText = undefined;
  }
}
