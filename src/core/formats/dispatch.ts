import { JsonNode } from '../json/node';
import { fullSpan, type Passage } from '../json/passage';
import { isObject } from '../json/value';
import { LIMITS } from '../limits';
import { mayContainDocument, scanText } from '../read';
import type { Envelope, ExtractedDocument, OpenTextReader, ReadIssue } from '../read/types';
import { readPrintedCalls } from '../read/printed-calls';
import { readRecording } from '../read/recording';
import { readExportEntry, recordEnvelope, type ExportEntry } from '../read/records';
import { ERROR_PATTERNS } from './errors/text-patterns';
import type { Draft } from './events';
import type { WireEvent } from './wire-event';
import { isGenAiEvent, joinSplitCall, markUnrecordedArguments, fixTailCalls } from './excerpts';
import { STREAM_EVENT, type FormatReader, type ReaderHost } from './format';
import { FORMATS } from './index';
import { isRawCopy, mayContainModelText, RawTextReader } from './model-text/raw-text';
import type { RecordLocation, NodePath, Origin } from './origin';
import { markSkippedEvents } from './skipped-events';
import { addUnknown, emptyContents, type SourceContents } from './source-contents';
import { containsRequest, isCallExcerpt, responsesIn, wrappedMembers } from './wrappers';

/** How a node was written, and what the text around it says. */
interface Context extends Pick<ExtractedDocument, 'envelope' | 'syntax'> {
  /** The node is inside a string or an export entry, and `syntax` already shows that. */
  isEmbedded?: boolean;
}

interface OpenFormat {
  label: string;
  reader: FormatReader;
}

/** More than a source can hold, so that the indexes of its events do not depend on the other sources. */
const EVENTS_PER_SOURCE = 2 ** 24;

const keysOf = ({ value }: JsonNode): string => Object.keys(value ?? {}).join();

function hasCall(event: WireEvent): boolean {
  return event.type === 'invocation' || ('steps' in event && event.steps.some(({ type }) => type === 'call'));
}

function truncationOfEvent({ syntax, issues }: ExtractedDocument): ReadIssue | undefined {
  return syntax === 'SSE' ? issues?.find(({ kind }) => kind === 'cut') : undefined;
}

/** Passes each document of a run to the format that recognises it, and searches inside the other documents. */
export class Dispatcher {
  /** Events wait here until the source ends, because a streamed reply is completed after it is added. */
  private readonly events: Draft<WireEvent>[] = [];
  /** Where each of `events` was read. */
  private readonly places: RecordLocation[] = [];
  private readonly host: ReaderHost = {
    locate: (node) => ({ path: this.pathTo(node), envelope: this.envelope }),
    emitAt: (event, location, transcript) => {
      this.events.push(event);
      this.places.push({ ...location, transcript });
    },
    eventsIn: (node) =>
      node ? (this.inner ??= new Dispatcher(() => {}).withoutRecords()).eventsIn(node, this.contents.issues) : [],
  };
  private readonly readers: OpenFormat[] = FORMATS.flatMap((format) =>
    format.open ? { label: format.label, reader: format.open((event) => this.events.push(event), this.host) } : [],
  );
  private recordReaders = FORMATS.flatMap((format) =>
    format.openRecords ? { label: format.label, reader: format.openRecords(this.host) } : [],
  );
  /** Reads the messages inside records, so that their streams and events stay separate from this one's. */
  private inner: Dispatcher | undefined;
  private envelope: Envelope = {};
  private contents = emptyContents();
  private stringDepth = 0;
  /** The format that read the last document, if that was a stream event, and the document's keys. */
  private lastStream: { format: OpenFormat; keys: string } | undefined;
  /** The node that is being searched, and those around it. */
  private path: NodePath | undefined;

  /** `onRead` is called with each node that a format recognised, in text order. */
  constructor(
    private readonly emit: (event: WireEvent, origin: Origin) => void,
    private readonly onRead?: (node: JsonNode) => void,
  ) {}

  /** Makes it search records like any other object, so that it finds every copy of a message. */
  withoutRecords(): this {
    this.recordReaders = [];
    return this;
  }

