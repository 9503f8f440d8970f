import { traitsOf } from '../../formats';
import type { CallStep, Step } from '../../formats/events';
import type { PairingError } from '../../run/run';
import { shorten } from '../../text';
import { PAIRING_ADVICE } from '../explain/pairing-advice';
import { describeCall } from '../explain/wording';
import type { Severity } from '../finding';
import { defineRules } from '../rule';
import { describeMisplacedCall } from './misplaced-call';

type Unanswered = Extract<PairingError, { step: CallStep }>;

/** For each kind of error on a call: its rule, what is wrong with the call, and the fix. */
const CALL_ERRORS = {
  unanswered: {
    rule: 'conversation/unanswered-call',
    predicate: 'has no result before the next turn',
    advice: PAIRING_ADVICE.unanswered,
  },
  'late-result': {
    rule: 'conversation/late-result',
    predicate: 'gets its result only after user text or another turn',
    advice: 'put the result directly after its call',
  },
  'second-result': {
    rule: 'conversation/second-result',
    predicate: 'has more than one result',
    advice: PAIRING_ADVICE.secondResult,
  },
  'repeated-id': {
    rule: 'conversation/repeated-id',
    predicate: 'has the id of an earlier call, so their results cannot be distinguished',
    advice: PAIRING_ADVICE.repeatedId,
  },
} as const;

function effectOf({ request, kind }: PairingError, isAccepted: boolean): { severity?: Severity; effect: string } {
  if (isAccepted) {
    // The model still lacked a call or its result.
    const severity = kind === 'unanswered' || kind === 'orphan' ? 'warning' : 'note';
    return { severity, effect: 'This server accepted the request, but most reject it' };
  }
  if (request.isFullBody && !traitsOf(request).acceptsUnpaired) return { effect: 'The request will be rejected' };
  return { severity: 'warning', effect: 'Providers reject such a history' };
}

/** Matches each orphan result to an unanswered call of the same turn, because one wrong id causes both errors. */
function matchOrphans(errors: readonly PairingError[]): Map<Step, Unanswered> {
  const errorAt = new Map<Step, PairingError>(errors.map((error) => [error.step, error]));
  const matches = new Map<Step, Unanswered>();
  for (const { steps } of new Set(errors.filter(({ kind }) => kind === 'orphan').map(({ request }) => request))) {
    let unanswered: Unanswered[] = [];
    let next = 0;
    for (const [index, step] of steps.entries()) {
      const startsTurn =
        step.type === 'text' ? step.role === 'user' : step.type === 'call' && steps[index - 1]?.type === 'result';
      if (startsTurn) [unanswered, next] = [[], 0];
      const error = errorAt.get(step);
      if (error?.kind === 'unanswered') unanswered.push(error);
      const match = error?.kind === 'orphan' && unanswered[next];
      if (!match) continue;
      matches.set(step, match);
      next++;
    }
  }
  return matches;
}

/** Calls and results in a request's history that do not pair. */
export const pairing = defineRules({
  phase: 'conversation',
  rules: {
    'conversation/unanswered-call': { severity: 'error', explains: ['missing-result'] },
    'conversation/orphan-result': { severity: 'error', explains: ['orphan-result'] },
    'conversation/wrong-result-id': { severity: 'error', explains: ['missing-result', 'orphan-result'] },
    'conversation/late-result': { severity: 'error', explains: ['missing-result', 'orphan-result'] },
    'conversation/second-result': { severity: 'error', explains: ['duplicate'] },
    'conversation/repeated-id': { severity: 'error', explains: ['duplicate'] },
  },
  *check({ pairingErrors: errors, exchanges }) {
    if (errors.length === 0) return;
    const accepted = new Set(exchanges.filter(({ replies }) => replies.length > 0).map(({ request }) => request));
    const matches = matchOrphans(errors);
    const matched = new Set<PairingError>(matches.values());
    const repeatedIds = new Set(errors.filter(({ kind }) => kind === 'repeated-id').map(({ step }) => step.id));
    for (const error of errors) {
      const { id, name, node: place } = error.step;
      if (matched.has(error) || (error.kind !== 'repeated-id' && repeatedIds.has(id))) continue;
      const { severity, effect } = effectOf(error, accepted.has(error.request));
      const label = shorten(id ?? name ?? 'a call with no id', 100);
      const match = matches.get(error.step);
      if (error.kind !== 'orphan') {
        const { rule, predicate, advice } = CALL_ERRORS[error.kind];
        const message = `${describeCall({ ...error.call, id })} ${predicate}. ${effect}: ${advice}.`;
        yield { rule, severity, message, call: error.call, place };
      } else if (match) {
        const { call, step } = match;
        const hint = step.node.string('id') === label ? " That is the item's id, not its call_id." : '';
        const message = `The result after ${describeCall(call)} is addressed to ${label}, which matches no call.${hint} ${effect}: address it to ${shorten(step.id ?? step.name, 100)}.`;
        yield { rule: 'conversation/wrong-result-id', severity, message, call, place };
      } else {
        const misplaced = describeMisplacedCall(error.step, error.request);
        const message = misplaced
          ? `${misplaced}. ${effect}: put the call where the format has calls, such as tool_calls.`
          : `There is a result for ${label}, but no such call comes before it. ${effect}: ${PAIRING_ADVICE.orphan}.`;
        yield { rule: 'conversation/orphan-result', severity, message, place };
      }
    }
  },
});
