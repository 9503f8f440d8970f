import { JsonNode } from '../json/node';
import type { Passage, Span } from '../json/passage';
import { mayContainDocument, scanText } from '../read';
import type { Envelope, ExtractedDocument, ReadIssue } from '../read/types';
import { readExportEntry, recordEnvelope, type ExportEntry } from '../read/records';
import type { Emit, WireEvent } from './events';
import { isGenAiEvent, joinSplitCall, markUnrecordedArguments, fixTailCalls } from './excerpts';
import { FORMATS } from './index';
import { markSkippedEvents } from './skipped-events';
import { containsRequest, isCallExcerpt, responsesIn, wrappedMembers } from './wrappers';

/** What one source was read as. */
export interface SourceContents {
  /** How often each thing was found, by names such as "MCP message". */
  readAs: Map<string, number>;
  syntaxes: Set<string>;
  /** The first of the documents that no format knows. */
  unknown: JsonNode[];
  unknownCount: number;
  /** Text and unknown documents, in order. */
  skipped: Span[];
  issues: ReadIssue[];
}

/** Strings within strings. */
const DEEPEST_TEXT = 4;
/** A log may hold millions of documents that are of no interest. */
const MAX_UNKNOWN_DOCUMENTS = 100;
const TRAFFIC_KEY = /"(?:tool\w{0,20}|function\w{0,20}|jsonrpc|messages|choices|candidates|contents?|output)" ?:/;

function hasCall(event: WireEvent): boolean {
  return event.type === 'invocation' || ('steps' in event && event.steps.some(({ type }) => type === 'call'));
}

function cutInEvent({ syntax, issues }: ExtractedDocument): ReadIssue | undefined {
  return syntax === 'SSE' ? issues?.find(({ kind }) => kind === 'cut') : undefined;
}

/** Hands one run's documents to the formats that know them, and looks inside those that none knows. */
export class Dispatcher {
  private readonly readers;
  private contents!: SourceContents;
  private textDepth = 0;

  /** Held until the source ends, since a stream's reply takes its place at once and is filled in later. */
  private readonly events: WireEvent[] = [];

  /** `onRead` is told of each node that a format knew, in the order of the text. */
  constructor(
    private readonly emit: Emit,
    private readonly onRead?: (node: JsonNode) => void,
  ) {
    const hold: Emit = (event) => this.events.push(event);
    this.readers = FORMATS.map((format) => ({ label: format.label, reader: format.open(hold) }));
  }

  /** `onFound` is told of each outermost document, whether or not a format knows it. */
  readSource(source: Passage, onDocument?: (node: JsonNode) => void): SourceContents {
    const contents: SourceContents = {
      readAs: new Map(),
      syntaxes: new Set(),
      unknown: [],
      unknownCount: 0,
      skipped: [],
      issues: [],
    };
    this.contents = contents;
    const otherDamage: ReadIssue[] = [];
    const quoted: ExtractedDocument[] = [];
    const cuts: ReadIssue[] = [];
    const { issues, skipped: passedOver } = scanText(source, (document) => {
      onDocument?.(document.node);
      if (document.isInProse && isCallExcerpt(document.node)) return quoted.push(document) > 0;
      const cut = cutInEvent(document);
      if (cut) cuts.push(cut);
      if (this.readDocument(document)) return true;
      const isKept = ++contents.unknownCount <= MAX_UNKNOWN_DOCUMENTS;
      if (isKept) contents.unknown.push(document.node);
      // Damage to some other value is of no interest, unless it may be why a message was missed.
      const damage = document.issues?.filter(({ kind }) => kind !== 'code') ?? [];
      if (damage.length > 0 && TRAFFIC_KEY.test(document.node.text)) contents.issues.push(...damage);
      else if (isKept) otherDamage.push(...damage);
      return false;
    });
    for (const { reader } of this.readers) reader.flush?.();
    if (quoted.length > 0 && !this.events.some(hasCall)) for (const document of quoted) this.readDocument(document);
    joinSplitCall(this.events);
    const skipped = markSkippedEvents(this.events, issues.filter(({ kind }) => kind === 'skip').concat(cuts));
    for (const event of this.events.splice(0)) this.emit(event);
    const all = issues.concat(contents.issues, skipped, contents.readAs.size === 0 ? otherDamage : []);
    return { ...contents, skipped: passedOver, issues: [...new Set(all)] };
  }

