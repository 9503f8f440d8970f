import { getOrCreate } from '../../collections';
import { FORMAT_BY_ID, traitsOf } from '../../formats';
import type { CallStep, ModelRequest, ResultStep, Step } from '../../formats/events';
import type { Call, PairingError, Run } from '../../run/run';
import { isShortened } from '../../run/pairing';
import { shorten } from '../../text';
import type { Finding } from '../finding';
import { describeCall } from '../explain/wording';

type Unanswered = Extract<PairingError, { step: CallStep }>;
type Verdict = Pick<Finding, 'severity'> & { effect: string };

const labelOf = ({ id, name }: ResultStep): string => shorten(id ?? name ?? 'a call with no id', 100);

/** A history that does not line up is refused, unless the paste shows that it was taken. */
function verdictOn(request: ModelRequest, accepted: ReadonlySet<ModelRequest | undefined>): Verdict {
  if (accepted.has(request)) return { severity: 'note', effect: 'This server took the request, but most refuse it' };
  if (request.isFullBody && !traitsOf(request).acceptsUnpaired)
    return { severity: 'error', effect: 'The request will be refused' };
  return { severity: 'warning', effect: 'Providers refuse such a history' };
}

/** For each orphan, the unanswered call just before it: one wrong id makes both. */
function mismatches(faults: readonly PairingError[]): Map<Step, Unanswered> {
  const faultOf = new Map<Step, PairingError>(faults.map((fault) => [fault.step, fault]));
  const meant = new Map<Step, Unanswered>();
  for (const { steps } of new Set(faults.filter(({ kind }) => kind === 'orphan').map(({ request }) => request))) {
    let open: Unanswered[] = [];
    let next = 0;
    steps.forEach((step, index) => {
      const fault = faultOf.get(step);
      const startsTurn =
        step.type === 'text' ? step.role === 'user' : step.type === 'call' && steps[index - 1]?.type === 'result';
      if (startsTurn) [open, next] = [[], 0];
      if (fault?.kind === 'unanswered') open.push(fault);
      else if (fault?.kind === 'orphan' && next < open.length) meant.set(step, open[next++]!);
    });
  }
  return meant;
}

function describe(fault: PairingError, effect: string, meant: Unanswered | undefined): [rule: string, message: string] {
  if (fault.kind === 'orphan') {
    const label = labelOf(fault.step);
    if (!meant)
      return [
        'orphan-result',
        `There is a result for ${label}, but no such call comes before it. ${effect}: restore the call or drop the result. Trimming a history often parts the two.`,
      ];
    const { id, name, node } = meant.step;
    const slip = node.string('id') === label ? " That is the item's id, not its call_id." : '';
    return [
      'wrong-result-id',
      `The result after ${describeCall(meant.call)} is addressed to ${label}, which matches no call.${slip} ${effect}: address it to ${shorten(id ?? name, 100)}.`,
    ];
  }
  const call = describeCall({ ...fault.call, id: fault.step.id });
  switch (fault.kind) {
    case 'unanswered':
      return [
        'unanswered-call',
        `${call} has no result before the next turn. ${effect}: send a result for every call, even one that failed or was skipped.`,
      ];
    case 'late-result':
      return [
        'late-result',
        `The result of ${call} comes after user text or another turn. ${effect}: put it straight after its call.`,
      ];
    case 'second-result':
      return ['second-result', `${call} has more than one result. ${effect}: keep one.`];
    case 'repeated-id':
      return [
        'repeated-id',
        `${call} has the id of an earlier call, so their results cannot be told apart. ${effect}: give each call its own id.`,
      ];
  }
}

function* repeats(steps: readonly Step[]): Generator<CallStep> {
  const seen = new Set<string>();
  for (const step of steps) {
    if (step.type !== 'call' || !step.id) continue;
    if (seen.has(step.id)) yield step;
    seen.add(step.id);
  }
}

/** Ids repeated within a reply, or anywhere in a request whose format needs unique ids. */
function* repeatedIds({ exchanges, calls, pairingErrors }: Run): Generator<Finding> {
  const reported = new Set(pairingErrors.filter(({ kind }) => kind === 'repeated-id').map(({ step }) => step.id));
  const byId = new Map<string | undefined, Call[]>();
  for (const { request, replies } of exchanges) {
    const isStrict = request && traitsOf(request).needsUniqueIds && replies.length === 0;
    for (const { steps } of isStrict ? [request] : replies) {
      for (const step of steps.length > 1 ? repeats(steps) : []) {
        if (reported.has(step.id) || isShortened(step.id!)) continue;
        reported.add(step.id);
        if (byId.size === 0) for (const call of calls) getOrCreate(byId, call.id, () => []).push(call);
        const call = byId.get(step.id)?.findLast(({ name }) => name === step.name);
        const effect = isStrict
          ? `${FORMAT_BY_ID[request.format].label} rejects a request in which an id repeats`
          : 'Their results cannot be told apart';
        const message = `Two calls share the id ${shorten(step.id!, 100)}, the second of ${shorten(step.name, 130)}. ${effect}: give each call its own id.`;
        yield { rule: 'conversation/repeated-id', severity: 'warning', message, call, place: step.node };
      }
    }
  }
}

/** A result that was paired by its order, in a format that pairs by id alone. */
function* unaddressed({ calls }: Run): Generator<Finding> {
  for (const call of calls) {
    const { step, result, exchange } = call.model ?? {};
    if (!result || (result.id ?? result.name) !== undefined || !step?.id || !exchange?.request?.isFullBody) continue;
    if (!traitsOf(exchange.request).needsResultIds || result.node.hasGap()) continue;
    const message = `The result after ${describeCall(call)} has no call id. Providers refuse such a history: address it to ${shorten(step.id, 100)}.`;
    yield { rule: 'conversation/wrong-result-id', severity: 'warning', message, call, place: result.node };
  }
}

/** Calls and results that do not line up. */
export function* pairing(run: Run): Generator<Finding> {
  yield* repeatedIds(run);
  yield* unaddressed(run);
  const { pairingErrors: faults, exchanges } = run;
  if (faults.length === 0) return;
  const accepted = new Set(exchanges.filter(({ replies }) => replies.length > 0).map(({ request }) => request));
  const meant = mismatches(faults);
  const explained = new Set<PairingError>(meant.values());
  const shared = new Set(faults.filter(({ kind }) => kind === 'repeated-id').map(({ step }) => step.id));
  for (const fault of faults) {
    if (explained.has(fault) || (fault.kind !== 'repeated-id' && shared.has(fault.step.id))) continue;
    const verdict = verdictOn(fault.request, accepted);
    const [rule, message] = describe(fault, verdict.effect, meant.get(fault.step));
    // Even where the request was taken, the model went without a result.
    const isLoss = fault.kind === 'unanswered' || fault.kind === 'orphan';
    const severity = verdict.severity === 'note' && isLoss ? 'warning' : verdict.severity;
    const call = fault.kind === 'orphan' ? meant.get(fault.step)?.call : fault.call;
    yield { rule: `conversation/${rule}`, severity, message, call, place: fault.step.node };
  }
}
