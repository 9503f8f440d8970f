import { getOrCreate } from '../../collections';
import type { Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import type { Container, Key } from '../../json/value';
import { brief, briefMember } from '../../json/wording';
import { rejectingKeyword } from '../meaning/rejection';
import type { Shape } from '../meaning/shape';
import { withMember } from './samples';

/** A place where a value of the inner schema could not be proved to pass the outer one. */
export interface Mismatch {
  /** The place in the value. */
  pointer: string;
  /** The outer schema's keyword, `false` schema or required name. */
  rule: JsonNode;
  /** It occurs only with a property that the inner schema does not declare. */
  isUndeclared?: boolean;
  /** Values that may pass the inner schema and fail the outer one here. */
  candidates(): Exact[];
}

/** The values that are known to fail `rule`. If there are none, the values that fail no other keyword. */
export function bestCandidates(values: Exact[], other: Shape, rule: JsonNode): Exact[] {
  const failing = values.filter((value) => rejectingKeyword(other, value)?.pointer === rule.pointer);
  if (failing.length > 0) return failing;
  const repeatFirstItem = (value: Exact): Exact =>
    Array.isArray(value) && value[0] !== undefined ? withMember(value, Math.max(value.length - 1, 1), value[0]) : value;
  const adjusted = rule.key === 'uniqueItems' ? values.map(repeatFirstItem) : values;
  const passing = adjusted.filter((value) => !rejectingKeyword(other, value));
  return passing.length > 0 ? passing : adjusted;
}

export function inParent(mismatch: Mismatch, key: Key, makeParent: () => Container | undefined): Mismatch {
  return {
    ...mismatch,
    pointer: childPointer('', key) + mismatch.pointer,
    candidates() {
      const parent = makeParent();
      return parent ? mismatch.candidates().map((value) => withMember(parent, key, value)) : [];
    },
  };
}

/**
 * Keeps one mismatch for each keyword, even if refs apply it in many places, but one for each forbidden property.
 * Declared properties come first.
 */
export function mergeMismatches(mismatches: Mismatch[], max: number): Mismatch[] {
  if (mismatches.length < 2) return mismatches;
  const groups = new Map<string, [Mismatch, ...Mismatch[]]>();
  for (const mismatch of mismatches) {
    const group = getOrCreate(groups, `${mismatch.pointer} ${mismatch.rule.pointer}`, (): [Mismatch] => [mismatch]);
    if (group[0] !== mismatch) group.push(mismatch);
  }
  const rules = new Set<string>();
  return [...groups.values()]
    .map((group) => ({
      ...group[0],
      isUndeclared: group.every(({ isUndeclared }) => isUndeclared),
      candidates: () =>
        group.slice(0, 8).flatMap((mismatch) => mismatch.candidates().slice(0, group.length > 1 ? 4 : undefined)),
    }))
    .sort((a, b) => Number(a.isUndeclared) - Number(b.isUndeclared))
    .filter(({ rule }) => rule.value === false || (!rules.has(rule.pointer) && rules.add(rule.pointer)))
    .slice(0, max);
}

/** Whether it is about a closed object, and not about one property. */
export const isAboutAnyName = ({ pointer, rule }: Mismatch): boolean =>
  rule.value === false && rule.key === 'additionalProperties' && /\/other_*$/.test(pointer);

/** What the outer schema does, as a phrase that follows its name. */
export function describeMismatch(mismatch: Mismatch): string {
  const { pointer, rule } = mismatch;
  if (rule.parent?.key === 'required' && typeof rule.key === 'number') return `requires ${pointer}`;
  if (isAboutAnyName(mismatch)) return `allows no undeclared property such as ${pointer}`;
  if (rule.value === false) return `does not allow ${pointer || 'any value'}`;
  const keyword = rule.parent ? briefMember(rule, 100) : brief(rule, 100);
  return `has ${keyword} ${pointer === '' ? 'at the root' : `on ${pointer}`}`;
}
