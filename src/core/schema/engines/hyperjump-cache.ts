import { Validation, type ValidationContext } from '@hyperjump/json-schema/experimental';
import type { JsonNode as Instance } from '@hyperjump/json-schema/instance/experimental';
import { getOrCreate } from '../../collections';
import type { Violation } from '../violation';
import type { Recorder } from './hyperjump-recorder';

// Hyperjump evaluates every branch of a union in full, so a recursive union takes exponential time without a cache.

interface Evaluation {
  recorder?: Recorder;
  /** The part of the value that is being evaluated. */
  instance?: Instance;
  results: Map<Instance, Map<string, { isValid: boolean; violations?: Violation[] }>>;
}

const evaluations = new WeakMap<object, Evaluation>();
const { interpret } = Validation;

Validation.interpret = (url, instance, context: ValidationContext & { dynamicAnchors?: object }) => {
  const evaluation = evaluations.get(context.ast);
  // `unevaluated*` needs the annotations of schemas for the same part, so only a step into a member is cached.
  if (!evaluation || evaluation.instance === instance || instance.children.length === 0)
    return interpret(url, instance, context);
  const { recorder, instance: outer } = evaluation;
  const results = getOrCreate(evaluation.results, instance, () => new Map());
  const key = context.dynamicAnchors ? url + JSON.stringify(context.dynamicAnchors) : url;
  const known = results.get(key);
  if (known) {
    if (known.violations) recorder?.addFailure(known.violations);
    return known.isValid;
  }
  evaluation.instance = instance;
  const isValid = interpret(url, instance, context);
  evaluation.instance = outer;
  results.set(key, { isValid, violations: isValid ? undefined : recorder?.lastFailure() });
  return isValid;
};

/** Runs one evaluation of the compiled schema `ast` with a cache of its own. */
export function withCache<Result>(ast: object, recorder: Recorder | undefined, evaluate: () => Result): Result {
  evaluations.set(ast, { recorder, results: new Map() });
  try {
    return evaluate();
  } finally {
    evaluations.delete(ast);
  }
}
