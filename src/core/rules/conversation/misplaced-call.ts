import type { ModelRequest, ResultStep } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { shorten } from '../../text';

/** A call is at most this many levels below its message. */
const MAX_DEPTH = 3;
/** Bounds the search, because it runs for each result that has no call. */
const MAX_MESSAGES_BEFORE = 10;

function findById(node: JsonNode, id: string, depth: number): JsonNode | undefined {
  if (node.string('id') === id) return node;
  for (const child of depth < MAX_DEPTH ? node.children() : []) {
    const found = findById(child, id, depth + 1);
    if (found) return found;
  }
  return undefined;
}

/** For a result with no call: the call that has its id, but is in a field or a shape that the format does not read. */
export function describeMisplacedCall({ id, node }: ResultStep, { steps }: ModelRequest): string | undefined {
  const { key, parent } = node;
  if (id === undefined || typeof key !== 'number') return undefined;
  for (let index = key - 1; index >= Math.max(0, key - MAX_MESSAGES_BEFORE); index--) {
    const message = parent?.get(index);
    const call = message && findById(message, id, 0);
    const name = call?.string('name') ?? call?.object('function')?.string('name');
    if (!message || !call || name === undefined) continue;
    if (steps.some((step) => step.type === 'call' && step.id === id)) return undefined;
    const type = call.string('type');
    const where = `${shorten(call.pointerIn(message) || '/', 100)} of its message${type ? `, with the type "${shorten(type)}"` : ''}`;
    return `The call of ${shorten(name, 130)} (${shorten(id, 100)}) is at ${where}, where no call is read, so its result has no call`;
  }
  return undefined;
}
