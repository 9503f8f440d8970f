import type { JsonNode } from '../json/node';
import type { Envelope } from '../read/types';
import type { Emit, FormatId, WireEvent } from './events';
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
}

/** One wire format: how to read it, and what its API requires. */
export interface Format {
  /** `provider` reads the errors of all formats. */
  id: FormatId | 'provider';
  label: string;
  traits: FormatTraits;
  open(emit: Emit): FormatReader;
  /** Paths from a request's root to its credentials, with `/` between steps. A step of `*` is any key or index. */
  credentials?: readonly string[];
}
