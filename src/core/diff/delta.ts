import type { JsonNode } from '../json/node';
import type { Key } from '../json/value';

interface DeltaFields {
  /** For `nested`: all members of both values, also the unchanged ones. For strings, those of the JSON inside. */
  children?: Delta[];
  /** Set for an array item that changed its position. The move is hidden in an unordered array. */
  move?: 'shown' | 'hidden';
  /** The number of visible differences in this value and its children. */
  changes: number;
  /** The number of differences that the filters hide. */
  hidden: number;
}

/** How two values differ. `nested` means that children differ, and `ignored` that a filter hides the difference. */
export type Delta =
  | (DeltaFields & { kind: 'added' | 'ignored'; before: undefined; after: JsonNode })
  | (DeltaFields & { kind: 'removed' | 'ignored'; before: JsonNode; after: undefined })
  | (DeltaFields & { kind: 'same' | 'changed' | 'nested' | 'ignored'; before: JsonNode; after: JsonNode });

/** The value in B, or in A if it was removed. */
export const newestNode = (delta: Delta): JsonNode => delta.after ?? delta.before;

/** The value in A, or in B if it was added. */
export const oldestNode = (delta: Delta): JsonNode => delta.before ?? delta.after;

/** A member's name, or an item's index in B. A removed item has its index in A. */
export const deltaKey = (delta: Delta): Key => newestNode(delta).key;

/** Whether the children are array items. The value itself may be a string that contains the array. */
export function hasArrayItems({ children }: Delta): boolean {
  return children?.[0] !== undefined && typeof deltaKey(children[0]) === 'number';
}

/** Whether the delta is a difference itself, and not only the parent of one. */
export function isChange({ kind, move }: Delta): boolean {
  return move === 'shown' || kind === 'added' || kind === 'removed' || kind === 'changed';
}

/** Calls `visit` for each difference in order. The path is only valid during the call. */
export function eachChange(delta: Delta, visit: (change: Delta, path: readonly Key[]) => void, path: Key[] = []): void {
  if (isChange(delta)) visit(delta, path);
  for (const child of delta.children ?? []) {
    if (child.changes === 0) continue;
    path.push(deltaKey(child));
    eachChange(child, visit, path);
    path.pop();
  }
}

/** Restores the order of the source text, because `JSON.parse` moves integer-like keys to the front. */
export function childrenInSourceOrder({ children = [] }: Delta): Delta[] {
  const isIntegerLike = (key: Key): boolean => typeof key === 'string' && /^\d+$/.test(key);
  if (!children.some((child) => isIntegerLike(deltaKey(child)))) return children;
  const offsetOf = (child: Delta): number => oldestNode(child).locate().start;
  return children.toSorted((x, y) => Number(!x.before) - Number(!y.before) || offsetOf(x) - offsetOf(y));
}
