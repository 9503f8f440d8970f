import { getOrCreate, groupBy, type NonEmptyArray } from '../../../collections';
import type { JsonNode, Place } from '../../../json/node';
import type { BoundSchema } from '../../../schema/validator';
import { count, list } from '../../../text';
import type { Check } from '../../checks';
import { toFinding } from '../../rule';
import type { ExplainContext, ValueCause } from './cause';
import { causesOf, unsafeIntegers } from './causes';
import { constraintCause } from './constraints';
import { createExplainContext } from './context';
import { fixAll, fixCauses, passesAfterFix, validatedValueOf, type ValidatedValue } from './fixes';
import { ignoredKeyCauses } from './keys';
import { VALUE_RULES, type ValueFinding, type ValueRole } from './rules';
import { findUndeclaredKeys, hasUndeclaredKeys } from './undeclared-keys';

export interface ExplainOptions {
  /** A message says that a fix makes the value pass only if the fixed copy also passes these schemas. */
  otherSchemas?: readonly BoundSchema[];
  /** Whether to validate a fix now, so that the message can say if it is enough. */
  shouldTryFix?: boolean;
  /** What messages call the whole value, in place of the role's name for it. */
  rootName?: string;
}

type CauseGroup = NonEmptyArray<ValueCause>;

export const ROOT_NAMES = { arguments: 'The input', output: 'The result', answer: 'The answer' };
const PASSES = { arguments: 'the call passes', output: 'the result passes', answer: 'the answer passes' };
/** More equal causes than this become one finding that has all their places. */
const MAX_SEPARATE_CAUSES = 3;

/** The errors and warnings for a checked value. `owner` is the name of the tool, or else of the schema. */
export function explainCheck(
  check: Check,
  role: ValueRole,
  owner: string,
  { otherSchemas = [], shouldTryFix = true, rootName = ROOT_NAMES[role] }: ExplainOptions = {},
): ValueFinding[] {
  const value = validatedValueOf(check);
  if (!value) return [];
  const { root, schema, violations, badFormats = [] } = value;
  const ownerName = role === 'output' && owner !== schema.field ? `the ${schema.field} of ${owner}` : owner;
  const context = createExplainContext(root, schema, ownerName, rootName);
  const causes = causesOf(violations, context);
  const groups = groupCauses(causes);
  const hasSeveralFixes = groups.filter(([first]) => first.suggest).length > 1;

  const errors = groups.map((group): ValueFinding => {
    const finding = findingOf(group, root, role, context);
    const suggestion = group[0].suggest?.();
    if (!suggestion) return finding;
    const isEnough = shouldTryFix && groups.length === 1 && passesAfterFix(value, group, otherSchemas);
    const others = group.length > 1 ? ', and the others likewise' : '';
    const advice = isEnough ? `${suggestion.done}${others}, ${PASSES[role]}` : suggestion.advice('it') + others;
    const title = suggestion.advice(finding.pointer || 'it') + others;
    return {
      ...finding,
      message: `${finding.message} ${advice}.`,
      fix: async () => (await fixCauses(value, group, title)) ?? (hasSeveralFixes ? undefined : fixAll(value)),
      fixAll: hasSeveralFixes ? () => fixAll(value) : undefined,
    };
  });
  const risks = [
    ...badFormats.map((violation) => constraintCause(violation, context)),
    ...unsafeIntegers(root, context),
  ];
  return [
    ...errors,
    ...(role === 'arguments' ? explainIgnoredKeys(value, causes, context) : []),
    ...groupCauses(risks).map((group) => findingOf(group, root, role, context)),
  ];
}

/** Warnings for members that pass validation although they have the wrong name or are at the wrong level. */
function explainIgnoredKeys(
  value: ValidatedValue,
  errors: readonly ValueCause[],
  context: ExplainContext,
): ValueFinding[] {
  if (!hasUndeclaredKeys(value.root, value.schema)) return [];
  const causes = findUndeclaredKeys(value.root, value.schema).flatMap((keys) => ignoredKeyCauses(keys, context));
  if (causes.length === 0) return [];
  const reported = new Set(errors.map(({ part }) => part.pointer));
  return groupCauses(causes.filter(({ part }) => !reported.has(part.pointer))).map((group) => {
    const finding = findingOf(group, value.root, 'arguments', context);
    const message = `${finding.message} The schema allows it, so the tool will probably ignore it.`;
    const advice = group[0].suggest?.().advice('it');
    if (!advice) return { ...finding, severity: 'warning', message };
    const fix: ValueFinding['fix'] = () => fixCauses(value, group, advice);
    return { ...finding, severity: 'warning', message: `${message} ${advice}.`, fix };
  });
}

/** The warnings about unsafe integers, for a value that has no schema. */
export function explainNumbers(root: JsonNode, role: ValueRole): ValueFinding[] {
  const context = createExplainContext(root, undefined, '', ROOT_NAMES[role]);
  return groupCauses(unsafeIntegers(root, context)).map((group) => findingOf(group, root, role, context));
}

function groupCauses(causes: readonly ValueCause[]): CauseGroup[] {
  const separate = (cause: ValueCause): CauseGroup => [cause];
  if (causes.length <= MAX_SEPARATE_CAUSES) return causes.map(separate);
  const schemaIds = new Map<unknown, number>();
  const groups = groupBy(causes, ({ id, violation, variant, suggest }) => {
    const schemaId = getOrCreate(schemaIds, violation?.schema.value, () => schemaIds.size);
    return `${schemaId} ${id} ${violation?.keyword} ${!suggest} ${variant}`;
  });

  return [...groups.values()].flatMap((group) => (group.length > MAX_SEPARATE_CAUSES ? [group] : group.map(separate)));
}

function placeOf({ part, isAtKey }: ValueCause): Place {
  return isAtKey ? { span: () => part.keySpan() } : part;
}

function findingOf(group: CauseGroup, root: JsonNode, role: ValueRole, { nameOf }: ExplainContext): ValueFinding {
  const [first, ...rest] = group;
  const names = rest.slice(0, rest.length > 8 ? 2 : 8).map(({ part }) => nameOf(part));
  if (rest.length > names.length) names.push(count(rest.length - names.length, 'more place'));
  return toFinding(VALUE_RULES, {
    rule: `${role}/${first.id}`,
    message: rest.length > 0 ? `${first.describe()} The same problem is at ${list(names)}.` : first.describe(),
    part: role === 'arguments' ? 'arguments' : 'result',
    pointer: first.part.pointerIn(root),
    missingKey: first.id === 'required' ? first.violation?.property : undefined,
    place: placeOf(first),
    otherPlaces: rest.length > 0 ? rest.map(placeOf) : undefined,
    schemaRule: first.violation?.rule,
  });
}
