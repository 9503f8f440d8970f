import type { Schema } from '../../formats/events';
import { equal, stringify, type Exact } from '../../json/exact';
import { JsonNode } from '../../json/node';
import { childPointer } from '../../json/pointer';
import { brief, briefMember } from '../../json/wording';
import { asJsonSchema, pastedNode } from '../gemini';
import { rejectingKeywordAmong } from '../meaning/rejection';
import type { Validator } from '../validator';
import type { Mismatch } from './mismatch';
import { Inclusion } from './inclusion';
import { narrowedTo } from './narrow';

export type SchemaSide = 'first' | 'second';

/** One place where a schema refuses, or may refuse, what the other accepts. */
export interface SchemaDifference {
  /** The side that is stricter here. */
  stricter: SchemaSide;
  /** In the value. */
  pointer: string;
  /** The stricter side's keyword, as pasted. */
  rule: JsonNode;
  /** What the stricter side does, to follow its name: `requires /point/lat`. */
  clause: string;
  /** JSON that the validator saw the other side accept and this one refuse. Undefined where that cannot be decided. */
  example?: string;
  /** It takes a property that the other side allows but does not declare, as when an optional one is added. */
  isUndeclared: boolean;
}

export interface SchemaComparison {
  /** The first schema against the second. `different`: each refuses something that the other accepts. */
  relation: 'same' | 'stricter' | 'looser' | 'different' | 'undecided';
  differences: SchemaDifference[];
}

const MOST_DIFFERENCES = 30;
/** Characters of examples for one side. Each repeats all that is required, so a very wide schema gets few. */
const MOST_EXAMPLE_TEXT = 100_000;
const MOST_TRIES = 24;

type Doubts = Record<SchemaSide, Mismatch[]>;

/** A caller first asks whether two schemas differ, and then how. */
const latest = new WeakMap<JsonNode, { second: JsonNode; isFirstStrict: boolean; doubts: Doubts }>();

function doubtsOf(first: Schema, second: Schema, isFirstStrict: boolean): Doubts {
  if (first.dialect === second.dialect && equal(first.node.exact, second.node.exact)) return { first: [], second: [] };
  const [a, b] = [asJsonSchema(first), asJsonSchema(second)];
  const known = latest.get(a);
  if (known?.second === b && known.isFirstStrict === isFirstStrict) return known.doubts;
  const doubts = {
    first: new Inclusion(b, a, isFirstStrict ? 'outer' : undefined).doubts(),
    second: new Inclusion(a, b, isFirstStrict ? 'inner' : undefined).doubts(),
  };
  latest.set(a, { second: b, isFirstStrict, doubts });
  return doubts;
}

/** Whether `compareSchemas` would say `same`. It compiles nothing, so it is cheap enough for a whole catalog. */
export function areEquivalent(first: Schema, second: Schema, isFirstStrict = false): boolean {
  return Object.values(doubtsOf(first, second, isFirstStrict)).every((doubts) => doubts.length === 0);
}

/** As cheaply: whether the second refuses a value that keeps to what the first declares. Patterns are not read. */
export function rejectsDeclaredValue(first: Schema, second: Schema, isFirstStrict = false): boolean {
  const isRefused = (schema: Schema, value: Exact): boolean =>
    rejectingKeywordAmong(asJsonSchema(schema), [asJsonSchema(schema)], value) !== undefined;
  return doubtsOf(first, second, isFirstStrict)
    .second.slice(0, MOST_DIFFERENCES)
    .some(
      (doubt) =>
        !doubt.isUndeclared && doubt.candidates().some((value) => isRefused(second, value) && !isRefused(first, value)),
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
  const doubts = doubtsOf(first, second, isFirstStrict);
  const differences: SchemaDifference[] = [];
  for (const [stricter, refusing, accepting] of [
    ['second', second, first],
    ['first', first, second],
  ] as const) {
    let room = MOST_EXAMPLE_TEXT;
    for (const doubt of doubts[stricter].slice(0, MOST_DIFFERENCES)) {
      if (room < 0) break;
      const example = await confirm(doubt, accepting, refusing, validator);
      room -= example?.length ?? 0;
      differences.push({
        stricter,
        pointer: doubt.pointer,
        rule: pastedNode(refusing, doubt.rule),
        clause: describe(doubt),
        example,
        isUndeclared: doubt.isUndeclared === true,
      });
    }
  }
  return { relation: relationOf(differences), differences };
}

function relationOf(differences: SchemaDifference[]): SchemaComparison['relation'] {
  const [first, second] = (['first', 'second'] as const).map((side) => {
    const own = differences.filter(({ stricter }) => stricter === side);
    return own.length === 0 ? false : own.some(({ example }) => example !== undefined) || undefined;
  });
  if (first === undefined || second === undefined) return 'undecided';
  return first ? (second ? 'different' : 'stricter') : second ? 'looser' : 'same';
}

async function confirm(
  doubt: Mismatch,
  accepting: Schema,
  refusing: Schema,
  validator: Validator,
): Promise<string | undefined> {
  const texts = new Set(doubt.candidates().map((value) => stringify(value)));
  for (const text of [...texts].slice(0, MOST_TRIES)) {
    const value = JsonNode.parse(text) as JsonNode;
    const refusal = await validator.bind(narrowedTo(value, refusing)).validate(value);
    if (refusal.state !== 'failed') continue;
    const isRefusedThere = refusal.violations.some(({ value: { pointer }, property }) => {
      const at = `${property === undefined ? pointer : childPointer(pointer, property)}/`;
      return at.startsWith(`${doubt.pointer}/`) || `${doubt.pointer}/`.startsWith(at);
    });
    if (isRefusedThere && (await validator.bind(narrowedTo(value, accepting)).validate(value)).state === 'passed')
      return text;
  }
  return undefined;
}

function describe({ pointer, rule }: Mismatch): string {
  if (rule.parent?.key === 'required' && typeof rule.key === 'number') return `requires ${pointer}`;
  if (rule.value === false) {
    const isAnyName = rule.key === 'additionalProperties' && /\/other_*$/.test(pointer);
    return isAnyName ? `allows no undeclared property such as ${pointer}` : `does not allow ${pointer || 'any value'}`;
  }
  const wording = rule.parent ? briefMember(rule, 100) : brief(rule, 100);
  return `has ${wording} ${pointer === '' ? 'at the root' : `on ${pointer}`}`;
}
