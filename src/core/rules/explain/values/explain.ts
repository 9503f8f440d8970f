import { getOrCreate } from '../../../collections';
import type { JsonNode, Place } from '../../../json/node';
import type { BoundSchema } from '../../../schema/validator';
import { count, list } from '../../../text';
import type { Check } from '../../checks';
import type { Finding } from '../../finding';
import type { ValueCause, ValueEdit, ExplainContext } from './cause';
import { causesOf, unsafeIntegers } from './causes';
import { constraintCause } from './constraints';
import { fixAll, fixWith, passesWith } from './fixes';
import { ignoredKeyCauses } from './keys';
import { createExplainContext } from './context';
import { findUndeclaredKeys } from './undeclared-keys';

/** Whose value is being explained: the first half of each rule id. */
export type ValueRole = 'arguments' | 'output' | 'answer';

export interface ExplainOptions {
  otherSchemas?: readonly BoundSchema[];
  shouldTryFix?: boolean;
}

const WHOLES = { arguments: 'The input', output: 'The result', answer: 'The answer' };
const PASSES = { arguments: 'the call passes', output: 'the result passes', answer: 'the answer passes' };
/** Up to this many equal causes are told one by one. */
const MOST_APART = 3;

/**
 * What is wrong with a checked value, and what is risky in it. `owner` is the tool's name, or what stands for it.
 * A mend is said to make it pass only if it was tried, and the copy passed `others` too.
 */
export function explainCheck(
  check: Check,
  subject: ValueRole,
  owner: string,
  { otherSchemas = [], shouldTryFix = true }: ExplainOptions = {},
): Finding[] {
  const { value, schema } = check;
  if (check.state === 'unchecked' || !value?.node || !schema) return [];
  const whole = value.node;
  const who = subject === 'output' && owner !== schema.field ? `the ${schema.field} of ${owner}` : owner;
  const setting = createExplainContext(whole, schema, who, WHOLES[subject]);
  const causes = causesOf(check.violations, setting);
  const groups = grouped(causes);
  const mendable = groups.filter(([first]) => first!.suggest).length;

  const errors = groups.map((group): Finding => {
    const finding = findingOf(group, whole, subject, setting);
    const { advice, done } = group[0]!.suggest?.() ?? {};
    if (!advice) return finding;
    const edits = (): ValueEdit[] => editsOf(group);
    const isEnough =
      shouldTryFix && groups.length === 1 && passesWith(value, edits, [...new Set([schema, ...otherSchemas])]);
    const likewise = group.length > 1 ? ', and the others likewise' : '';
    const mending = isEnough ? `${done}${likewise}, ${PASSES[subject]}.` : `${advice('it')}${likewise}.`;
    const title = `${advice(finding.pointer || 'it')}${likewise}`;
    return {
      ...finding,
      message: `${finding.message} ${mending}`,
      fix: async () => (await fixWith(check, title, edits())) ?? (mendable === 1 ? fixAll(check) : undefined),
      fixAll: mendable > 1 ? () => fixAll(check) : undefined,
    };
  });
  const badFormats = check.badFormats?.map((violation) => constraintCause(violation, setting)) ?? [];
  const risks = grouped([...badFormats, ...unsafeIntegers(whole, setting)]);
  return [
    ...errors,
    ...(subject === 'arguments' ? ignoredKeys(check, causes, setting) : []),
    ...risks.map((group): Finding => ({ ...findingOf(group, whole, subject, setting), severity: 'warning' })),
  ];
}

/** Members that pass under a wrong name or in a wrong place. `told` are the causes of the value's failure, if any. */
function ignoredKeys(check: Check, told: readonly ValueCause[], setting: ExplainContext): Finding[] {
  const whole = check.value!.node!;
  const strangers = findUndeclaredKeys(whole, check.schema!);
  if (strangers.length === 0) return [];
  const taken = new Set(told.map(({ part }) => part.pointer));
  const causes = strangers.flatMap((keys) => ignoredKeyCauses(keys, setting));
  return grouped(causes.filter(({ part }) => !taken.has(part.pointer))).map((group) => {
    const finding = { ...findingOf(group, whole, 'arguments', setting), severity: 'warning' } as const;
    const advice = group[0]!.suggest?.().advice('it');
    const message = `${finding.message} The schema lets it through, so the tool will probably ignore it.`;
    if (!advice) return { ...finding, message };
    return { ...finding, message: `${message} ${advice}.`, fix: () => fixWith(check, advice, editsOf(group)) };
  });
}

function editsOf(causes: readonly ValueCause[]): ValueEdit[] {
  return causes.flatMap(({ suggest }) => suggest?.().edit ?? []);
}

/** For a value that no schema was applied to. */
export function explainNumbers(whole: JsonNode, subject: ValueRole): Finding[] {
  const setting = createExplainContext(whole, undefined, '', WHOLES[subject]);
  return grouped(unsafeIntegers(whole, setting)).map((group) => ({
    ...findingOf(group, whole, subject, setting),
    severity: 'warning',
  }));
}

function grouped(causes: readonly ValueCause[]): ValueCause[][] {
  if (causes.length <= MOST_APART) return causes.map((cause) => [cause]);
  const bySchema = new Map<unknown, Map<string, ValueCause[]>>();
  const groups: ValueCause[][] = [];
  for (const cause of causes) {
    const { id, violation, variant, suggest } = cause;
    const ofSchema = getOrCreate(bySchema, violation?.schema.value, () => new Map<string, ValueCause[]>());
    const group = getOrCreate(ofSchema, `${id} ${violation?.keyword} ${!suggest} ${variant}`, () => []);
    if (group.push(cause) === 1) groups.push(group);
  }
  return groups.flatMap((group) => (group.length > MOST_APART ? [group] : group.map((cause) => [cause])));
}

function placeOf({ part, isAtKey }: ValueCause): Place {
  return isAtKey ? { span: () => part.keySpan() } : part;
}

function findingOf(
  [first, ...rest]: ValueCause[],
  whole: JsonNode,
  subject: ValueRole,
  { nameOf }: ExplainContext,
): Finding {
  const { id, part, violation, describe } = first!;
  const named = rest.slice(0, rest.length > 8 ? 2 : 8).map((cause) => nameOf(cause.part));
  if (rest.length > named.length) named.push(count(rest.length - named.length, 'more place'));
  return {
    rule: `${subject}/${id}`,
    severity: 'error',
    message: rest.length > 0 ? `${describe()} The same fault is at ${list(named)}.` : describe(),
    part: subject === 'arguments' ? 'arguments' : 'result',
    pointer: part.pointerIn(whole),
    place: placeOf(first!),
    otherPlaces: rest.length > 0 ? rest.map(placeOf) : undefined,
    schemaRule: violation?.rule,
  };
}
