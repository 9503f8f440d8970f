import { getOrCreate } from '../../../collections';
import { WideNumber } from '../../../json/exact';
import type { JsonNode } from '../../../json/node';
import { isContainer, type Json, type Key } from '../../../json/value';
import { kindOf } from '../../../schema/meaning/shape';
import type { Violation } from '../../../schema/violation';
import { shorten } from '../../../text';
import type { ValueCause, ExplainContext } from './cause';
import { constraintCause } from './constraints';
import { isAboutKeys, keyCauses } from './keys';
import { isOfWrongKind, kindCause } from './kinds';

/** Finds the causes of a list of violations. The violations of one part are explained together. */
export function causesOf(violations: readonly Violation[], context: ExplainContext): ValueCause[] {
  const byParent = new Map<Json | undefined, Map<Key, Violation[]>>();
  const parts: Violation[][] = [];
  const hasOtherKeyword = violations.some(({ keyword }) => keyword !== 'unevaluatedProperties');
  for (const violation of violations) {
    // A failed subschema evaluates no properties, so the properties that it declares are wrongly reported as unknown.
    if (hasOtherKeyword && violation.keyword === 'unevaluatedProperties' && isDeclared(violation, context)) continue;
    const { parent, key } = violation.value;
    const siblings = getOrCreate(byParent, parent?.value, () => new Map<Key, Violation[]>());
    const ofOnePart = getOrCreate(siblings, key, () => []);
    if (ofOnePart.length === 0) parts.push(ofOnePart);
    ofOnePart.push(violation);
  }
  return parts.flatMap((ofOnePart) => {
    // If the type is wrong, the other violations of this part are only consequences.
    const wrongKind = ofOnePart.findLast(isOfWrongKind);
    if (wrongKind) return kindCause(wrongKind, context);
    const others = ofOnePart.filter((violation) => !isAboutKeys(violation));
    return [
      ...keyCauses(ofOnePart.filter(isAboutKeys), context),
      ...others.map((violation) => constraintCause(violation, context)),
    ];
  });
}

function isDeclared({ value, property }: Violation, { shapesAt }: ExplainContext): boolean {
  return property !== undefined && shapesAt(value).some((shape) => shape.declares(property));
}

/** Integers that `JSON.parse` would change. */
export function unsafeIntegers(root: JsonNode, { nameOf }: ExplainContext): ValueCause[] {
  const causes: ValueCause[] = [];
  const visit = (part: JsonNode): void => {
    if (isContainer(part.value)) return part.children().forEach(visit);
    const { exact, value } = part;
    if (!(exact instanceof WideNumber) || kindOf(exact) !== 'integer' || Number.isSafeInteger(value)) return;
    const describe = (): string =>
      `${nameOf(part)} is ${shorten(exact.literal)}, which is beyond 2^53, so JavaScript reads it as ${value as number}. Declare it as a string, and send it as one.`;
    causes.push({ id: 'unsafe-integer', part, describe });
  };
  if (root.document.hasWideNumber) visit(root);
  return causes;
}
