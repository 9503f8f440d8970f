import { JsonDocument } from '../json/document';
import { JsonNode } from '../json/node';
import { sourcePassage, type Passage } from '../json/passage';
import { isSyntaxError } from '../json/scan';
import type { Cursor } from './cursor';
import { LiteralParser } from './literal-parser';
import type { Gap } from './rewrite';

/** A value that was not written as JSON. `node.text` is its JSON form, and its spans point into the original. */
interface Literal {
  node: JsonNode;
  /** "JSONC" is JSON with comments or trailing commas. */
  syntax: 'Python' | 'JavaScript' | 'Ruby' | 'JSONC';
  gaps: Gap[];
}

/** Parses the JSON that a cursor produced from `original`. */
export function toLiteral(cursor: Cursor, original: Passage): Literal | undefined {
  const passage = cursor.rewrite.finish(original, cursor.at);
  const { gaps } = cursor.rewrite;
  const document = JsonDocument.parse(passage);
  if (isSyntaxError(document)) return undefined;
  const indent = passage.text.length - passage.text.trimStart().length;
  document.gaps = gaps.map(({ offset }) => offset - indent);
  return { node: JsonNode.root(document), syntax: cursor.language ?? 'JSONC', gaps };
}

/**
 * Parses a text that is one complete Python, JavaScript, Ruby or JSONC value, without evaluating anything.
 * Returns undefined for any other text, or if part of the value is omitted, truncated or a variable.
 */
export function readLiteral(text: Passage | string): Literal | undefined {
  const passage = typeof text === 'string' ? sourcePassage(text) : text;
  const parser = new LiteralParser(passage.text);
  parser.skipSpace();
  if (!parser.value()) return undefined;
  parser.replaceMatch(/;/y, '');
  parser.skipSpace();
  const literal = parser.isAtEnd ? toLiteral(parser, passage) : undefined;
  return literal?.gaps.length === 0 ? literal : undefined;
}