  /** `onDocument` is called with each top-level document, recognised or not. `eventCount` is for the rest of a source. */
  readSource(source: Passage, onDocument?: (node: JsonNode) => void, eventCount = 0): SourceContents {
    const contents = (this.contents = emptyContents());
    const unrelatedIssues: ReadIssue[] = [];
    const quoted: ExtractedDocument[] = [];
    const truncations: ReadIssue[] = [];
    const read = (document: ExtractedDocument): boolean => {
      onDocument?.(document.node);
      if (document.isInProse && isCallExcerpt(document.node)) {
        quoted.push(document);
        return true;
      }
      const truncation = truncationOfEvent(document);
      if (truncation) truncations.push(truncation);
      if (this.readDocument(document)) return true;
      unrelatedIssues.push(...addUnknown(contents, document));
      return false;
    };
    const { issues, skipped } = scanText(source, read, {}, ERROR_PATTERNS, this.openRawText({}, 'text'));
    this.flush();
    // A call in a sentence usually quotes another call, so it is read only if the source has no other.
    if (quoted.length > 0 && !this.events.some(hasCall)) for (const document of quoted) this.readDocument(document);
    if (!this.events.some(hasCall)) for (const document of readPrintedCalls(source)) this.readDocument(document);
    joinSplitCall(this.events);
    const gaps = markSkippedEvents(this.events, issues.filter(({ kind }) => kind === 'skip').concat(truncations));
    this.emitAll(fullSpan(source).source, eventCount);
    const allIssues = issues.concat(contents.issues, gaps, contents.readAs.size === 0 ? unrelatedIssues : []);
    return { ...contents, skipped, issues: [...new Set(allIssues)] };
  }

  private flush(): void {
    for (const { reader } of this.recordReaders) reader.flush?.();
    for (const { reader } of this.readers) reader.flush?.();
  }

  /** The events in one value. Problems in its text are added to `issues`. */
  eventsIn(node: JsonNode, issues: ReadIssue[]): WireEvent[] {
    this.contents = { ...emptyContents(), issues };
    this.readNode(node, { envelope: {}, syntax: 'JSON' });
    this.flush();
    this.places.length = 0;
    return this.events.splice(0);
  }

  private emitAll(source: number, eventCount: number): void {
    let index = source * EVENTS_PER_SOURCE + eventCount;
    const events = this.events.splice(0);
    this.places.splice(0).forEach(({ path, envelope, transcript }, i) => {
      const event = events[i];
      if (event && !isRawCopy(event, events[i - 1], events[i + 1]))
        this.emit(event, { source, index: index++, path, envelope, transcript });
    });
  }

  private readDocument(document: ExtractedDocument & Context): boolean {
    const { node, issues } = document;
    const firstNew = this.events.length;
    // Do not search inside a truncated stream event: the call in it does not have its arguments yet.
    const isRead = truncationOfEvent(document) ? this.dispatch(node, document) : this.readNode(node, document);
    if (!isRead) return false;
    if (document.isTail) fixTailCalls(this.events.slice(firstNew));
    if (issues) this.contents.issues.push(...issues);
    return true;
  }

  private readNode(node: JsonNode, context: Context): boolean {
    const firstNew = this.events.length;
    const outer = this.path;
    this.path = { node, outer };
    const isRead = this.readOrUnwrap(node, context);
    this.path = outer;
    if (this.events.length > firstNew && isGenAiEvent(node)) markUnrecordedArguments(this.events.slice(firstNew));
    return isRead;
  }

  private readOrUnwrap(node: JsonNode, context: Context): boolean {
    if (typeof node.value === 'string') {
      const text =
        (mayContainDocument(node.value, ERROR_PATTERNS) || mayContainModelText(node.value)) && node.content();
      return text ? this.readString(text, context) : false;
    }
    if (this.readRecord(node, context)) return true;
    const entry = readRecording(node) ?? readExportEntry(node);
    if (entry) return this.readExport(entry);
    if (containsRequest(node) && this.readMembers(node, wrappedMembers(node), context)) {
      // If no member is a response, the record itself may be the error that ended the request.
      const isAnswered = responsesIn(node).length > 0 || this.events.at(-1)?.type !== 'request';
      if (!isAnswered) this.dispatch(node, context);
      return true;
    }
    const kind = this.dispatch(node, context);
    if (kind === undefined) return !containsRequest(node) && this.readMembers(node, wrappedMembers(node), context);
    if (kind === 'request') this.readMembers(node, responsesIn(node), context);
    return true;
  }

