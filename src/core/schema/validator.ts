import { getOrCreate } from '../collections';
import type { Schema } from '../formats/events';
import { hasWideNumber, stringify } from '../json/exact';
import { JsonNode } from '../json/node';
import { LIMITS } from '../limits';
import { shorten } from '../text';
import { compileWithAjv } from './engines/ajv';
import { AjvCompiler } from './engines/ajv-compile';
import { Runtime, type EngineValidate } from './engines/runtime';
import { asJsonSchema, pastedNode } from './gemini';
import { inspectSchema, type SchemaError } from './schema-errors';
import { PatternRunner, TimeoutError, type WatchdogLink } from './time-limit';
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
  /** The keys of the checks that found no problem in it, and so need not run on an equal schema. */
  readonly passedChecks = new Set<string>();
  private parsed: JsonNode | undefined;

  constructor(private readonly text: string) {}

  /** A copy as JSON Schema. It does not keep a large input in memory, and what is cached for it stays cached. */
  get copy(): JsonNode {
    return (this.parsed ??= JsonNode.parse(this.text) as JsonNode);
  }
}

interface Compiled {
  validate: EngineValidate;
  usesHyperjump: boolean;
}

const PASSED: Validation = { state: 'passed', violations: [] };
const SECONDS = `${LIMITS.validationMs / 1000} s`;
const MAX_CACHED_CHARACTERS = 4_000_000;

/** Validates values against schemas, and owns all the state that this needs. */
export class Validator {
  private readonly runtime: Runtime;
  private readonly ajv: AjvCompiler;
  private readonly bound = new WeakMap<Schema, BoundSchema>();
  private readonly byText = new Map<string, SharedSchema>();
  private cachedCharacters = 0;

  /** Without a watchdog, nothing can stop a pattern that runs too long. */
  constructor(watchdog?: WatchdogLink) {
    this.runtime = new Runtime(watchdog && new PatternRunner(watchdog));
    this.ajv = new AjvCompiler(this.runtime);
  }

  bind(schema: Schema): BoundSchema {
    return this.bound.get(schema) ?? getOrCreate(this.bound, schema, () => this.createBound(schema));
  }

  private createBound(schema: Schema): BoundSchema {
    const shared = this.sharedFor(asJsonSchema(schema));
    let validate: BoundSchema['validate'] = (value) => {
      const compiled = shared.compiled ?? this.compile(schema, shared);
      if (!(compiled instanceof Promise)) return (validate = validateWith(compiled, schema))(value);
      return compiled.then(
        (loaded) => (validate = validateWith(loaded, schema))(value),
        (error: Error) => uncheckedAfter(error, schema),
      );
    };
    const { node, field, dialect } = schema;
    return { node, field, dialect, shared, validate: (value) => validate(value) };
  }

  private sharedFor({ document, value, exact }: JsonNode): SharedSchema {
    const text = document.hasWideNumber ? stringify(exact) : JSON.stringify(value);
    return getOrCreate(this.byText, text, () => {
      if (this.cachedCharacters > MAX_CACHED_CHARACTERS) {
        this.byText.clear();
        this.cachedCharacters = 0;
      }
      this.cachedCharacters += text.length;
      return new SharedSchema(text);
    });
  }

  private compile(schema: Schema, shared: SharedSchema): Compiled | Promise<Compiled> | SchemaError {
    const { errors, needsHyperjump } = inspectSchema(schema);
    if (errors[0]) return errors[0];
    return (shared.compiled = needsHyperjump
      ? this.loadHyperjump(shared)
      : { validate: compileWithAjv(shared.copy, this.ajv), usesHyperjump: false });
  }

  private async loadHyperjump(shared: SharedSchema): Promise<Compiled> {
    const { compileWithHyperjump } = await import('./engines/hyperjump');
    return (shared.compiled = { validate: await compileWithHyperjump(shared.copy, this.runtime), usesHyperjump: true });
  }
}

function validateWith(compiled: Compiled | SchemaError, schema: Schema): (value: JsonNode) => Validation {
  if ('kind' in compiled) {
    const unchecked = uncheckedFor(compiled, schema);
    return () => unchecked;
  }
  const root = asJsonSchema(schema);
  const isSchemaWide = isWide(root);
  // The engine reports nodes of the shared copy, which must become nodes of this schema.
  const inRoot = ({ parent, key }: JsonNode): JsonNode => (parent && inRoot(parent).get(key)) ?? root;
  const relocate = (violation: Violation): Violation => ({
    ...violation,
    rule: pastedNode(schema, inRoot(violation.rule)),
    schema: inRoot(violation.schema),
    alternatives: violation.alternatives?.map(relocate),
  });
  let timedOut: Validation | undefined;
  return (value) => {
    if (timedOut) return timedOut;
    const isExact = isSchemaWide || isWide(value);
    if (isExact && compiled.usesHyperjump && isSensitiveToRounding(root, value)) {
      const reason = `${schema.field} uses keywords that cannot be checked exactly when a number is too long for a double, as one is here.`;
      return { state: 'unchecked', reason, rule: schema.node, isPastLimit: true };
    }
    try {
      const { violations, badFormats } = compiled.validate(value, isExact);
      if (violations.length === 0 && !badFormats) return PASSED;
      const state = violations.length > 0 ? 'failed' : 'passed';
      return { state, violations: violations.map(relocate), badFormats: badFormats?.map(relocate) };
    } catch (error) {
      const unchecked = uncheckedAfter(error as Error, schema);
      // A schema that timed out once would probably time out again for each of a thousand calls.
      if (error instanceof TimeoutError && error.pattern === undefined) timedOut = unchecked;
      return unchecked;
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

function uncheckedFor({ kind, place, detail }: SchemaError, { field }: Schema): Validation {
  const isPastLimit = kind === 'too-large';
  const isOutOfReach = kind === 'remote' || kind === 'dialect';
  const state = isPastLimit || isOutOfReach ? 'cannot be used' : 'is broken';
  const advice = kind === 'remote' ? ' Paste that schema into $defs to get a verdict.' : '';
  const reason = `${field} ${state}: ${detail}.${advice}`;
  return { state: 'unchecked', reason, rule: place, isPastLimit, isUnsupported: isOutOfReach };
}

function uncheckedAfter(error: Error, schema: Schema): Validation {
  let reason = `${schema.field} could not be applied: ${shorten(error.message, 200).replace(/\.$/, '')}.`;
  let rule = schema.node;
  if (error instanceof TimeoutError && error.pattern !== undefined) {
    reason = `The pattern ${shorten(error.pattern, 120)} in ${schema.field} ran for more than ${SECONDS} and was stopped. Rewrite it so that no text can match in many ways.`;
    rule = pastedNode(schema, inspectSchema(schema).patterns.get(error.pattern) ?? rule);
  } else if (error instanceof TimeoutError) {
    reason = `Checking against ${schema.field} took more than ${SECONDS} and was stopped.`;
  } else if (error instanceof RangeError) reason = `${schema.field} loops, or nests too deeply to follow.`;
  return { state: 'unchecked', reason, rule, isPastLimit: true };
}
