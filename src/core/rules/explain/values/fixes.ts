import { sourcePassage } from '../../../json/passage';
import { Payload } from '../../../json/payload';
import type { BoundSchema } from '../../../schema/validator';
import type { Violation } from '../../../schema/violation';
import { count } from '../../../text';
import { checkValue, type Check } from '../../checks';
import type { Fix } from '../../finding';
import type { ValueEdit } from './cause';
import { causesOf } from './causes';
import { applyEdits } from './edits';
import { createExplainContext } from './context';

/** One mend can uncover the next, as when a key is renamed and its value is then a string. */
const ROUNDS = 4;
/** Whether a mend makes the value pass is worked out for the message only up to this size. The fix has no limit. */
const LONGEST_TRIED_AT_ONCE = 100_000;

function edited(value: Payload, edits: readonly ValueEdit[]): Payload {
  return Payload.text(sourcePassage(applyEdits(value.passage.text, value.node!, edits)));
}

/** Whether a copy with these edits is known to pass all the schemas. */
export function passesWith(value: Payload, edits: () => ValueEdit[], schemas: readonly BoundSchema[]): boolean {
  if (value.passage.text.length > LONGEST_TRIED_AT_ONCE) return false;
  const copy = edited(value, edits());
  return schemas
    .map((schema) => checkValue(copy, schema))
    .every((check) => 'state' in check && check.state === 'passed');
}

/** Each violation as a text that is the same for a copy of the value. */
function faultsOf(check: Check): string[] {
  const nameOf = ({ value, rule, property }: Violation): string =>
    JSON.stringify([value.pointerIn(check.value!.node!), rule.pointer, property]);
  return check.state === 'unchecked' ? [] : check.violations.map(nameOf);
}

/** A fix is offered only if the copy has fewer faults, and no new one. */
function fixOf(title: string, before: Check, after: Check): Fix | undefined {
  if (after.state === 'unchecked') return undefined;
  if (after.state === 'failed') {
    const [old, left] = [new Set(faultsOf(before)), new Set(faultsOf(after))];
    if (left.size >= old.size || ![...left].every((fault) => old.has(fault))) return undefined;
  }
  return { title, before: before.value!.passage.text, after: after.value!.passage.text };
}

export async function fixWith(check: Check, title: string, edits: readonly ValueEdit[]): Promise<Fix | undefined> {
  return fixOf(title, check, await checkValue(edited(check.value!, edits), check.schema!));
}

/** Every mend at once, and then those that they uncover. */
export async function fixAll(check: Check): Promise<Fix | undefined> {
  let current = check;
  let changes = 0;
  for (let round = 0; round < ROUNDS && current.state === 'failed'; round++) {
    const causes = causesOf(current.violations, createExplainContext(current.value!.node!, check.schema, '', ''));
    const edits = causes.flatMap(({ suggest }) => suggest?.().edit ?? []);
    if (edits.length === 0) break;
    changes += edits.length;
    current = await checkValue(edited(current.value!, edits), check.schema!);
  }
  return fixOf(`Make all ${count(changes, 'change')}`, check, current);
}
