import { groupBy } from '../../collections';
import type { Issue } from '../../error-messages/types';
import { childPointer } from '../../json/pointer';
import { pointerOf } from './without-value';

/** All issues are about one part. If its type is wrong, the others are effects. A union lists a type for each branch. */
function causesAtPart(issues: readonly Issue[]): readonly Issue[] {
  const branches = issues.filter(({ keyword }) => keyword !== 'anyOf' && keyword !== 'oneOf');
  const types = branches.filter(({ keyword, expected }) => keyword === 'type' && expected !== undefined);
  const [first] = types;
  if (!first) return branches.length > 0 ? branches : issues;
  // Only null is left when another branch of a nullable value has the real problem.
  if (
    types.length < branches.length &&
    types.every(({ expected }) => [expected].flat().every((type) => type === 'null'))
  )
    return branches.filter((issue) => !types.includes(issue));
  return [{ ...first, expected: [...new Set(types.flatMap(({ expected }) => expected ?? []))] }];
}

/** Leaves out the issues that only follow from another, as the direct check does for violations. */
export function withoutEffects(issues: readonly Issue[]): Issue[] {
  const missing = new Set(
    issues.flatMap((issue) =>
      issue.keyword === 'required' && issue.property !== undefined
        ? childPointer(pointerOf(issue) ?? '', issue.property)
        : [],
    ),
  );
  const parts = groupBy(issues, (issue) => pointerOf(issue) ?? issue);
  return [...parts].flatMap(([pointer, ofPart]) =>
    typeof pointer === 'string' && missing.has(pointer) ? [] : causesAtPart(ofPart),
  );
}
