import type { JsonNode } from '../json/node';
import type { Span } from '../json/passage';
import type { ExtractedDocument, ReadIssue } from '../read/types';

/** What was recognised in one source. */
export interface SourceContents {
  /** The number of documents of each kind, by labels such as "MCP message". */
  readAs: Map<string, number>;
  syntaxes: Set<string>;
  /** The first few documents that no format recognised. */
  unknown: JsonNode[];
  unknownCount: number;
  /** The spans of plain text and of unknown documents, in order. */
  skipped: Span[];
  issues: ReadIssue[];
}

/** A log can have millions of unrelated documents. All are counted, but only this many are kept. */
const MAX_UNKNOWN_DOCUMENTS = 100;
const TRAFFIC_KEY = /"(?:tool\w{0,20}|function\w{0,20}|jsonrpc|messages|choices|candidates|contents?|output)" ?:/;

export function emptyContents(): SourceContents {
  return { readAs: new Map(), syntaxes: new Set(), unknown: [], unknownCount: 0, skipped: [], issues: [] };
}

/** Counts a document that no format recognised. Returns its issues that matter only if nothing else is recognised. */
export function addUnknown(contents: SourceContents, { node, issues = [] }: ExtractedDocument): ReadIssue[] {
  const isKept = ++contents.unknownCount <= MAX_UNKNOWN_DOCUMENTS;
  if (isKept) contents.unknown.push(node);
  const damage = issues.filter(({ kind }) => kind !== 'code');
  // The damage may be the reason why a message was not recognised.
  if (damage.length === 0 || !TRAFFIC_KEY.test(node.text)) return isKept ? damage : [];
  contents.issues.push(...damage);
  return [];
}
