import type { JsonNode } from '../json/node';
import type { Passage, Range, Span } from '../json/passage';

/** One pasted text. */
export interface Source {
  name: string;
  text: string;
  /** If the text is only some lines of a file: the number in the file of each of its lines. */
  fileLine?: (line: number) => number;
}

/** The total number of characters. */
export function sizeOf(sources: readonly { text: string }[]): number {
  return sources.reduce((sum, { text }) => sum + text.length, 0);
}

/** Metadata about a document, taken from the text around it. */
export interface Envelope {
  /** The sender, if a log or an HTTP message shows it. */
  sender?: 'client' | 'server';
  /** The MCP server's name in a log that several servers share, such as `mcp.log`. */
  channel?: string;
  /** The session and the request that a log line or record belongs to. */
  sessionId?: string;
  requestId?: string;
  /** It follows other text on its line, as in a log. */
  isInLog?: boolean;
  url?: string;
  status?: number;
  /** By lower-case name. */
  headers?: ReadonlyMap<string, string>;
  /** A printed SDK object, not the JSON that was sent: unset fields are null, and names may be snake_case. */
  isDump?: boolean;
}

/** One JSON value found in a source. */
export interface ExtractedDocument {
  node: JsonNode;
  /** The syntax, for display: "JSON", "SSE", "Python". */
  syntax: string;
  envelope: Envelope;
  /** It is inside a sentence, so it may be a quotation or an expected value and not real traffic. */
  isInProse?: boolean;
  /** It is only the last members of an object whose start is not in the paste. */
  isTail?: boolean;
  /** Problems in its text. They are reported only if the document is recognised as traffic. */
  issues?: ReadIssue[];
}

/** A problem with the pasted text itself. Rules turn these into findings. */
export interface ReadIssue {
  /**
   * `skip`: a line of dots between documents. `stray`: a client logged that its server wrote non-JSON to stdout.
   * `no-payload`: a log mentions messages but omits their content. `too-deep`: JSON inside more levels of strings than
   * are read. For the other kinds, see `GapKind`.
   */
  kind: 'broken' | 'elided' | 'cut' | 'code' | 'skip' | 'stray' | 'no-payload' | 'too-deep';
  /** For `broken`, a clause that describes the error. For `no-payload`, the client's name. Otherwise the text. */
  detail: string;
  /** The syntax of the affected document. */
  syntax?: string;
  span: Span;
}

/** Reads the parts of one text that are not documents, although they may contain JSON. */
export interface TextReader {
  /** The offset at or after `from` where such a part may start, or `Infinity`. */
  findStart(from: number): number;
  /** Returns the range that it read, or undefined if there is no such part at `start`. */
  read(start: number): Range | undefined;
}

export type OpenTextReader = (passage: Passage) => TextReader;

export interface ReadResult {
  documents: ExtractedDocument[];
  issues: ReadIssue[];
  /** Ranges of the text that contain no document. */
  skipped: Span[];
}
