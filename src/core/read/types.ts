import type { JsonNode } from '../json/node';
import type { Span } from '../json/passage';

/** One pasted text. */
export interface Source {
  name: string;
  text: string;
}

/** Characters in all. */
export function sizeOf(sources: readonly { text: string }[]): number {
  return sources.reduce((sum, { text }) => sum + text.length, 0);
}

/** What the text around a document says about it. */
export interface Envelope {
  /** Who sent it, where a log or an HTTP exchange says so. */
  sender?: 'client' | 'server';
  /** Tells apart conversations that one log mixes, such as the servers in `mcp.log`. */
  channel?: string;
  url?: string;
  status?: number;
  /** By lower-case name. */
  headers?: ReadonlyMap<string, string>;
  /** An SDK's print of its objects, not the wire: unset fields show as null, and names may be snake_case. */
  isDump?: boolean;
}

/** One JSON value found in a source. */
export interface ExtractedDocument {
  node: JsonNode;
  /** How it was written, for people: "JSON", "SSE", "Python". */
  syntax: string;
  envelope: Envelope;
  /** It stands in a sentence, so it may only be quoted from another document, or be what the writer expected. */
  isInProse?: boolean;
  /** The last members of an object whose start is not in the paste. */
  isTail?: boolean;
  /** What the paste did to it. Worth telling only if the document turns out to matter. */
  issues?: ReadIssue[];
}

/** Something about the text itself that the user should know. Rules turn these into findings. */
export interface ReadIssue {
  /**
   * `skip`: a line of dots between documents. `stray`: a client's log complains of its server's output.
   * `no-payload`: a log tells of messages but omits them.
   */
  kind: 'broken' | 'elided' | 'cut' | 'code' | 'skip' | 'stray' | 'no-payload';
  /** For `broken`, a clause that says what is wrong. For `no-payload`, whose log it is. Else the text in question. */
  detail: string;
  /** How the document in question was written. */
  syntax?: string;
  span: Span;
}

export interface ReadResult {
  documents: ExtractedDocument[];
  issues: ReadIssue[];
  /** Stretches of text that hold no document. */
  skipped: Span[];
}
