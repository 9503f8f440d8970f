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

/** The causes behind a list of violations, part by part. */
export function causesOf(violations: readonly Violation[], setting: ExplainContext): ValueCause[] {
  const byParent = new Map<Json | undefined, Map<Key, Violation[]>>();
  const parts: Violation[][] = [];
  const isSecondary = violations.some(({ keyword }) => keyword !== 'unevaluatedProperties');
  for (const violation of violations) {
    // A subschema that fails evaluates nothing, so every property that it declares looks unknown too.
    if (isSecondary && violation.keyword === 'unevaluatedProperties' && isDeclared(violation, setting)) continue;
    const { parent, key } = violation.value;
    const siblings = getOrCreate(byParent, parent?.value, () => new Map<Key, Violation[]>());
    if (getOrCreate(siblings, key, () => []).push(violation) === 1) parts.push(siblings.get(key)!);
  }
  return parts.flatMap((ofOnePart) => {
    // Whatever else is said of a value of the wrong kind follows from that.
    const wrongKind = ofOnePart.findLast(isOfWrongKind);
    if (wrongKind) return kindCause(wrongKind, setting);
    const aboutKeys = ofOnePart.filter(isAboutKeys);
    const others = ofOnePart.filter((violation) => !isAboutKeys(violation));
    const constraints = others.map((violation) => constraintCause(violation, setting));
    return aboutKeys.length > 0 ? [...keyCauses(aboutKeys, setting), ...constraints] : constraints;
  });
}

function isDeclared({ value, property }: Violation, { shapesAt }: ExplainContext): boolean {
  return shapesAt(value).some((shape) => shape.declares(property!));
}

/** Integers that `JSON.parse` would change. */
export function unsafeIntegers(whole: JsonNode, { nameOf }: ExplainContext): ValueCause[] {
  const causes: ValueCause[] = [];
  const visit = (part: JsonNode): void => {
    if (isContainer(part.value)) return part.children().forEach(visit);
    const { exact, value } = part;
    if (!(exact instanceof WideNumber) || kindOf(exact) !== 'integer' || Number.isSafeInteger(value)) return;
    const tell = (): string =>
      `${nameOf(part)} is ${shorten(exact.literal)}, which is beyond 2^53, so JavaScript reads it as ${value as number}. Declare it as a string, and send it as one.`;
    causes.push({ id: 'unsafe-integer', part, describe: tell });
  };
  if (whole.document.hasWideNumber) visit(whole);
  return causes;
}
