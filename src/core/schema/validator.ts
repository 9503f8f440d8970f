import { getOrCreate, type NonEmptyArray } from '../collections';
import type { Schema } from '../formats/events';
import { hasWideNumber, stringify } from '../json/exact';
import { JsonNode } from '../json/node';
import { isIdentical, type Json } from '../json/value';
import { LIMITS } from '../limits';
import { boundsOf, type SchemaBounds } from './bounds';
import { compileWithAjv } from './engines/ajv';
import { AjvCompiler } from './engines/ajv-compile';
import { Runtime, type EngineValidate } from './engines/runtime';
import { asJsonSchema, pastedNode } from './gemini';
import { inspectSchema, type SchemaError } from './schema-errors';
import { PatternRunner, TimeoutError, type WatchdogLink } from './time-limit';
import { uncheckedAfter, uncheckedFor } from './unchecked';
import type { Validation, Violation } from './violation';

/** A schema that can validate values. It is compiled on first use. */
export interface BoundSchema extends Schema {
  /** Returns a promise only while Hyperjump is loading or compiling the schema. */
  validate(value: JsonNode): Validation | Promise<Validation>;
  readonly shared: SharedSchema;
}

/** What is known about all schemas with the same text. A file may repeat one schema in every conversation. */
export class SharedSchema {
  compiled: Compiled | Promise<Compiled> | undefined;
  /** The rules for all schemas found no problem in it, and so need not run on an equal schema. */
  hasPassedRules = false;
  /** By target and conditions: the last definition with this schema in which the target found no problem. */
  readonly lastPassedDefinition = new Map<string, Json>();
  /** A schema that timed out once would probably time out again for each of a thousand calls. */
  hasTimedOut = false;
  /** Set if it has unusable keywords. */
  bounds: SchemaBounds | undefined;
  private parsed: JsonNode | undefined;

  constructor(private readonly text: string) {}

  get limitMs(): number {
    return this.hasTimedOut ? LIMITS.validationRetryMs : LIMITS.validationMs;
  }

  /** A copy as JSON Schema. It does not keep a large input in memory, and what is cached for it stays cached. */
  get copy(): JsonNode {
    return (this.parsed ??= JsonNode.parse(this.text) as JsonNode);
  }
}

type Validate = BoundSchema['validate'];

interface Compiled {
  validate: EngineValidate;
  usesHyperjump: boolean;
}

const PASSED: Validation = { state: 'passed', violations: [] };
const MAX_CACHED_CHARACTERS = 4_000_000;
const MAX_CACHED_NAMES = 10_000;

/** Validates values against schemas, and owns all the state that this needs. */
export class Validator {
  readonly runtime: Runtime;
  private readonly ajv: AjvCompiler;
  private bound = new WeakMap<Schema, BoundSchema>();
  private readonly byText = new Map<string, SharedSchema>();
  private readonly lastByTool = new Map<string | undefined, { value: Json; shared: SharedSchema }>();
  private cachedCharacters = 0;

  /** Without a watchdog, nothing can stop a pattern that runs too long. */
  constructor(watchdog?: WatchdogLink) {
    this.runtime = new Runtime(watchdog && new PatternRunner(watchdog));
    this.ajv = new AjvCompiler(this.runtime);
  }

  bind(schema: Schema): BoundSchema {
    return this.bound.get(schema) ?? getOrCreate(this.bound, schema, () => this.createBound(schema));
  }

  /** Call it between conversations. The garbage collector is slow to free the entries of an old `WeakMap`. */
  forgetBindings(): void {
    this.bound = new WeakMap();
  }

  /** The same as `bind(schema).shared`, but cheaper for a schema that validates no value. */
  sharedOf(schema: Schema): SharedSchema {
    return this.sharedFor(asJsonSchema(schema));
  }

  private createBound(schema: Schema): BoundSchema {
    const shared = this.sharedOf(schema);
    let validate: Validate | undefined;
    const { node, field, dialect } = schema;
    return { node, field, dialect, shared, validate: (value) => (validate ??= this.prepare(schema, shared))(value) };
  }

  private prepare(schema: Schema, shared: SharedSchema): Validate {
    const compiled = this.compile(schema, shared);
    if (!Array.isArray(compiled)) return this.whenLoaded(compiled, schema, shared);
    const blocking = compiled.find(({ keyword }) => !keyword);
    if (!blocking) return this.preparePartial(schema, shared, compiled);
    const unchecked = uncheckedFor(blocking, schema);
    return () => unchecked;
  }

  /** Validates with the usable keywords. A pass counts only if the value reaches none of the others. */
  private preparePartial(schema: Schema, shared: SharedSchema, errors: NonEmptyArray<SchemaError>): Validate {
    const { upper, lower } = (shared.bounds ??= boundsOf(shared.copy));
    const upperShared = this.sharedFor(upper);
    const compiled = this.compile({ node: upper, field: schema.field }, upperShared);
    if (Array.isArray(compiled)) return () => uncheckedFor(errors[0], schema);
    const validateUpper = this.whenLoaded(compiled, schema, upperShared);
    const lowerBound = this.bind({ node: lower, field: schema.field });
    const root = asJsonSchema(schema);
    const byPointer = new Map(errors.map((error) => [error.keyword?.parent.pointerIn(root), error]));
    const combine = (result: Validation, strict: Validation): Validation => {
      if (strict.state === 'passed') return result;
      const reached = strict.state === 'failed' ? strict.violations[0]?.schema.pointer : undefined;
      return uncheckedFor(byPointer.get(reached) ?? errors[0], schema, true);
    };
    return (value) =>
      andThen(validateUpper(value), (result) =>
        result.state === 'passed' ? andThen(lowerBound.validate(value), (strict) => combine(result, strict)) : result,
      );
  }

