import type { JsonNode } from '../json/node';
import { isObject } from '../json/value';
import { isSamePart, type Violation } from './violation';

type Branch = readonly Violation[];

const TYPE_KEYWORDS = ['type', 'false', 'const', 'enum'];
const TAG_KEYWORDS = ['const', 'enum'];

/**
 * The violations to report for a failed `anyOf` or `oneOf`: those of the branch that the value was probably meant for.
 * If every branch rejects the value's type or its tag (discriminator), the result is one violation with alternatives.
 */
export function closestBranch(union: Violation, branches: readonly Branch[]): Branch {
  const { value } = union;
  const merge = (among: readonly Branch[], part: JsonNode, keywords: string[]): Branch => [
    { ...union, value: part, alternatives: [...new Set(violationsAt(among.flat(), part, keywords))] },
  ];
  const rejectsType = (one: Violation): boolean =>
    isSamePart(one.value, value) && (one.alternatives ?? [one]).every(({ keyword }) => TYPE_KEYWORDS.includes(keyword));
  let candidates = branches.filter((branch) => !branch.some(rejectsType));
  if (candidates.length === 0) return merge(branches, value, TYPE_KEYWORDS);

  for (const tag of candidates.length > 1 ? tagsOf(value, candidates) : []) {
    const matching = candidates.filter((branch) => violationsAt(branch, tag, TAG_KEYWORDS).length === 0);
    if (matching.length === 0) return merge(candidates, tag, TAG_KEYWORDS);
    if ((candidates = matching).length === 1) break;
  }

  const missing = candidates.map((branch) => branch.filter((one) => isMissingFrom(value, one)));
  const missingTag = missing[0]?.find(({ property }) =>
    missing.every((branch) => branch.some((one) => one.property === property && isAboutTag(one))),
  );
  if (missingTag && candidates.length > 1)
    return [{ ...missingTag, alternatives: missing.flat().filter(({ property }) => property === missingTag.property) }];

  const costs = candidates.map((branch) => costOf(branch, value));
  const minCost = costs.reduce((a, b) => Math.min(a, b));
  const best = candidates.filter((_, index) => costs[index] === minCost);
  const [first = []] = best;
  const eachLacksOneProperty = best.every(
    (branch) => branch.length === 1 && branch.every((one) => isMissingFrom(value, one)),
  );
  return best.length > 1 && eachLacksOneProperty ? first.map((one) => ({ ...one, alternatives: best.flat() })) : first;
}

function violationsAt(branch: Branch, part: JsonNode, keywords: string[]): Violation[] {
  return branch
    .filter((one) => isSamePart(one.value, part))
    .flatMap((one) => one.alternatives ?? one)
    .filter(({ keyword }) => keywords.includes(keyword));
}

function isMissingFrom(value: JsonNode, one: Violation): boolean {
  return one.keyword === 'required' && isSamePart(one.value, value);
}

function isAboutTag({ schema, property }: Violation): boolean {
  const declared = property === undefined ? undefined : schema.get('properties')?.get(property);
  return declared !== undefined && (declared.has('const') || declared.items('enum').length === 1);
}

/** The properties that distinguish the branches. Those that fail `const` in more branches come first. */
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
    .flatMap(([key]) => value.get(key) ?? []);
}

/** A violation on the value itself costs more than any number of violations inside it. */
function costOf(branch: Branch, value: JsonNode): number {
  const own = branch.filter((one) => isSamePart(one.value, value)).length;
  const inner = branch.length - own;
  return own + inner / (inner + 1);
}
