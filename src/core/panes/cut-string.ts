import { impliedPassage, join, slice, type Passage } from '../json/passage';
import { JsonNode } from '../json/node';
import { isSyntaxError } from '../json/scan';
import { readLiteral } from '../read/literal';

/** A string that contains JSON and has no closing quote. */
export interface CutString {
  /** The text before its opening quote, such as `"arguments": `. */
  key: string;
  /** What it contains up to the cut, unescaped. */
  content: Passage;
}

/** A cut inside `\u00e9` leaves up to this many characters, which are not a valid escape. */
const MAX_PARTIAL_ESCAPE = 5;

/** The content of a string literal that lacks its closing quote. */
export function contentBeforeCut(literal: Passage): Passage | undefined {
  const quote = literal.text.charAt(0);
  if (quote !== '"' && quote !== "'") return undefined;
  const { length } = literal.text;
  for (let end = length; end >= Math.max(1, length - MAX_PARTIAL_ESCAPE); end--) {
    if (end < length && literal.text[end] !== '\\') continue;
    const closed = join([slice(literal, 0, end), impliedPassage(quote, { span: () => literal.span(end, end) })]);
    const node = quote === '"' ? JsonNode.parse(closed) : readLiteral(closed)?.node;
    if (node && !isSyntaxError(node)) return node.content();
  }
  return undefined;
}