  private whenLoaded(compiled: Compiled | Promise<Compiled>, schema: Schema, shared: SharedSchema): Validate {
    if (!(compiled instanceof Promise)) return validateWith(compiled, schema, shared, this.runtime);
    let validate: Validate = (value) =>
      compiled.then(
        (loaded) => (validate = validateWith(loaded, schema, shared, this.runtime))(value),
        (error: Error) => uncheckedAfter(error, schema),
      );
    return (value) => validate(value);
  }

  /** A tool usually has the same schema in every conversation, and comparing is faster than building the text. */
  private sharedFor({ document, value, exact, parent }: JsonNode): SharedSchema {
    if (document.hasWideNumber) return this.sharedForText(stringify(exact));
    const toolName = parent?.string('name');
    const last = this.lastByTool.get(toolName);
    if (last && isIdentical(value, last.value)) {
      // The next equal schema is probably this same object, which needs no comparison.
      last.value = value;
      return last.shared;
    }
    const shared = this.sharedForText(JSON.stringify(value));
    if (this.lastByTool.size > MAX_CACHED_NAMES) this.lastByTool.clear();
    this.lastByTool.set(toolName, { value, shared });
    return shared;
  }

  private sharedForText(text: string): SharedSchema {
    return getOrCreate(this.byText, text, () => {
      if (this.cachedCharacters > MAX_CACHED_CHARACTERS) {
        this.byText.clear();
        this.lastByTool.clear();
        this.cachedCharacters = 0;
      }
      this.cachedCharacters += text.length;
      return new SharedSchema(text);
    });
  }

  private compile(schema: Schema, shared: SharedSchema): Compiled | Promise<Compiled> | NonEmptyArray<SchemaError> {
    if (shared.compiled) return shared.compiled;
    const { errors, needsHyperjump } = inspectSchema(schema);
    if (errors[0]) return errors as NonEmptyArray<SchemaError>;
    return (shared.compiled = needsHyperjump
      ? this.loadHyperjump(shared)
      : { validate: compileWithAjv(shared.copy, this.ajv), usesHyperjump: false });
  }

  private async loadHyperjump(shared: SharedSchema): Promise<Compiled> {
    const { compileWithHyperjump } = await import('./engines/hyperjump');
    return (shared.compiled = { validate: await compileWithHyperjump(shared.copy, this.runtime), usesHyperjump: true });
  }
}

function andThen(
  result: Validation | Promise<Validation>,
  next: (result: Validation) => Validation | Promise<Validation>,
): Validation | Promise<Validation> {
  return result instanceof Promise ? result.then(next) : next(result);
}

function validateWith(compiled: Compiled, schema: Schema, shared: SharedSchema, runtime: Runtime): Validate {
  const root = asJsonSchema(schema);
  const isSchemaWide = isWide(root);
  // The engine reports nodes of the shared copy, which must become nodes of this schema.
  const inRoot = ({ parent, key }: JsonNode): JsonNode => {
    const owner = parent && inRoot(parent);
    // `boundsOf` may have renamed a `oneOf`.
    return owner?.get(key) ?? owner?.get('oneOf') ?? root;
  };
  const relocate = (violation: Violation): Violation => ({
    ...violation,
    rule: pastedNode(schema, inRoot(violation.rule)),
    schema: inRoot(violation.schema),
    alternatives: violation.alternatives?.map(relocate),
  });
  return (value) => {
    const isExact = isSchemaWide || isWide(value);
    if (isExact && compiled.usesHyperjump && isSensitiveToRounding(root, value)) {
      const reason = `${schema.field} uses keywords that cannot be checked exactly when a number is too long for a double, as one is here.`;
      return { state: 'unchecked', reason, rule: schema.node, isPastLimit: true };
    }
    try {
      runtime.start(shared.limitMs);
      const { violations, badFormats } = compiled.validate(value, isExact);
      if (violations.length === 0 && !badFormats) return PASSED;
      const state = violations.length > 0 ? 'failed' : 'passed';
      return { state, violations: violations.map(relocate), badFormats: badFormats?.map(relocate) };
    } catch (error) {
      if (error instanceof TimeoutError && error.pattern === undefined) shared.hasTimedOut = true;
      return uncheckedAfter(error as Error, schema);
    }
  };
}

function isWide(node: JsonNode): boolean {
  return node.document.hasWideNumber && hasWideNumber(node.exact);
}

/** A bound that a double cannot hold, such as that of int64, does not matter if no number in the value is near it. */
function isSensitiveToRounding(root: JsonNode, value: JsonNode): boolean {
  const numbersIn = (node: JsonNode): JsonNode[] =>
    typeof node.value === 'number' ? [node] : node.children().flatMap(numbersIn);
  const wide = numbersIn(root).filter((number) => number.exact !== number.value);
  if (isWide(value) || wide.some(({ key }) => key === 'multipleOf')) return true;
  const rounded = new Set(wide.map((number) => number.value));
  return numbersIn(value).some((number) => rounded.has(number.value));
}
