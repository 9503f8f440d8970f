import { getOrCreate } from '../collections';
import { traitsOf } from '../formats';
import type { CallStep, ModelRequest, ResultStep } from '../formats/events';
import type { Call, PairingError } from './run';

/** How many calls of a turn a result with no id is tried against, so that a huge turn stays linear. */
const LOOK_AHEAD = 1000;

interface Asked {
  call: Call;
  step: CallStep;
  turn: number;
  isAnswered: boolean;
  needsResult: boolean;
}

/** Pairs the calls and results of one request's history, and notes where they do not line up. */
export class Pairing {
  private readonly asked: Asked[] = [];
  private readonly byId = new Map<string, Asked[]>();
  private readonly faults: PairingError[] = [];
  /** A turn is a run of calls and the results that follow it. */
  private turn = 0;
  private turnStart = 0;
  private hasResults = false;
  /** No call before this one is both in this turn and unanswered. */
  private firstOpen = 0;

  constructor(private readonly request: ModelRequest) {}

  call(call: Call, step: CallStep): void {
    const previous = this.asked.at(-1)?.step.node.parent?.value;
    if (this.hasResults || (this.isByMessage && step.node.parent?.value !== previous)) this.endTurn();
    const asked = { call, step, turn: this.turn, isAnswered: false, needsResult: isHostsToAnswer(step) };
    this.asked.push(asked);
    if (step.id === undefined) return;
    const sharing = getOrCreate(this.byId, step.id, () => []);
    if (sharing.at(-1)?.turn === this.turn && !isShortened(step.id))
      this.faults.push({ kind: 'repeated-id', call, step, request: this.request });
    sharing.push(asked);
  }

  /** The call in this history that the result answers. */
  result(step: ResultStep): Call | undefined {
    const asked = this.find(step);
    if (!asked) return undefined;
    const { call } = asked;
    if (asked.needsResult && !step.isInterim) {
      this.hasResults = true;
      if (asked.isAnswered) this.faults.push({ kind: 'second-result', call, step, request: this.request });
      else if (asked.turn < this.turn && traitsOf(this.request).resultPosition !== 'anywhere')
        this.faults.push({ kind: 'late-result', call, step, request: this.request });
    }
    if (step.isInterim) asked.needsResult = false;
    else asked.isAnswered = true;
    return call;
  }

  /** A message of the system's or the model's, with no call in it. */
  aside(): void {
    if (this.isByMessage) this.endTurn();
  }

  orphan(step: ResultStep): void {
    this.faults.push({ kind: 'orphan', step, request: this.request });
  }

  endTurn(): void {
    this.turn++;
    this.turnStart = this.firstOpen = this.asked.length;
    this.hasResults = false;
  }

  /** A call still open at the very end is normal, unless the history is about to be sent. */
  finish(): PairingError[] {
    const { request } = this;
    const due =
      request.isFullBody || (this.hasResults && traitsOf(request).hasOneResultMessage)
        ? this.asked
        : this.asked.slice(0, this.turnStart);
    const unanswered = due.filter(({ needsResult, isAnswered }) => needsResult && !isAnswered);
    return [
      ...this.faults,
      ...unanswered.map(({ call, step }) => ({ kind: 'unanswered' as const, call, step, request })),
    ];
  }

  private get isByMessage(): boolean {
    return traitsOf(this.request).resultPosition === 'next-message';
  }

  private find({ id, name }: ResultStep): Asked | undefined {
    const sharing = id === undefined ? undefined : this.byId.get(id);
    if (sharing) {
      const { turn } = sharing.at(-1)!;
      const latest = sharing.slice(sharing.findLastIndex((asked) => asked.turn < turn) + 1);
      return latest.find((asked) => !asked.isAnswered) ?? latest.at(-1);
    }
    while (this.asked[this.firstOpen]?.isAnswered) this.firstOpen++;
    return this.asked
      .slice(this.firstOpen, this.firstOpen + LOOK_AHEAD)
      .find(
        ({ step, isAnswered }) =>
          !isAnswered && step.kind !== 'builtin' && (!id || !step.id) && (name === undefined || name === step.name),
      );
  }
}

/** People shorten ids, so that two which look the same may not be. */
export function isShortened(id: string): boolean {
  return /\.\.\.|…|\*\*\*|xxxx/i.test(id);
}

function isHostsToAnswer({ kind, mayStayOpen }: CallStep): boolean {
  return (kind === 'function' || kind === 'freeform') && !mayStayOpen;
}
