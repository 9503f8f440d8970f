import { getOrCreate } from '../collections';
import { traitsOf } from '../formats';
import type { CallStep, ModelRequest, ResultStep } from '../formats/events';
import { LIMITS } from '../limits';
import type { Call, PairingError } from './run';

interface HistoryCall {
  call: Call;
  step: CallStep;
  turn: number;
  isAnswered: boolean;
  /** False for a call that the provider runs itself, or whose result may come in a later turn. */
  needsResult: boolean;
}

/** Pairs the calls and results of one request's history, and lists those that do not match. */
export class ResultPairing {
  private readonly calls: HistoryCall[] = [];
  private readonly byId = new Map<string, HistoryCall[]>();
  private readonly errors: PairingError[] = [];
  private readonly traits;
  /** A turn is a series of calls and the results that follow it. */
  private turn = 0;
  private turnStart = 0;
  private hasResults = false;
  /** The index of the first call of this turn that may be unanswered. */
  private firstOpen = 0;

  constructor(private readonly request: ModelRequest) {
    this.traits = traitsOf(request);
  }

  addCall(call: Call, step: CallStep): void {
    const isInNewMessage = step.node.parent?.value !== this.calls.at(-1)?.step.node.parent?.value;
    if (this.hasResults || (isInNewMessage && this.traits.resultPosition === 'next-message')) this.endTurn();
    const needsResult = (step.kind === 'function' || step.kind === 'freeform') && !step.mayStayOpen;
    const added = { call, step, turn: this.turn, isAnswered: false, needsResult };
    this.calls.push(added);
    if (step.id === undefined) return;
    const sameId = getOrCreate(this.byId, step.id, () => []);
    if (sameId.at(-1)?.turn === this.turn && !isShortened(step.id))
      this.errors.push({ kind: 'repeated-id', call, step, request: this.request });
    sameId.push(added);
  }

  /** Returns the call in this history that the result answers. */
  addResult(step: ResultStep): Call | undefined {
    const found = this.find(step);
    if (!found) return undefined;
    const { call } = found;
    if (found.needsResult && !step.isInterim) {
      this.hasResults = true;
      if (found.isAnswered) this.errors.push({ kind: 'second-result', call, step, request: this.request });
      else if (found.turn < this.turn && this.traits.resultPosition !== 'anywhere')
        this.errors.push({ kind: 'late-result', call, step, request: this.request });
    }
    if (step.isInterim) found.needsResult = false;
    else found.isAnswered = true;
    return call;
  }

  /** For text from the system or the model. */
  addText(): void {
    if (this.traits.resultPosition === 'next-message') this.endTurn();
  }

  addOrphan(step: ResultStep): void {
    this.errors.push({ kind: 'orphan', step, request: this.request });
  }

  endTurn(): void {
    this.turn++;
    this.turnStart = this.firstOpen = this.calls.length;
    this.hasResults = false;
  }

  /** An unanswered call in the last turn is normal, unless the history is about to be sent. */
  finish(): PairingError[] {
    const { request } = this;
    const isLastTurnOver = request.isFullBody || (this.hasResults && this.traits.hasOneResultMessage);
    const due = isLastTurnOver ? this.calls : this.calls.slice(0, this.turnStart);
    const unanswered = due.filter(({ needsResult, isAnswered }) => needsResult && !isAnswered);
    return [
      ...this.errors,
      ...unanswered.map(({ call, step }) => ({ kind: 'unanswered' as const, call, step, request })),
    ];
  }

  private find({ id, name }: ResultStep): HistoryCall | undefined {
    const sameId = id === undefined ? undefined : this.byId.get(id);
    if (sameId) {
      const latest = sameId.slice(sameId.findLastIndex(({ turn }) => turn !== sameId.at(-1)?.turn) + 1);
      return latest.find(({ isAnswered }) => !isAnswered) ?? latest.at(-1);
    }
    while (this.calls[this.firstOpen]?.isAnswered) this.firstOpen++;
    return this.calls
      .slice(this.firstOpen, this.firstOpen + LIMITS.resultCandidates)
      .find(
        ({ step, isAnswered }) =>
          !isAnswered && step.kind !== 'builtin' && (!id || !step.id) && (name === undefined || name === step.name),
      );
  }
}

/** People shorten and redact ids, so two that look equal may differ. */
export function isShortened(id: string): boolean {
  return /\.\.\.|…|\*\*\*|xxxx|redacted/i.test(id);
}
