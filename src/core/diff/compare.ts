import { diff } from 'jsondiffpatch';
import { equal, exactMember } from '../json/exact';
import type { JsonNode } from '../json/node';
import { isContainer, isObject, type Json, type JsonObject } from '../json/value';
import { align, type Sequence } from './align';
import type { Delta } from './delta';
import { Fingerprints, containerIn } from './fingerprint';
import type { Scope } from './scope';

/** Keeps `__proto__`, `constructor` and `_t` from meaning anything to jsondiffpatch. */
const KEY_PREFIX = '.';

/** One level of an object for jsondiffpatch. NaN equals nothing, so it stands for what needs a closer look. */
function flatTwin(object: JsonObject): Record<string, unknown> {
  const twin: Record<string, unknown> = {};
  for (const key of Object.keys(object)) {
    const value = exactMember(object, key);
    twin[KEY_PREFIX + key] = isContainer(value) ? NaN : value;
  }
  return twin;
}

function leaf(kind: Delta['kind'], before?: JsonNode, after?: JsonNode): Delta {
  return { kind, before, after, changes: kind === 'same' ? 0 : 1, hidden: 0 };
}

function nested(before: JsonNode, after: JsonNode, children: Delta[]): Delta {
  const changes = children.reduce((sum, child) => sum + child.changes, 0);
  const hidden = children.reduce((sum, child) => sum + child.hidden, 0);
  return changes + hidden > 0
    ? { kind: 'nested', before, after, children, changes, hidden }
    : leaf('same', before, after);
}

/** Compares values exactly. One comparer serves one pair of inputs under one set of filters. */
export class Comparer {
  readonly fingerprints = new Fingerprints();

  /** `respelled` is what two strings are that hold the same JSON in different text. */
  constructor(private readonly respelled: 'same' | 'changed') {}

  compare(before: JsonNode | undefined, after: JsonNode | undefined, scope: Scope): Delta {
    if (scope.isIgnored) {
      const { changes } = this.compare(before, after, scope.unfiltered);
      return { kind: changes > 0 ? 'ignored' : 'same', before, after, changes: 0, hidden: changes };
    }
    if (!before || !after) return leaf(before ? 'removed' : 'added', before, after);
    const [a, b] = [before.exact, after.exact];
    // The hashes are remembered, and spare `equal` a walk that would fail at the bottom of every level.
    const mayBeEqual = !isContainer(a) || this.fingerprints.of(a, scope) === this.fingerprints.of(b, scope);
    if (mayBeEqual && equal(a, b)) return leaf('same', before, after);
    if (typeof a === 'string' && typeof b === 'string') return this.compareStrings(before, after, scope);
    const children = this.compareMembers(before, after, scope);
    return children ? nested(before, after, children) : leaf('changed', before, after);
  }

  private compareMembers(before: JsonNode, after: JsonNode, scope: Scope): Delta[] | undefined {
    if (Array.isArray(before.value) && Array.isArray(after.value)) return this.compareArrays(before, after, scope);
    if (!isObject(before.value) || !isObject(after.value)) return undefined;
    const differing = diff(flatTwin(before.value), flatTwin(after.value)) ?? {};
    const keys = [...Object.keys(before.value), ...Object.keys(after.value).filter((key) => !before.has(key))];
    return keys.map((key) =>
      KEY_PREFIX + key in differing
        ? this.compare(before.get(key), after.get(key), scope.at(key))
        : leaf('same', before.get(key), after.get(key)),
    );
  }

  private compareStrings(before: JsonNode, after: JsonNode, { inString }: Scope): Delta {
    const a = inString && containerIn(before.value as string);
    const b = a && containerIn(after.value as string);
    const children = b && this.compareMembers(a, b, inString);
    if (!children) return leaf('changed', before, after);
    const delta = nested(before, after, children);
    return delta.kind === 'same' ? leaf(this.respelled, before, after) : delta;
  }

  private compareArrays(before: JsonNode, after: JsonNode, scope: Scope): Delta[] {
    const [first, second] = [this.sequenceOf(before, scope), this.sequenceOf(after, scope)];
    return align(first, second).map(({ a = -1, b = -1, isMoved }) => {
      const inner = scope.at(b === -1 ? a : b);
      const [x, y] = [a === -1 ? undefined : before.get(a), b === -1 ? undefined : after.get(b)];
      const isSame = x && y && first.prints[a] === second.prints[b] && equal(x.exact, y.exact);
      const delta = isSame ? leaf('same', x, y) : this.compare(x, y, inner);
      if (isMoved) {
        delta.move = scope.isUnordered || inner.isIgnored ? 'hidden' : 'shown';
        delta[delta.move === 'shown' ? 'changes' : 'hidden']++;
      }
      return delta;
    });
  }

  private sequenceOf(array: JsonNode, scope: Scope): Sequence {
    const items = array.value as Json[];
    const prints = this.fingerprints.ofItems(items, scope);
    const isScalar = (index: number): boolean => !isContainer(items[index]);
    let counts: Map<number, number> | undefined;
    return {
      prints,
      kind: (index) => (isScalar(index) ? 0 : Array.isArray(items[index]) ? 1 : 2),
      traits: (index) => this.fingerprints.traits(exactMember(items, index)!, scope.at(index)),
      isCommonplace(index) {
        if (scope.isUnordered || !isScalar(index)) return false;
        counts ??= prints.reduce((all, print) => all.set(print, (all.get(print) ?? 0) + 1), new Map<number, number>());
        return counts.get(prints[index]!)! > 1;
      },
    };
  }
}
