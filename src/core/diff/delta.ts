import type { JsonNode } from '../json/node';
import type { Key } from '../json/value';

/** How one value differs from another. It has at least one of `before` and `after`. */
export interface Delta {
  /** `nested` has its differences in `children`. `ignored` differs, at a path that the user hides. */
  kind: 'same' | 'added' | 'removed' | 'changed' | 'nested' | 'ignored';
  before?: JsonNode;
  after?: JsonNode;
  /** Every member of either side, the unchanged ones too. For two strings, those of the JSON inside them. */
  children?: Delta[];
  /** Set for an array item that left its place. The move is hidden in an unordered array. */
  move?: 'shown' | 'hidden';
  /** How many differences are shown here and below. */
  changes: number;
  /** How many more the filters hide. */
  hidden: number;
}

/** A member's name, or an item's index in B. A removed item has its index in A. */
export function keyOf({ before, after }: Delta): Key {
  return (after ?? before)!.key;
}

/** Whether a delta is a difference itself, rather than only holding some. */
export function isChange({ kind, move }: Delta): boolean {
  return move === 'shown' || kind === 'added' || kind === 'removed' || kind === 'changed';
}

/** Calls `visit` for each difference in order. The path is only valid during the call. */
export function eachChange(delta: Delta, visit: (change: Delta, path: readonly Key[]) => void, path: Key[] = []): void {
  if (isChange(delta)) visit(delta, path);
  for (const child of delta.children ?? []) {
    if (child.changes === 0) continue;
    path.push(keyOf(child));
    eachChange(child, visit, path);
    path.pop();
  }
}

/** The children in the order in which they were written. Parsing puts keys that are numbers first. */
export function membersOf({ children = [] }: Delta): Delta[] {
  const isReordered = children.some((child) => typeof keyOf(child) === 'string' && /^\d+$/.test(`${keyOf(child)}`));
  if (!isReordered) return children;
  const placeOf = ({ before, after }: Delta): number => (before ?? after)!.locate().start;
  return children.toSorted((x, y) => Number(!x.before) - Number(!y.before) || placeOf(x) - placeOf(y));
}
