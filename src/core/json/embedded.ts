import { JsonNode } from './node';
import type { Passage } from './passage';
import { isSyntaxError } from './scan';
import { isContainer } from './value';

/** Parses a text as JSON. Returns undefined on a syntax error. */
export function jsonIn(text: Passage | string): JsonNode | undefined {
  const node = JsonNode.parse(text);
  return isSyntaxError(node) ? undefined : node;
}

/** The object or array that a string contains as JSON, even if it was encoded several times. */
export function decodedContainer(node: JsonNode): JsonNode | undefined {
  const content = node.content();
  if (!content || !/^\s*[{["]/.test(content.text)) return undefined;
  const inner = jsonIn(content);
  return inner && (isContainer(inner.value) ? inner : decodedContainer(inner));
}
