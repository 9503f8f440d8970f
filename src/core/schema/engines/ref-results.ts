import { getOrCreate } from '../../collections';
import type { Container, Json, Key } from '../../json/value';

interface Runnable<Result> {
  run(value: Json, parent: Container, key: Key): Result | undefined;
}

type Task<Result> = [unit: Runnable<Result>, value: Json, parent: Container, key: Key];
type Results<Result> = Map<Runnable<Result>, Map<Json, Result | undefined>>;

/** A browser's worker has a small call stack, so only this many references are followed by recursion. */
const MAX_RECURSION = 40;

/**
 * Follows the references of one validation. Results are cached, because recursive unions would take exponential time.
 * A reference that is too deep is postponed: it is run alone, and then the pass that needed it is repeated.
 */
export class RefResults<Result> {
  /** The results of postponed references. */
  private readonly final: Results<Result> = new Map();
  /** The results of the current pass, which are wrong if the pass postponed a reference. */
  private readonly current: Results<Result> = new Map();
  private readonly postponed: Task<Result>[] = [];
  private depth = 0;

  /** Whether the current validation has postponed a reference. */
  get isDeep(): boolean {
    return this.final.size > 0;
  }

  runRoot(unit: Runnable<Result>, value: Json, parent: Container, key: Key): Result | undefined {
    const { postponed } = this;
    const waiting = postponed.length;
    const result = unit.run(value, parent, key);
    if (postponed.length === waiting) return result;
    this.runPostponed();
    return this.runRoot(unit, value, parent, key);
  }

  follow(unit: Runnable<Result>, value: Json, parent: Container, key: Key): Result | undefined {
    const final = this.final.get(unit);
    if (final?.has(value)) return final.get(value);
    const results = getOrCreate(this.current, unit, () => new Map<Json, Result | undefined>());
    if (results.has(value)) return results.get(value);
    let result: Result | undefined;
    if (this.depth++ < MAX_RECURSION) result = unit.run(value, parent, key);
    else this.postponed.push([unit, value, parent, key]);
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
      const [unit, value, parent, key] = task;
      const waiting = postponed.length;
      current.clear();
      const result = unit.run(value, parent, key);
      if (postponed.length > waiting) continue;
      getOrCreate(final, unit, () => new Map<Json, Result | undefined>()).set(value, result);
      postponed.pop();
    }
    current.clear();
  }
}
