import type { Schema } from '../../formats/events';
import { equal, type Exact } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import { LIMITS } from '../../limits';
import { asJsonSchema, pastedNode } from '../gemini';
import { rejectingKeywordAmong } from '../meaning/rejection';
import { inspectSchema } from '../schema-errors';
import type { Validator } from '../validator';
import { findExample, provedExample } from './examples';
import { describeMismatch, type Mismatch } from './mismatch';
import { Inclusion } from './inclusion';

export type SchemaSide = 'first' | 'second';

/** One place where a schema rejects, or may reject, a value that the other accepts. */
export interface SchemaDifference {
  /** The side that is stricter here. */
  stricter: SchemaSide;
  /** The place in the value. */
  pointer: string;
  /** The stricter side's keyword, as pasted. */
  rule: JsonNode;
  /** What the stricter side does, to follow its name: `requires /point/lat`. */
  clause: string;
  /** A JSON value that passed the other side and failed this one. Undefined if none was found. */
  example?: string;
  /** It occurs only with a property that the other side allows but does not declare, such as a new optional one. */
  isUndeclared: boolean;
}

export interface SchemaComparison {
  /** The first schema relative to the second. `different` means that each rejects a value that the other accepts. */
  relation: 'same' | 'stricter' | 'looser' | 'different' | 'undecided';
  differences: SchemaDifference[];
  /** How many more differences were found but not examined, because of a limit. */
  omitted: number;
}

type Mismatches = Record<SchemaSide, Mismatch[]>;

/** Cached, because a caller first asks whether two schemas differ, and then how. */
const lastComparison = new WeakMap<JsonNode, { second: JsonNode; isFirstStrict: boolean; mismatches: Mismatches }>();

const areIdentical = (a: Schema, b: Schema): boolean => a.dialect === b.dialect && equal(a.node.exact, b.node.exact);

function findMismatches(first: Schema, second: Schema, isFirstStrict: boolean): Mismatches {
  if (areIdentical(first, second)) return { first: [], second: [] };
  const [a, b] = [asJsonSchema(first), asJsonSchema(second)];
  const cached = lastComparison.get(a);
  if (cached?.second === b && cached.isFirstStrict === isFirstStrict) return cached.mismatches;
  const mismatches = {
    first: new Inclusion(b, a, { strict: isFirstStrict ? 'outer' : undefined }).findMismatches(),
    second: new Inclusion(a, b, { strict: isFirstStrict ? 'inner' : undefined }).findMismatches(),
  };
  lastComparison.set(a, { second: b, isFirstStrict, mismatches });
  return mismatches;
}

/** Whether `compareSchemas` would say `same`. It compiles nothing, so it is cheap enough for a whole catalog. */
export function areEquivalent(first: Schema, second: Schema, isFirstStrict = false): boolean {
  return Object.values(findMismatches(first, second, isFirstStrict)).every((mismatches) => mismatches.length === 0);
}

/** Whether the second rejects a value that uses only properties that the first declares. It ignores patterns. */
export function rejectsDeclaredValue(first: Schema, second: Schema, isFirstStrict = false): boolean {
  const isRejected = (schema: Schema, value: Exact): boolean =>
    rejectingKeywordAmong(asJsonSchema(schema), [asJsonSchema(schema)], value) !== undefined;
  return findMismatches(first, second, isFirstStrict)
    .second.slice(0, LIMITS.schemaDifferences)
    .some(
      (mismatch) =>
        !mismatch.isUndeclared &&
        mismatch.candidates().some((value) => isRejected(second, value) && !isRejected(first, value)),
    );
}

/**
 * Compares two schemas by the values that they accept. With `isFirstStrict`, the first is read as OpenAI's strict form:
 * a required property that may be null counts as optional, and closing an object is no difference in itself.
 */
export async function compareSchemas(
  first: Schema,
  second: Schema,
  validator: Validator,
  isFirstStrict = false,
): Promise<SchemaComparison> {
  const mismatches = findMismatches(first, second, isFirstStrict);
  const differences = [
    ...(await examine(mismatches.second, 'second', first, second, validator)),
    ...(await examine(mismatches.first, 'first', second, first, validator)),
  ];
  const omitted = mismatches.first.length + mismatches.second.length - differences.length;
  return { relation: relationOf(differences), differences, omitted };
}

/** The half of `compareSchemas` in which the second schema is stricter. */
export function findRestrictions(first: Schema, second: Schema, validator: Validator): Promise<SchemaDifference[]> {
  const mismatches = areIdentical(first, second)
    ? []
    : new Inclusion(asJsonSchema(first), asJsonSchema(second)).findMismatches();
  return examine(mismatches, 'second', first, second, validator);
}

async function examine(
  mismatches: Mismatch[],
  stricter: SchemaSide,
  accepting: Schema,
  rejecting: Schema,
  validator: Validator,
): Promise<SchemaDifference[]> {
  const differences: SchemaDifference[] = [];
  const areValid =
    mismatches.length > 0 && [accepting, rejecting].every((schema) => inspectSchema(schema).errors.length === 0);
  let remaining = LIMITS.differenceExampleCharacters;
  for (const mismatch of mismatches.slice(0, LIMITS.schemaDifferences)) {
    if (remaining < 0) break;
    const proved = areValid
      ? provedExample(mismatch, asJsonSchema(accepting), asJsonSchema(rejecting), validator)
      : undefined;
    const example = proved ?? (await findExample(mismatch, accepting, rejecting, validator));
    remaining -= example?.length ?? 0;
    differences.push({
      stricter,
      pointer: mismatch.pointer,
      rule: pastedNode(rejecting, mismatch.rule),
      clause: describeMismatch(mismatch),
      example,
      isUndeclared: mismatch.isUndeclared === true,
    });
  }
  return differences;
}

function relationOf(differences: SchemaDifference[]): SchemaComparison['relation'] {
  const suspected = new Set(differences.map(({ stricter }) => stricter));
  const proved = new Set(differences.filter(({ example }) => example !== undefined).map(({ stricter }) => stricter));
  if (proved.size < suspected.size) return 'undecided';
  if (proved.has('first')) return proved.has('second') ? 'different' : 'stricter';
  return proved.has('second') ? 'looser' : 'same';
}
