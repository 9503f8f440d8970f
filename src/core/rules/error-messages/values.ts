import type { ErrorMessage, Issue } from '../../error-messages/types';
import { decodedContainer } from '../../json/embedded';
import { JsonNode } from '../../json/node';
import { impliedPassage } from '../../json/passage';
import { Payload } from '../../json/payload';
import type { Validator } from '../../schema/validator';
import { checkValue } from '../checks';
import { explainCheck, ROOT_NAMES } from '../explain/values/explain';
import type { ValueFinding, ValueRole } from '../explain/values/rules';
import type { Problem } from '../rule';
import { ImpliedPart } from './implied';
import { withoutEffects } from './effects';
import { locateAll } from './locate';
import { explainWithoutValue, NULL_ADVICE, pointerOf } from './without-value';

type ValueProblem = Problem<ValueFinding['rule']>;

export interface ValueEvidence {
  message: ErrorMessage;
  role: ValueRole;
  /** The complete value, from the call or from the message. */
  root?: JsonNode;
}

/** What messages call a value whose path is not known. */
const UNNAMED_PART = 'A value';

const EMPTY_ADVICE =
  'The arguments are empty: hosts often replace arguments that were cut off or did not parse with {}.';

function ownerOf({ tool, schemaName }: ErrorMessage): string {
  return tool ?? schemaName ?? 'the schema';
}

/** Builds the schema and the value that the issues imply, and explains them as the direct check does. */
async function validateAgain(
  issues: readonly Issue[],
  { message, role, root }: ValueEvidence,
  validator: Validator,
): Promise<ValueProblem[]> {
  if (issues.length === 0) return [];
  const implied = ImpliedPart.of(issues, root);
  const parse = (text: string): JsonNode => JsonNode.parse(impliedPassage(text, message.place)) as JsonNode;
  const owner = ownerOf(message);
  const field = message.tool === undefined ? owner : 'outputSchema';
  const schema = validator.bind({ node: parse(JSON.stringify(implied.toSchema())), field });
  const value = root ?? parse(implied.toValueText());
  const isUnnamed = !root && issues.every(({ path, property }) => !path && property === undefined);
  const rootName = isUnnamed ? UNNAMED_PART : undefined;
  // The implied schema is partial, so no message may say that a fix makes the value pass.
  const check = await checkValue(Payload.inline(value), schema);
  return explainCheck(check, role, owner, { shouldTryFix: false, rootName }).map((finding) => {
    const isNull = /\/(?:type|enum)$/.test(finding.rule) && value.nearest(finding.pointer ?? '').value === null;
    return {
      ...finding,
      message: isNull ? `${finding.message} ${NULL_ADVICE}` : finding.message,
      pointer: isUnnamed ? undefined : finding.pointer,
      schemaRule: undefined,
      ...(!implied.isValueKnown && { fix: undefined, fixAll: undefined }),
    };
  });
}

function describeIssue(issue: Issue, { message, role }: ValueEvidence): ValueProblem {
  const { id, predicate } = explainWithoutValue(issue, ownerOf(message));
  const pointer = pointerOf(issue);
  const name = pointer === undefined ? UNNAMED_PART : pointer || ROOT_NAMES[role];
  const part = role === 'arguments' ? 'arguments' : 'result';
  return { rule: `${role}/${id}`, message: `${name} ${predicate}`, part, pointer, place: message.place };
}

/** The string that a validator got in place of the whole object, if that string contains the object. */
export function doubleEncodedValue(issues: readonly Issue[], root: JsonNode | undefined): JsonNode | undefined {
  const value = root ?? issues.find(({ path, keyword }) => path?.length === 0 && keyword === 'type')?.value;
  return value && decodedContainer(value) ? value : undefined;
}

export async function explainIssues(
  reported: readonly Issue[],
  evidence: ValueEvidence,
  validator: Validator,
): Promise<ValueProblem[]> {
  const stated = withoutEffects(reported);
  const located = evidence.root && locateAll(evidence.root, stated);
  const known = located ? evidence : { ...evidence, root: undefined };
  const issues = located ?? stated;
  const rebuilt = new Set(issues.filter((issue) => ImpliedPart.canRebuild(issue, located !== undefined)));
  // Values with no path are different parts, so they cannot share one implied value.
  const unnamed = [...rebuilt].filter(({ path, property }) => !path && property === undefined);
  const groups = [[...rebuilt].filter((issue) => !unnamed.includes(issue)), ...unnamed.map((issue) => [issue])];
  const problems: ValueProblem[] = [];
  for (const group of groups) {
    const explained = await validateAgain(group, known, validator);
    // Our validator may accept what another one rejects, such as 5.0 for an integer.
    problems.push(...(explained.length > 0 ? explained : group.map((issue) => describeIssue(issue, known))));
  }
  const [first] = problems;
  if (first && evidence.role === 'arguments' && evidence.message.value?.text === '{}')
    first.message += ` ${EMPTY_ADVICE}`;
  for (const issue of issues) if (!rebuilt.has(issue)) problems.push(describeIssue(issue, known));
  return problems;
}
