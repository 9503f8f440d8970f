import { Validation, type ValidationContext } from '@hyperjump/json-schema/experimental';
import type { JsonNode as Instance } from '@hyperjump/json-schema/instance/experimental';
import { getOrCreate } from '../../collections';
import type { Violation } from '../violation';
import type { Recorder } from './hyperjump-recorder';
import { RefResults, type Runnable } from './ref-results';

type Context = ValidationContext & { dynamicAnchors?: object };
type Arguments = [instance: Instance, context: Context];

const evaluations = new WeakMap<object, Evaluation>();
const { interpret } = Validation;

/** Passes Hyperjump's steps through `RefResults`. A failure has violations only if there is a recorder. */
class Evaluation {
  private readonly results = new RefResults<Violation[], Arguments>();
  private readonly units = new Map<string, Runnable<Violation[], Arguments>>();
  /** The part of the value that is being evaluated. */
  private instance: Instance | undefined;

  constructor(private readonly recorder: Recorder | undefined) {}

  interpret(url: string, instance: Instance, context: Context): boolean {
    // `unevaluated*` needs the annotations of schemas for the same part, so only a step into a member is cached.
    if (this.instance && (this.instance === instance || instance.children.length === 0))
      return interpret(url, instance, context);
    const key = context.dynamicAnchors ? url + JSON.stringify(context.dynamicAnchors) : url;
    const unit = getOrCreate(this.units, key, () => ({ run: (...args: Arguments) => this.run(url, ...args) }));
    const failure = this.instance
      ? this.results.follow(unit, instance, context)
      : this.results.runRoot(unit, instance, context);
    if (failure) this.recorder?.addFailure(failure);
    return !failure;
  }

  private run(url: string, instance: Instance, context: Context): Violation[] | undefined {
    const outer = this.instance;
    this.instance = instance;
    const isValid = interpret(url, instance, context);
    this.instance = outer;
    return isValid ? undefined : (this.recorder?.takeFailure() ?? []);
  }
}

Validation.interpret = (url, instance, context) =>
  evaluations.get(context.ast)?.interpret(url, instance, context) ?? interpret(url, instance, context);

/** Runs one evaluation of the compiled schema `ast` with a cache of its own. */
export function withCache<Result>(ast: object, recorder: Recorder | undefined, evaluate: () => Result): Result {
  evaluations.set(ast, new Evaluation(recorder));
  try {
    return evaluate();
  } finally {
    evaluations.delete(ast);
  }
}
