import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { JsonNode } from '../../json/node';
import { LIMITS } from '../../limits';
import { isCheckedFormat } from '../formats';
import { compilePattern, matcherOf, type Matcher } from '../pattern';
import { TimeoutError, type PatternRunner } from '../time-limit';
import type { Violation } from '../violation';

/** A schema as an engine compiled it. `isExact` means that the value or the schema has a number too long for a double. */
export type EngineValidate = (value: JsonNode, isExact: boolean) => EngineResult;

export interface EngineResult {
  violations: readonly Violation[];
  badFormats?: readonly Violation[];
}

const VALID: EngineResult = { violations: [] };
const STEPS_PER_CLOCK_READ = 4096;

/** What compiled schemas of both engines call while they run. Validation is synchronous, so they can share it. */
export class Runtime {
  private limitMs: number = LIMITS.validationMs;
  private assertsFormats = false;
  private sawBadFormat = false;
  private steps = 0;
  private deadline = 0;

  constructor(private readonly patterns?: PatternRunner) {}

  /** Starts the time limit of one validation. */
  start(limitMs: number): void {
    this.limitMs = limitMs;
    this.steps = 0;
  }

  /**
   * The verdict comes from a pass in which `format` never fails. If that pass saw a bad format, a second pass asserts
   * `format`, so that a bad format in a branch that does not apply is not reported.
   */
  run(findViolations: (value: JsonNode) => readonly Violation[] | undefined, value: JsonNode): EngineResult {
    this.assertsFormats = this.sawBadFormat = false;
    const violations = findViolations(value);
    if (!this.sawBadFormat) return violations ? { violations } : VALID;
    this.assertsFormats = true;
    const badFormats = findViolations(value)?.filter(({ keyword }) => keyword === 'format');
    return { violations: violations ?? [], badFormats };
  }

  /** Called wherever the work can multiply. Throws a `TimeoutError` after the time limit. */
  step(): void {
    if (++this.steps % STEPS_PER_CLOCK_READ !== 0) return;
    if (this.steps === STEPS_PER_CLOCK_READ) this.deadline = Date.now() + this.limitMs;
    else if (Date.now() > this.deadline) throw new TimeoutError();
  }

  formatTest(name: string): ((value: unknown) => boolean) | undefined {
    if (!isCheckedFormat(name)) return undefined;
    const format = fullFormats[name as keyof typeof fullFormats];
    const check = (typeof format === 'object' && 'validate' in format ? format.validate : format) as
      RegExp | ((text: string) => boolean);
    return (value) => {
      if (typeof value !== 'string' || value.length > LIMITS.formatCharacters) return true;
      if (check instanceof RegExp ? check.test(value) : check(value)) return true;
      this.sawBadFormat = true;
      return !this.assertsFormats;
    };
  }

  /** A replacement for `RegExp` that has the time limit. Ajv uses `toString` as the cache key of a pattern. */
  regExp(pattern: string, regex = compilePattern(pattern)): Matcher & { toString(): string } {
    if (typeof regex === 'string') throw new Error(`A pattern is not a regular expression: ${regex}`);
    const matcher = matcherOf(pattern, regex);
    return {
      test: (text) => this.patterns?.test(pattern, matcher, text) ?? matcher.test(text),
      toString: () => pattern,
    };
  }
}
