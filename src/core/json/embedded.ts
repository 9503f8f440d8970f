import { JsonNode } from './node';
import type { Passage } from './passage';
import { isSyntaxError } from './scan';
import { isContainer } from './value';

/** The value that a text is, where it does not matter why a text is none. */
export function jsonIn(text: Passage | string): JsonNode | undefined {
  const node = JsonNode.parse(text);
  return isSyntaxError(node) ? undefined : node;
}

/** The object or array that a string holds as JSON, however often it was encoded. */
export function decodedContainer(node: JsonNode): JsonNode | undefined {
  const content = node.content();
  if (!content || !/^\s*[{["]/.test(content.text)) return undefined;
  const inner = jsonIn(content);
  return inner && (isContainer(inner.value) ? inner : decodedContainer(inner));
}
