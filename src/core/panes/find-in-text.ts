import { JsonNode } from '../json/node';
import { fullSpan, slice, type Passage, type Span } from '../json/passage';
import { isSyntaxError } from '../json/scan';
import { readText } from '../read';
import { contentEnd } from '../read/margin';
import { lineEnd } from '../read/cursor';
import type { ExtractedDocument } from '../read/types';
import { containerEnd } from '../rules/explain/syntax/text';

/** The documents in a log, a stream or a code fence. */
export interface FoundInText {
  /** None if a document is damaged, because the output would look complete. */
  roots: JsonNode[];
  syntax: string;
  /** The first document that is not JSON. */
  invalidPart?: Passage;
  skipped?: Span[];
}

/** The syntaxes whose documents may have been rewritten as JSON. */
const LENIENT_SYNTAX = /^(?:JSONC|Python|JavaScript|Ruby|SSE|HTTP)$/;
const OBJECT_START = /\{\s*"/;

/** The offset in the passage of an offset in its source. They differ unevenly inside an escaped string. */
function offsetIn(passage: Passage, sourceOffset: number): number {
  const { start, end } = fullSpan(passage);
  let [low, high] = [0, passage.text.length];
  if (end - start === high) return sourceOffset - start;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passage.span(middle, middle).start < sourceOffset) low = middle + 1;
    else high = middle;
  }
  return low;
}

const partAt = (passage: Passage, { start, end }: Span): Passage =>
  slice(passage, offsetIn(passage, start), offsetIn(passage, end));

/** The reader stops at an error, so the rest of that line also belongs to the document. */
function toLineEnd(passage: Passage, span: Span): Passage {
  const [start, end] = [offsetIn(passage, span.start), offsetIn(passage, span.end)];
  return slice(passage, start, contentEnd(passage.text, start, lineEnd(passage.text, Math.max(start, end - 1))));
}

/** An object that is too damaged to be read as a document. */
function skippedObject(passage: Passage, skipped: readonly Span[]): Passage | undefined {
  for (const span of skipped) {
    const part = partAt(passage, span);
    const start = part.text.search(OBJECT_START);
    if (start !== -1) return toLineEnd(passage, part.span(start, start + 1));
  }
  return undefined;
}

const isDamaged = ({ node, issues }: ExtractedDocument): boolean => node.hasGap() || Boolean(issues?.length);
const isInvalid = (part: Passage): boolean => isSyntaxError(JsonNode.parse(part));

/** Undefined if the text is better described as one broken value. */
export function findInText(passage: Passage): FoundInText | undefined {
  const { text } = passage;
  const firstEnd = containerEnd(text, 0);
  const hasMoreLines = firstEnd !== undefined && /^\s*\n\s*[^\s,"}\]]/.test(text.slice(firstEnd, firstEnd + 200));
  if (!hasMoreLines && /^(?:["']|\[\s*[{["]|\{(?!'))/.test(text)) return undefined;
  const { documents, issues, skipped } = readText(passage);
  const [first] = documents;
  if (!first || (hasMoreLines && documents.length < 2) || issues.length > 0) return undefined;

  const damaged = documents.find(isDamaged);
  const broken = damaged ? toLineEnd(passage, damaged.node.span()) : skippedObject(passage, skipped);
  if (broken && isInvalid(broken)) return { roots: [], syntax: 'JSON', invalidPart: broken };
  if (damaged) return undefined;

  const roots = documents.map(({ node }) => node);
  const written = ({ node }: ExtractedDocument): Passage => partAt(passage, node.span());
  const lenient = documents.find((document) => LENIENT_SYNTAX.test(document.syntax) && isInvalid(written(document)));
  if (!lenient) return { roots, syntax: first.syntax, skipped };
  // Among JSON documents, a trailing comma is a mistake and not another syntax.
  const isMistake = lenient.syntax === 'JSONC' && documents.some(({ syntax }) => syntax === 'JSON');
  return { roots, syntax: isMistake ? 'JSON' : lenient.syntax, invalidPart: written(lenient), skipped };
}
