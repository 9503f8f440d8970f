import { getOrCreate } from '../collections';
import type { Schema } from '../formats/events';
import { hasWideNumber } from '../json/exact';
import type { JsonNode } from '../json/node';
import { LIMITS } from '../limits';
import { shorten } from '../text';
import { compileWithAjv } from './engines/ajv';
import type { Validator } from './engines/pass';
import { survey, type SchemaError, type Survey } from './schema-errors';
import { asJsonSchema, pastedNode } from './gemini';
import { Stopped } from './time-limit';
import type { Validation, Violation } from './violation';

type Checker = (value: JsonNode) => Validation;

const PASSED: Validation = { state: 'passed', violations: [] };
const SECONDS = `${LIMITS.validationMs / 1000} s`;

const checkers = new WeakMap<JsonNode, Checker | Promise<Checker>>();

/** A value against a schema. It is a promise only on a schema's first use, and only when Hyperjump must be loaded. */
export function validate(schema: Schema, value: JsonNode): Validation | Promise<Validation> {
  const checker = checkers.get(schema.node) ?? getOrCreate(checkers, schema.node, () => createChecker(schema));
  return checker instanceof Promise ? checker.then((check) => check(value)) : checker(value);
}

function createChecker(schema: Schema): Checker | Promise<Checker> {
  const surveyed = survey(schema);
  const [fault] = surveyed.faults;
  if (fault) {
    const refusal = unreadable(schema, fault);
    return () => refusal;
  }
  const root = asJsonSchema(schema);
  if (!surveyed.isBeyondAjv) return checkerOf(schema, surveyed, compileWithAjv(root));
  return import('./engines/hyperjump')
    .then(({ compileWithHyperjump }) => compileWithHyperjump(root))
    .then(
      (validator) => checkerOf(schema, surveyed, validator),
      (error: Error) => () => failure(schema, surveyed, error),
    )
    .then((checker) => (checkers.set(schema.node, checker), checker));
}

function checkerOf(schema: Schema, surveyed: Survey, validator: Validator): Checker {
  const isSchemaWide = isWide(asJsonSchema(schema));
  const asPasted = (violation: Violation): Violation => ({ ...violation, rule: pastedNode(schema, violation.rule) });
  let overrun: Validation | undefined;
  return (value) => {
    if (overrun) return overrun;
    const isExact = isSchemaWide || isWide(value);
    if (isExact && surveyed.isBeyondAjv && isSensitiveToRounding(schema, value)) {
      const reason = `${schema.field} needs the validator that cannot compare numbers too long for a double, and one is here.`;
      return { state: 'unchecked', reason, rule: schema.node, isPastLimit: true };
    }
    try {
      const { violations, badFormats } = validator(value, isExact);
      if (violations.length === 0 && !badFormats) return PASSED;
      const state = violations.length > 0 ? 'failed' : 'passed';
      if (!schema.dialect) return { state, violations, badFormats };
      return { state, violations: violations.map(asPasted), badFormats: badFormats?.map(asPasted) };
    } catch (error) {
      const outcome = failure(schema, surveyed, error as Error);
      // A schema that has used up the limit once would do so again for each of a thousand calls.
      if (error instanceof Stopped && error.pattern === undefined) overrun = outcome;
      return outcome;
    }
  };
}

function isWide(node: JsonNode): boolean {
  return node.document.hasWideNumber && hasWideNumber(node.exact);
}

/** A wide bound, such as that of int64, changes nothing for a value whose numbers are all far from it. */
function isSensitiveToRounding(schema: Schema, value: JsonNode): boolean {
  if (isWide(value)) return true;
  const wide = new Set<unknown>();
  const visit = (node: JsonNode, found: (part: JsonNode) => unknown): boolean =>
    typeof node.value === 'number' ? found(node) === true : node.children().some((child) => visit(child, found));
  const hasWideDivisor = visit(asJsonSchema(schema), (part) => {
    if (part.exact !== part.value) wide.add(part.value);
    return part.exact !== part.value && part.key === 'multipleOf';
  });
  return hasWideDivisor || visit(value, (part) => wide.has(part.value));
}

function unreadable({ field }: Schema, { kind, place, detail }: SchemaError): Validation {
  const isPastLimit = kind === 'explosion';
  const isOutOfReach = kind === 'remote' || kind === 'dialect';
  const state = isPastLimit || isOutOfReach ? 'cannot be used' : 'is broken';
  const advice = kind === 'remote' ? ' Paste that schema into $defs to get a verdict.' : '';
  return {
    state: 'unchecked',
    reason: `${field} ${state}: ${detail}.${advice}`,
    rule: place,
    isPastLimit,
    isOutOfReach,
  };
}

function failure(schema: Schema, { patterns }: Survey, error: Error): Validation {
  const pattern = error instanceof Stopped ? error.pattern : undefined;
  const place = pattern === undefined ? undefined : patterns.get(pattern);
  let reason = `${schema.field} could not be applied: ${shorten(error.message, 200).replace(/\.$/, '')}.`;
  if (pattern !== undefined)
    reason = `The pattern ${shorten(pattern, 120)} in ${schema.field} ran for more than ${SECONDS} and was stopped. Rewrite it so that no text can match in many ways.`;
  else if (error instanceof Stopped)
    reason = `Checking against ${schema.field} took more than ${SECONDS} and was stopped.`;
  else if (error instanceof RangeError) reason = `${schema.field} loops, or nests too deeply to follow.`;
  return { state: 'unchecked', reason, rule: place ? pastedNode(schema, place) : schema.node, isPastLimit: true };
}
