import type { JsonNode } from '../json/node';
import type { Envelope } from '../read/types';
import type { Emit, FormatId } from './events';
import type { FormatTraits } from './traits';

/** Reads one run's documents in order. It may keep state between them, as streams and JSON-RPC ids need. */
export interface FormatReader {
  /** Emits the node's events and says what it was, such as "request". Undefined if it is not of this format. */
  read(node: JsonNode, envelope: Envelope): string | undefined;
  /** Fills in the replies of streams, which are emitted at their first event. Called when a source ends. */
  flush?(): void;
}

/** One wire format. Its module alone knows the wire's names. */
export interface Format {
  /** `provider` reads the errors of them all. */
  id: FormatId | 'provider';
  label: string;
  traits: FormatTraits;
  open(emit: Emit): FormatReader;
  /** Paths from a request's root to its credentials, with `/` between steps. A step of `*` is any key or index. */
  credentials?: readonly string[];
}