  private readDocument(document: ExtractedDocument): boolean {
    const { node, envelope, syntax, issues } = document;
    const known = this.events.length;
    // An event that lost its type to a cut is no wrapper: the call in it has yet to get its arguments.
    if (!(cutInEvent(document) ? this.dispatch(node, envelope, syntax) : this.readNode(node, envelope, syntax)))
      return false;
    if (document.isTail) fixTailCalls(this.events.slice(known));
    if (issues) this.contents.issues.push(...issues);
    return true;
  }

  private readNode(node: JsonNode, envelope: Envelope, syntax: string): boolean {
    const known = this.events.length;
    const isRead = this.readOrUnwrap(node, envelope, syntax);
    if (this.events.length > known && isGenAiEvent(node)) markUnrecordedArguments(this.events.slice(known));
    return isRead;
  }

  private readOrUnwrap(node: JsonNode, envelope: Envelope, syntax: string): boolean {
    const { value } = node;
    if (typeof value === 'string')
      return mayContainDocument(value) && this.readString(node.content()!, envelope, syntax);
    const entry = readExportEntry(node);
    if (entry) return this.readExport(entry);
    const readAll = (nodes: JsonNode[]): boolean =>
      nodes.length > 0 && this.readEach(nodes, recordEnvelope(node, envelope), syntax);
    if (containsRequest(node) && readAll(wrappedMembers(node))) {
      // With no answer among its members, the record itself may be the error that ended the request.
      const isAnswered = responsesIn(node).length > 0 || this.events.at(-1)?.type !== 'request';
      if (!isAnswered) this.dispatch(node, envelope, syntax);
      return true;
    }
    const kind = this.dispatch(node, envelope, syntax);
    if (kind === undefined) return !containsRequest(node) && readAll(wrappedMembers(node));
    if (kind === 'request') readAll(responsesIn(node));
    return true;
  }

  private readEach(nodes: JsonNode[], envelope: Envelope, syntax: string): boolean {
    return nodes.filter((node) => this.readNode(node, envelope, syntax)).length > 0;
  }

  private readExport({ bodies, syntax }: ExportEntry): boolean {
    const read = bodies.filter(({ content, envelope }) =>
      content instanceof JsonNode
        ? this.readNode(content, envelope, syntax)
        : content && this.readString(content, envelope, syntax),
    );
    return read.length > 0;
  }

  private readString(text: Passage, envelope: Envelope, outer: string): boolean {
    if (this.textDepth >= DEEPEST_TEXT) return false;
    const syntax = /HAR|export|string/.test(outer) ? outer : `a string in ${outer}`;
    let isRead = false;
    this.textDepth++;
    scanText(text, (document) => this.readDocument({ ...document, syntax }) && (isRead = true), envelope);
    this.textDepth--;
    return isRead;
  }

  /** Gives the node to the first format that knows it, and says what it was. */
  private dispatch(node: JsonNode, envelope: Envelope, syntax: string): string | undefined {
    for (const { label, reader } of this.readers) {
      const kind = reader.read(node, envelope);
      if (kind === undefined) continue;
      const { readAs, syntaxes } = this.contents;
      const name = `${label} ${kind}`;
      readAs.set(name, (readAs.get(name) ?? 0) + 1);
      syntaxes.add(syntax);
      const last = this.events.at(-1);
      if (last?.type === 'reply' && node.hasGap()) last.hasGap = true;
      this.onRead?.(node);
      return kind;
    }
    return undefined;
  }
}
