import type { JsonNode } from '../json/node';
import type { JsonObject } from '../json/value';
import type { Envelope } from '../read/types';
import type { RequestRule } from './common/request-rule';
import type { FormatId } from './events';
import type { Emit, WireEvent } from './wire-event';
import type { RecordLocation, SavedConversation } from './origin';
import type { FormatTraits } from './traits';

/** Reads one run's documents in order. It may keep state between them, as streams and JSON-RPC ids need. */
export interface FormatReader {
  /**
   * Emits the node's events and returns its kind, such as "request". Returns undefined for another format's node.
   * `previous` is the last event of the same source.
   */
  read(node: JsonNode, envelope: Envelope, previous?: WireEvent): string | undefined;
  /** Called when a source ends, to complete the streamed replies that were emitted at their first event. */
  flush?(): void;
  /** Called after the whole body of an HTTP response, so that the next one does not continue its stream. */
  endResponse?(): void;
}

/** What the dispatcher does for a reader that emits events later, or finds messages of other formats. */
export interface ReaderHost {
  /** The location of the node that is being read, or of a node inside it. */
  locate(node: JsonNode): RecordLocation;
  emitAt(event: WireEvent, location: RecordLocation, transcript?: SavedConversation): void;
  /** The events in a value of any format. They are not emitted. */
  eventsIn(node: JsonNode | undefined): WireEvent[];
}

/**
 * Reads the records that a framework or an agent saves. They contain copies of messages that other formats would read
 * again, so a record reader gets each node first. Its shape test must be very cheap.
 */
export interface RecordReader {
  /** Returns the kind of record, or undefined for any other object. */
  read(node: JsonNode, value: JsonObject): string | undefined;
  readList?(node: JsonNode): string | undefined;
  flush?(): void;
}

/** One wire format: how to read it, and what its API requires. */
export interface Format {
  /** `provider` reads the errors of all formats. */
  id: FormatId | 'provider';
  label: string;
  traits: FormatTraits;
  /** What its API requires of the calls, results and tool choice in a request. */
  requestRules?: readonly RequestRule[];
  open?(emit: Emit, host: ReaderHost): FormatReader;
  openRecords?(host: ReaderHost): RecordReader;
  /** Paths from a request's root to its credentials, with `/` between steps. A step of `*` is any key or index. */
  credentials?: readonly string[];
}

export function recordFormat(id: FormatId, label: string, openRecords: (host: ReaderHost) => RecordReader): Format {
  return { id, label, traits: {}, openRecords };
}

/** The kind of document that a reader returns for one event of a stream. */
export const STREAM_EVENT = 'stream event';
export const TRANSCRIPT_LINE = 'transcript line';
