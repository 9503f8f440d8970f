import type { JsonNode } from '../../../json/node';
import { sourcePassage } from '../../../json/passage';
import { Payload } from '../../../json/payload';
import { LIMITS } from '../../../limits';
import type { BoundSchema } from '../../../schema/validator';
import type { Violation } from '../../../schema/violation';
import { count } from '../../../text';
import { checkValue, type Check } from '../../checks';
import type { Fix } from '../../finding';
import type { ValueCause, ValueEdit } from './cause';
import { causesOf } from './causes';
import { createExplainContext } from './context';
import { applyEdits } from './edits';

/** For a longer value, a fix is validated only when the user opens it. */
const MAX_EAGER_FIX_CHARACTERS = 100_000;

/** A check that has a value, a schema and a verdict. */
export interface ValidatedValue {
  payload: Payload;
  root: JsonNode;
  schema: BoundSchema;
  violations: readonly Violation[];
  badFormats?: readonly Violation[];
}

export function validatedValueOf(check: Check): ValidatedValue | undefined {
  const { value: payload, schema } = check;
  if (check.state === 'unchecked' || !payload?.node || !schema) return undefined;
  return { payload, root: payload.node, schema, violations: check.violations, badFormats: check.badFormats };
}

function editsOf(causes: readonly ValueCause[]): ValueEdit[] {
  return causes.flatMap(({ suggest }) => suggest?.().edit ?? []);
}

function editedCopy({ payload, root }: ValidatedValue, edits: readonly ValueEdit[]): Payload {
  return Payload.text(sourcePassage(applyEdits(payload.passage.text, root, edits)));
}

async function validateCopy(value: ValidatedValue, edits: readonly ValueEdit[]): Promise<ValidatedValue | undefined> {
  return validatedValueOf(await checkValue(editedCopy(value, edits), value.schema));
}

/** Whether a copy with the suggested edits is known to pass its own schema and `otherSchemas`. */
export function passesAfterFix(
  value: ValidatedValue,
  causes: readonly ValueCause[],
  otherSchemas: readonly BoundSchema[],
): boolean {
  if (value.payload.passage.text.length > MAX_EAGER_FIX_CHARACTERS) return false;
  const copy = editedCopy(value, editsOf(causes));
  return [...new Set([value.schema, ...otherSchemas])]
    .map((schema) => checkValue(copy, schema))
    .every((check) => 'state' in check && check.state === 'passed');
}

/** Keys that identify the same violation in a value and in its copy. */
function violationKeys({ root, violations }: ValidatedValue): Set<string> {
  return new Set(
    violations.map(({ value, rule, property }) => JSON.stringify([value.pointerIn(root), rule.pointer, property])),
  );
}

/** A fix is offered only if the copy passes, or has fewer violations and no new one. */
function toFix(title: string, before: ValidatedValue, after: ValidatedValue | undefined): Fix | undefined {
  if (!after) return undefined;
  if (after.violations.length > 0) {
    const [original, remaining] = [violationKeys(before), violationKeys(after)];
    if (remaining.size >= original.size || [...remaining].some((key) => !original.has(key))) return undefined;
  }
  return { title, before: before.payload.passage.text, after: after.payload.passage.text };
}

export async function fixCauses(
  value: ValidatedValue,
  causes: readonly ValueCause[],
  title: string,
): Promise<Fix | undefined> {
  return toFix(title, value, await validateCopy(value, editsOf(causes)));
}

/** Applies all suggestions, and repeats, because one fix can reveal another: a renamed key may have the wrong type. */
export async function fixAll(value: ValidatedValue): Promise<Fix | undefined> {
  let current: ValidatedValue | undefined = value;
  let changes = 0;
  for (let round = 0; round < LIMITS.valueFixRounds && current; round++) {
    const edits = editsOf(causesOf(current.violations, createExplainContext(current.root, value.schema, '', '')));
    if (edits.length === 0) break;
    changes += edits.length;
    current = await validateCopy(current, edits);
  }
  return toFix(`Make all ${count(changes, 'change')}`, value, current);
}
