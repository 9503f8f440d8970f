import { getOrCreate } from '../../collections';
import type { Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import type { Container, Key } from '../../json/value';
import { rejectingKeyword } from '../meaning/rejection';
import type { Shape } from '../meaning/shape';
import { withMember } from './samples';

const MOST_DOUBTS = 200;

/** A place where a value of the inner schema could not be proved to pass the outer one. */
export interface Mismatch {
  /** In the value. */
  pointer: string;
  /** The outer schema's keyword, `false` schema or required name. */
  rule: JsonNode;
  /** It takes a property that the inner schema does not declare. */
  isUndeclared?: boolean;
  /** Values that may show it. */
  candidates(): Exact[];
}

/** The values that break this very rule, or if none is known to, those that break no other. */
export function bestCandidates(values: Exact[], other: Shape, rule: JsonNode): Exact[] {
  const breaking = values.filter((value) => rejectingKeyword(other, value)?.pointer === rule.pointer);
  if (breaking.length > 0) return breaking;
  const doubled =
    rule.key === 'uniqueItems'
      ? values.map((value) =>
          Array.isArray(value) && value.length > 0
            ? withMember(value, Math.max(value.length - 1, 1), value[0]!)
            : value,
        )
      : values;
  const passing = doubled.filter((value) => !rejectingKeyword(other, value));
  return passing.length > 0 ? passing : doubled;
}

export function inParent(doubt: Mismatch, key: Key, makeParent: () => Container | undefined): Mismatch {
  return {
    ...doubt,
    pointer: childPointer('', key) + doubt.pointer,
    candidates() {
      const parent = makeParent();
      return parent ? doubt.candidates().map((value) => withMember(parent, key, value)) : [];
    },
  };
}

/** One doubt for each rule, wherever refs repeat it, but for each name that is barred. Declared properties come first. */
export function mergeMismatches(doubts: Mismatch[]): Mismatch[] {
  if (doubts.length < 2) return doubts;
  const groups = new Map<string, Mismatch[]>();
  for (const doubt of doubts) getOrCreate(groups, `${doubt.pointer} ${doubt.rule.pointer}`, () => []).push(doubt);
  const rules = new Set<string>();
  return [...groups.values()]
    .map((group) => ({
      ...group[0]!,
      isUndeclared: group.every(({ isUndeclared }) => isUndeclared),
      candidates: () =>
        group.slice(0, 8).flatMap((doubt) => doubt.candidates().slice(0, group.length > 1 ? 4 : undefined)),
    }))
    .sort((a, b) => Number(a.isUndeclared) - Number(b.isUndeclared))
    .filter(({ rule }) => rule.value === false || (!rules.has(rule.pointer) && rules.add(rule.pointer)))
    .slice(0, MOST_DOUBTS);
}
