import { stringify } from '../json/exact';
import { JsonNode } from '../json/node';
import { isSyntaxError } from '../json/scan';
import { InputError, LIMITS } from '../limits';

/** A copy of the value as a node, so that later edits do not reach the original. */
export function nodeOf(value: object): JsonNode {
  const node = JsonNode.parse(stringify(value));
  if (isSyntaxError(node)) throw new InputError(`The converted schema is over ${LIMITS.nesting} levels deep.`);
  return node;
}
