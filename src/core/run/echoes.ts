import { getOrCreate } from '../collections';
import { UNNAMED, type CallStep } from '../formats/events';
import type { Call } from './run';

/** How far back to look among calls that share a name or an id, so that a long run stays linear. */
const LOOK_BACK = 64;

function findRecent(calls: Call[] = [], fits: (call: Call) => boolean): Call | undefined {
  const oldest = Math.max(0, calls.length - LOOK_BACK);
  for (let index = calls.length - 1; index >= oldest; index--) if (fits(calls[index]!)) return calls[index];
  return undefined;
}

/** A point in a conversation: the user's turns and the calls that lead up to it. Histories that agree share it. */
export class Position {
  calls: Call[] | undefined;
  /** Histories seldom fork, so the first way on needs no map. */
  private next: Position | undefined;
  private branches: Map<string, Position> | undefined;

  constructor(readonly step = '') {}

  after(step: string): Position {
    if ((this.next ??= new Position(step)).step === step) return this.next;
    return getOrCreate((this.branches ??= new Map()), step, () => new Position(step));
  }
}

/** Knows a call again when a later request repeats it. Ids prove little: echoes gain, lose and reuse them. */
export class Echoes {
  private readonly byId = new Map<string, Call[]>();
  private readonly byName = new Map<string, Call[]>();
  private readonly withoutId = new Map<string, Call[]>();
  /** Calls from replies that no history has repeated yet, by name. */
  private readonly awaited = new Map<string, Call[]>();

  remember(call: Call, position: Position): void {
    (position.calls ??= []).push(call);
    if (call.id !== undefined) getOrCreate(this.byId, call.id, () => []).push(call);
    else getOrCreate(this.withoutId, call.name, () => []).push(call);
    getOrCreate(this.byName, call.name, () => []).push(call);
    if (call.model?.reply) getOrCreate(this.awaited, call.name, () => []).push(call);
  }

  /** The known call that `step` repeats. One history repeats a call once, so those in `taken` are out. `latest` are the last reply's. */
  recognise(step: CallStep, position: Position, taken: ReadonlySet<Call>, latest: readonly Call[]): Call | undefined {
    const awaited = this.awaited.get(step.name);
    const hasSameId = (call: Call): boolean => step.id !== undefined && call.id === step.id;
    const hasSameArguments = (call: Call): boolean => call.arguments.equals(step.arguments);
    const isTwin = (call: Call): boolean => hasSameId(call) && hasSameArguments(call);
    const lacksId = (call: Call): boolean => step.id === undefined || call.id === undefined;
    const isFree = (call: Call): boolean =>
      (call.name === step.name || step.name === UNNAMED || call.name === UNNAMED) && !taken.has(call);
    const pick = (calls: Call[] | undefined, fits: (call: Call) => boolean): Call | undefined =>
      findRecent(calls, (call) => isFree(call) && fits(call));
    const isBlurred = (call: Call): boolean => lacksId(call) && (step.arguments.hasGap || call.arguments.hasGap);
    const isAwaited = (known: Call): boolean => findRecent(awaited, (call) => call === known) !== undefined;

    const known =
      pick(position.calls, isTwin) ??
      pick(awaited, isTwin) ??
      pick(position.calls, hasSameArguments) ??
      pick(awaited, hasSameArguments) ??
      pick(this.withId(step.id), hasSameArguments) ??
      // Hosts rewrite arguments on the way back, most often to replace ones that did not parse.
      pick(awaited, hasSameId) ??
      pick(position.calls, (call) => hasSameId(call) && call.model?.reply !== undefined) ??
      pick(this.withId(step.id), (call) => step.arguments.hasGap || call.arguments.hasGap || !call.arguments.node) ??
      // Hosts also trim and reword the history, which moves every place in it.
      pick((step.id === undefined ? this.byName : this.withoutId).get(step.name), hasSameArguments) ??
      pick(position.calls, (call) => isBlurred(call) || (lacksId(call) && isAwaited(call))) ??
      // The paste left out so much that only the order is left to go by.
      latest.slice(0, LOOK_BACK).find((call) => isFree(call) && isBlurred(call));
    if (!known) return undefined;
    if (isAwaited(known)) awaited!.splice(awaited!.lastIndexOf(known), 1);
    if (!findRecent(position.calls, (call) => call === known)) (position.calls ??= []).push(known);
    return known;
  }

  withId(id: string | undefined): Call[] | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }
}