  private readRecord(node: JsonNode, { envelope, syntax }: Context): boolean {
    const { value } = node;
    this.envelope = envelope;
    for (const { label, reader } of this.recordReaders) {
      const kind = isObject(value) ? reader.read(node, value) : reader.readList?.(node);
      if (kind === undefined) continue;
      this.countAsRead(node, `${label} ${kind}`, syntax);
      return true;
    }
    return false;
  }

  private readMembers(record: JsonNode, members: JsonNode[], { envelope, syntax, isEmbedded }: Context): boolean {
    if (members.length === 0) return false;
    const context = { envelope: recordEnvelope(record, envelope), syntax, isEmbedded };
    return members.filter((member) => this.readNode(member, context)).length > 0;
  }

  private readExport({ bodies, syntax, issues = [] }: ExportEntry): boolean {
    this.contents.issues.push(...issues);
    const read = bodies.filter(({ content, envelope }) => {
      const context = { envelope, syntax, isEmbedded: true };
      return content instanceof JsonNode
        ? this.readNode(content, context)
        : content && this.readString(content, context);
    });
    if (bodies.some(({ envelope }) => envelope.status)) for (const { reader } of this.readers) reader.endResponse?.();
    return read.length > 0 || bodies.length === 0;
  }

  private readString(text: Passage, outer: Context): boolean {
    if (this.stringDepth >= LIMITS.stringNesting) {
      this.contents.issues.push({ kind: 'too-deep', detail: '', span: fullSpan(text) });
      return false;
    }
    const syntax = outer.isEmbedded ? outer.syntax : `a string in ${outer.syntax}`;
    let isAnyRead = false;
    const read = (document: ExtractedDocument): boolean => {
      const isRead = this.readDocument({ ...document, syntax, isEmbedded: true });
      isAnyRead ||= isRead;
      return isRead;
    };
    this.stringDepth++;
    const eventCount = this.events.length;
    scanText(text, read, outer.envelope, ERROR_PATTERNS, this.openRawText(outer.envelope, syntax));
    this.stringDepth--;
    return isAnyRead || this.events.length > eventCount;
  }

  private openRawText(envelope: Envelope, syntax: string): OpenTextReader {
    return (passage) =>
      new RawTextReader(passage, (event) => {
        this.events.push(event);
        this.places.push({ path: this.pathTo(event.node), envelope });
        this.countAsRead(event.node, event.type === 'reply' ? 'Model output' : 'Rendered prompt', syntax);
      });
  }

  /** Passes the node to the first format that recognises it, and returns the kind of document. */
  private dispatch(node: JsonNode, context: Context): string | undefined {
    // A stream has many events of one shape, so they are not offered to every format again.
    const { lastStream } = this;
    const streamed = lastStream && lastStream.keys === keysOf(node) && this.readAs(lastStream.format, node, context);
    if (streamed) return streamed;
    for (const format of this.readers) {
      const kind = this.readAs(format, node, context);
      if (kind === undefined) continue;
      this.lastStream = kind === STREAM_EVENT ? { format, keys: keysOf(node) } : undefined;
      return kind;
    }
    return undefined;
  }

  private readAs({ label, reader }: OpenFormat, node: JsonNode, { envelope, syntax }: Context): string | undefined {
    const kind = reader.read(node, envelope, this.events.at(-1));
    if (kind === undefined) return undefined;
    const path = this.pathTo(node);
    while (this.places.length < this.events.length) this.places.push({ path, envelope });
    const last = this.events.at(-1);
    if (last?.type === 'reply' && node.hasGap()) last.hasGap = true;
    this.countAsRead(node, `${label} ${kind}`, syntax);
    return kind;
  }

  private pathTo(node: JsonNode): NodePath {
    return this.path?.node === node ? this.path : { node, outer: this.path };
  }

  private countAsRead(node: JsonNode, name: string, syntax: string): void {
    const { readAs, syntaxes } = this.contents;
    readAs.set(name, (readAs.get(name) ?? 0) + 1);
    syntaxes.add(syntax);
    this.onRead?.(node);
  }
}
