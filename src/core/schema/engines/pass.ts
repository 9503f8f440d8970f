import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { JsonNode } from '../../json/node';
import { LIMITS } from '../../limits';
import { compilePattern } from '../pattern';
import { Stopped, watchedTest } from '../time-limit';
import type { Violation } from '../violation';

/** A compiled schema. `isExact` says that the value or the schema has a number that a double cannot hold. */
export type Validator = (value: JsonNode, isExact: boolean) => Outcome;

export interface Outcome {
  violations: readonly Violation[];
  badFormats?: readonly Violation[];
}

const SOUND: Outcome = { violations: [] };
const STEPS_BETWEEN_LOOKS_AT_THE_CLOCK = 4096;

/** The formats that JSON Schema defines and ajv-formats checks. Any other is a mere label. */
const FORMATS = new Set(
  'date time date-time duration email hostname ipv4 ipv6 uri uri-reference uuid json-pointer'.split(' '),
);
/** Some of those checks take quadratic time, and longer texts are data URIs at best. */
const LONGEST_FORMATTED = 2048;

// Validation is synchronous, so one pass is under way at a time.
let assertsFormats = false;
let sawBadFormat = false;
let steps = 0;
let deadline = 0;

/**
 * Takes the verdict from a pass in which `format` always holds. If one did not, a second pass asserts it, so that a
 * breach in a branch that does not apply is not reported.
 */
export function inPasses(find: (value: JsonNode) => readonly Violation[] | undefined, value: JsonNode): Outcome {
  assertsFormats = sawBadFormat = false;
  steps = 0;
  const violations = find(value);
  if (!sawBadFormat) return violations ? { violations } : SOUND;
  assertsFormats = true;
  return { violations: violations ?? [], badFormats: find(value)?.filter(({ keyword }) => keyword === 'format') };
}

/** Called wherever work can multiply. Throws `Stopped` past the time limit. */
export function step(): void {
  if (++steps % STEPS_BETWEEN_LOOKS_AT_THE_CLOCK !== 0) return;
  if (steps === STEPS_BETWEEN_LOOKS_AT_THE_CLOCK) deadline = Date.now() + LIMITS.validationMs;
  else if (Date.now() > deadline) throw new Stopped();
}

export function formatTest(name: string): ((value: unknown) => boolean) | undefined {
  if (!FORMATS.has(name)) return undefined;
  const format = fullFormats[name as keyof typeof fullFormats];
  const check = (typeof format === 'object' && 'validate' in format ? format.validate : format) as
    RegExp | ((text: string) => boolean);
  return (value) => {
    if (typeof value !== 'string' || value.length > LONGEST_FORMATTED) return true;
    if (check instanceof RegExp ? check.test(value) : check(value)) return true;
    sawBadFormat = true;
    return !assertsFormats;
  };
}

/** What both engines use in place of a `RegExp`. Ajv tells patterns apart by `toString`. */
export function watchedPattern(pattern: string): { test(text: string): boolean; toString(): string } {
  const regex = compilePattern(pattern);
  if (typeof regex === 'string') throw new Error(`A pattern is not a regular expression: ${regex}`);
  return { test: (text) => watchedTest(pattern, regex, text), toString: () => pattern };
}
