import type { JsonNode } from '../json/node';
import { isObject } from '../json/value';
import { isSamePart, type Violation } from './violation';

type Branch = readonly Violation[];

/**
 * What a failed `anyOf` or `oneOf` comes down to: the violations of the branch that the value was meant for. Where
 * every branch refuses the value's type, or its discriminator, that is one violation with each as an alternative.
 */
export function closestBranch(union: Violation, branches: readonly Branch[]): Branch {
  const { value } = union;
  const refusalIn = (branch: Branch, part: JsonNode, keywords: string[]): Violation[] =>
    branch
      .filter((one) => isSamePart(one.value, part))
      .flatMap((one) => one.alternatives ?? one)
      .filter(({ keyword }) => keywords.includes(keyword));
  const merged = (among: readonly Branch[], part: JsonNode, keywords: string[]): Branch => [
    { ...union, value: part, alternatives: [...new Set(among.flatMap((branch) => refusalIn(branch, part, keywords)))] },
  ];

  const kind = ['type', 'false', 'const', 'enum'];
  const refusesKind = (one: Violation): boolean =>
    isSamePart(one.value, value) && (one.alternatives ?? [one]).every(({ keyword }) => kind.includes(keyword));
  let candidates = branches.filter((branch) => !branch.some(refusesKind));
  if (candidates.length === 0) return merged(branches, value, kind);

  for (const tag of candidates.length > 1 ? tagsOf(value, candidates) : []) {
    const matching = candidates.filter((branch) => refusalIn(branch, tag, ['const', 'enum']).length === 0);
    if (matching.length === 0) return merged(candidates, tag, ['const', 'enum']);
    if ((candidates = matching).length === 1) break;
  }

  const missing = candidates.map((branch) => branch.filter((one) => isMissingFrom(value, one)));
  const lacksTag = missing[0]!.find(({ property }) =>
    missing.every((some) => some.some((one) => one.property === property && isTag(one.schema, property!))),
  );
  if (lacksTag && candidates.length > 1) return [{ ...lacksTag, alternatives: missing.flatMap(named(lacksTag)) }];

  const costs = candidates.map((branch) => costOf(branch, value));
  const least = costs.reduce((a, b) => Math.min(a, b));
  const best = candidates.filter((_, index) => costs[index] === least);
  const isChoice = best.length > 1 && best.every((branch) => branch.length === 1 && isMissingFrom(value, branch[0]!));
  return isChoice ? [{ ...best[0]![0]!, alternatives: best.flat() }] : best[0]!;
}

function named({ property }: Violation): (branch: Branch) => Branch {
  return (branch) => branch.filter((one) => one.property === property);
}

function isMissingFrom(value: JsonNode, one: Violation): boolean {
  return one.keyword === 'required' && isSamePart(one.value, value);
}

function isTag(schema: JsonNode, property: string): boolean {
  const declared = schema.get('properties')?.get(property);
  return declared !== undefined && (declared.has('const') || declared.items('enum').length === 1);
}

/** The members that tell branches apart: those that most branches refuse for not being their constant come first. */
function tagsOf(value: JsonNode, branches: readonly Branch[]): JsonNode[] {
  if (!isObject(value.value)) return [];
  const weights = new Map<string, number>();
  for (const { keyword, schema, value: part } of branches.flat()) {
    if (part.parent?.value !== value.value || (keyword !== 'const' && keyword !== 'enum')) continue;
    const isSingle = keyword === 'const' || schema.items('enum').length === 1;
    weights.set(String(part.key), (weights.get(String(part.key)) ?? 0) + (isSingle ? 1 : 0.4));
  }
  return [...weights]
    .filter(([, weight]) => weight >= 0.8)
    .sort(([, a], [, b]) => b - a)
    .map(([key]) => value.get(key)!);
}

/** A branch that refuses the value's own shape is further off than one that only objects to something inside it. */
function costOf(branch: Branch, value: JsonNode): number {
  const own = branch.filter((one) => isSamePart(one.value, value)).length;
  const inner = branch.length - own;
  return own + inner / (inner + 1);
}
