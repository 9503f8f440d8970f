import { getOrCreate } from '../../collections';

/** The first argument is the part of the value. */
type Arguments = [value: unknown, ...rest: unknown[]];

export interface Runnable<Result, Args extends Arguments> {
  run(...args: Args): Result | undefined;
}

type Results<Result> = Map<object, Map<unknown, Result | undefined>>;

/** A browser's worker has a small call stack, so only this many references are followed by recursion. */
const MAX_RECURSION = 40;

/**
 * Follows the references of one validation. Results are cached, because recursive unions would take exponential time.
 * A reference that is too deep is postponed: it is run alone, and then the pass that needed it is repeated.
 */
export class RefResults<Result, Args extends Arguments> {
  /** The results of postponed references. */
  private readonly final: Results<Result> = new Map();
  /** The results of the current pass, which are wrong if the pass postponed a reference. */
  private readonly current: Results<Result> = new Map();
  private readonly postponed: [Runnable<Result, Args>, Args][] = [];
  private depth = 0;

  /** Whether the current validation has postponed a reference. */
  get isDeep(): boolean {
    return this.final.size > 0;
  }

  runRoot(unit: Runnable<Result, Args>, ...args: Args): Result | undefined {
    const { postponed } = this;
    const waiting = postponed.length;
    const result = unit.run(...args);
    if (postponed.length === waiting) return result;
    this.runPostponed();
    return this.runRoot(unit, ...args);
  }

  follow(unit: Runnable<Result, Args>, ...args: Args): Result | undefined {
    const value = args[0];
    const final = this.final.get(unit);
    if (final?.has(value)) return final.get(value);
    const results = getOrCreate(this.current, unit, () => new Map<unknown, Result | undefined>());
    if (results.has(value)) return results.get(value);
    let result: Result | undefined;
    if (this.depth++ < MAX_RECURSION) result = unit.run(...args);
    else this.postponed.push([unit, args]);
    this.depth--;
    results.set(value, result);
    return result;
  }

  clear(): void {
    if (this.current.size > 0) this.current.clear();
    if (this.final.size > 0) this.final.clear();
    this.postponed.length = this.depth = 0;
  }

  private runPostponed(): void {
    const { postponed, final, current } = this;
    for (let task = postponed.at(-1); task; task = postponed.at(-1)) {
      const [unit, args] = task;
      const waiting = postponed.length;
      current.clear();
      const result = unit.run(...args);
      if (postponed.length > waiting) continue;
      getOrCreate(final, unit, () => new Map<unknown, Result | undefined>()).set(args[0], result);
      postponed.pop();
    }
    current.clear();
  }
}
