import { getOrCreate } from '../collections';
import { UNNAMED, type CallStep } from '../formats/events';
import { LIMITS } from '../limits';
import type { HistoryNode } from './histories';
import type { Call } from './run';

function findRecent(calls: readonly Call[] | undefined, test: (call: Call) => boolean): Call | undefined {
  return (calls && calls.length > LIMITS.echoCandidates ? calls.slice(-LIMITS.echoCandidates) : calls)?.findLast(test);
}

/** Recognizes a call of one conversation when a later request repeats it. Such a copy is an echo. */
export class Echoes {
  /** A position is the user messages and the names of the calls that lead up to a call. */
  private readonly byPosition = new Map<HistoryNode, Call[]>();
  private readonly byId = new Map<string, Call[]>();
  private readonly byName = new Map<string, Call[]>();
  /** Calls from replies that no request has repeated yet. */
  private readonly awaited = new Set<Call>();

  private size = 0;

  add(call: Call, position: HistoryNode): void {
    this.size++;
    getOrCreate(this.byPosition, position, () => []).push(call);
    if (call.id !== undefined) getOrCreate(this.byId, call.id, () => []).push(call);
    getOrCreate(this.byName, call.name, () => []).push(call);
    if (call.model?.reply) this.awaited.add(call);
  }

  /**
   * The known call that `step` repeats. Hosts add, drop and reuse ids, rewrite arguments and trim the history, so no
   * single sign is enough. One history repeats a call only once, so the calls in `taken` are not candidates.
   */
  recognize(step: CallStep, position: HistoryNode, taken: ReadonlySet<Call>): Call | undefined {
    if (taken.size === this.size) return undefined;
    const here = this.byPosition.get(position);
    const isFree = (call: Call): boolean =>
      !taken.has(call) && (call.name === step.name || step.name === UNNAMED || call.name === UNNAMED);
    const isCopy = (call: Call): boolean => call.id === step.id && call.arguments.equals(step.arguments);
    let known = findRecent(here, (call) => isFree(call) && isCopy(call));
    if (!known) {
      let bestScore = 0;
      const groups = [here, this.withId(step.id), this.byName.get(step.name), this.byName.get(UNNAMED)];
      for (const calls of groups) {
        for (const call of calls?.slice(-LIMITS.echoCandidates).filter(isFree) ?? []) {
          const score = this.score(call, step, calls === here);
          // Of equal calls in one reply the first is repeated first. Otherwise the latest is the likeliest.
          const isLater = score === bestScore && call.model?.exchange !== known?.model?.exchange;
          if (score > bestScore || (score > 0 && isLater)) [known, bestScore] = [call, score];
        }
      }
      if (known && !here?.includes(known)) getOrCreate(this.byPosition, position, () => []).push(known);
    }
    if (known) this.awaited.delete(known);
    return known;
  }

  withId(id: string | undefined): Call[] | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  /** Adds up the signs that `step` repeats the call. 0 unless two of position, id and arguments agree. */
  private score(call: Call, step: CallStep, isAtPosition: boolean): number {
    const lacksId = step.id === undefined || call.id === undefined;
    const hasSameId = !lacksId && call.id === step.id;
    const isAwaited = this.awaited.has(call);
    if (!isAtPosition && !isAwaited && !hasSameId && !lacksId) return 0;
    const isInPlace = Number(isAwaited) + Number(isAtPosition);
    if (call.arguments.equals(step.arguments)) return 4 + 2 * Number(hasSameId && isInPlace > 0) + isInPlace / 2;
    const hasGap = step.arguments.hasGap || call.arguments.hasGap;
    if (hasSameId) return isAwaited || hasGap || !call.arguments.node || (isAtPosition && call.model?.reply) ? 3 : 0;
    return lacksId && isInPlace + Number(hasGap) >= 2 ? isInPlace / 2 : 0;
  }
}
