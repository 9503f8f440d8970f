import { diff } from 'jsondiffpatch';
import { equal, exactMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import { isContainer, isObject, type Json, type JsonObject } from '../json/value';
import { align, type Sequence } from './align';
import type { Delta } from './delta';
import { ValueHasher, containerIn } from './hash';
import type { FilterScope } from './scope';
import { uniqueIndexes } from './subsequence';

/** jsondiffpatch gives a special meaning to `__proto__`, `constructor` and `_t`, so every key gets a prefix. */
const KEY_PREFIX = '.';

/** One level of an object, for jsondiffpatch. Containers become NaN, so that they always differ and we compare them. */
function flatten(object: JsonObject): Record<string, unknown> {
  const flat: Record<string, unknown> = {};
  for (const key of Object.keys(object)) {
    const value = exactMember(object, key);
    flat[KEY_PREFIX + key] = isContainer(value) ? NaN : value;
  }
  return flat;
}

function leaf(kind: 'same' | 'changed', before: JsonNode, after: JsonNode): Delta {
  return { kind, before, after, changes: kind === 'same' ? 0 : 1, hidden: 0 };
}

function nested(before: JsonNode, after: JsonNode, children: Delta[]): Delta {
  const changes = children.reduce((sum, child) => sum + child.changes, 0);
  const hidden = children.reduce((sum, child) => sum + child.hidden, 0);
  if (changes + hidden === 0) return leaf('same', before, after);
  return { kind: 'nested', before, after, children, changes, hidden };
}

/** Compares values exactly. It caches hashes, so use one instance for one pair of inputs and one set of filters. */
export class Comparer {
  readonly hasher = new ValueHasher();

  /** `reformattedJson` is the result for two strings that contain equal JSON, written differently. */
  constructor(private readonly reformattedJson: 'same' | 'changed') {}

  /** At least one of the two values must exist. */
  compare(before: JsonNode | undefined, after: JsonNode | undefined, scope: FilterScope): Delta {
    if (scope.isIgnored) {
      const delta = this.compare(before, after, scope.unfiltered);
      if (delta.changes === 0) return delta;
      return { ...delta, kind: 'ignored', children: undefined, changes: 0, hidden: delta.changes };
    }
    if (!before) return { kind: 'added', before, after: after!, changes: 1, hidden: 0 };
    if (!after) return { kind: 'removed', before, after, changes: 1, hidden: 0 };
    const [a, b] = [before.exact, after.exact];
    // Check the cached hashes first. Otherwise `equal` would walk a deep difference again at each level.
    const mayBeEqual = !isContainer(a) || this.hasher.of(a, scope) === this.hasher.of(b, scope);
    if (mayBeEqual && equal(a, b)) return leaf('same', before, after);
    if (typeof a === 'string' && typeof b === 'string') return this.compareStrings(before, after, scope);
    const children = this.compareMembers(before, after, scope);
    return children ? nested(before, after, children) : leaf('changed', before, after);
  }

  private compareMembers(before: JsonNode, after: JsonNode, scope: FilterScope): Delta[] | undefined {
    if (Array.isArray(before.value) && Array.isArray(after.value)) return this.compareArrays(before, after, scope);
    if (!isObject(before.value) || !isObject(after.value)) return undefined;
    const differing = diff(flatten(before.value), flatten(after.value)) ?? {};
    const members = before.children().map((member) => {
      const { key } = member;
      const other = after.get(key);
      if (other && !(KEY_PREFIX + key in differing)) return leaf('same', member, other);
      return this.compare(member, other, scope.at(key));
    });
    const addedKeys = Object.keys(after.value).filter((key) => !before.has(key));
    return members.concat(addedKeys.map((key) => this.compare(undefined, after.get(key), scope.at(key))));
  }

  private compareStrings(before: JsonNode, after: JsonNode, { inString }: FilterScope): Delta {
    const a = inString && containerIn(before.value as string);
    const b = a && containerIn(after.value as string);
    const children = b && this.compareMembers(a, b, inString);
    if (!children) return leaf('changed', before, after);
    const delta = nested(before, after, children);
    return delta.kind === 'same' ? leaf(this.reformattedJson, before, after) : delta;
  }

  private compareArrays(before: JsonNode, after: JsonNode, scope: FilterScope): Delta[] {
    const [first, second] = [this.sequenceOf(before, scope), this.sequenceOf(after, scope)];
    return align(first, second).map(({ a = -1, b = -1, isMoved }) => {
      const inner = scope.at(b === -1 ? a : b);
      const [x, y] = [a === -1 ? undefined : before.get(a), b === -1 ? undefined : after.get(b)];
      const isSame = x && y && first.hashes[a] === second.hashes[b] && equal(x.exact, y.exact);
      const delta = isSame ? leaf('same', x, y) : this.compare(x, y, inner);
      if (isMoved) {
        delta.move = scope.isUnordered || inner.isIgnored ? 'hidden' : 'shown';
        delta[delta.move === 'shown' ? 'changes' : 'hidden']++;
      }
      return delta;
    });
  }

  private sequenceOf(array: JsonNode, scope: FilterScope): Sequence {
    const items = array.value as Json[];
    const hashes = this.hasher.ofItems(items, scope);

    let unique: Map<number, number | undefined> | undefined;
    return {
      hashes: hashes,
      kind: (index) => Number(isContainer(items[index])) + Number(isObject(items[index])), // Scalar 0, array 1, object 2.
      features: (index) => this.hasher.features(exactMember(items, index), scope.at(index)),
      isRepeatedScalar(index) {
        if (scope.isUnordered || isContainer(items[index])) return false;
        unique ??= uniqueIndexes(hashes);
        return unique.get(hashes[index]!) === undefined;
      },
    };
  }
}
