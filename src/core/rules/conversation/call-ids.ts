import { getOrCreate } from '../../collections';
import { FORMAT_BY_ID, traitsOf } from '../../formats';
import type { CallStep, Step } from '../../formats/events';
import { isShortened } from '../../run/pairing';
import type { Call, Traffic } from '../../run/run';
import { shorten } from '../../text';
import { describeCall } from '../explain/wording';
import { defineRules, type Problem } from '../rule';

function* callsWithRepeatedId(steps: readonly Step[]): Generator<[id: string, step: CallStep]> {
  const seen = new Set<string>();
  for (const step of steps) {
    if (step.type !== 'call' || !step.id) continue;
    if (seen.has(step.id) && !isShortened(step.id)) yield [step.id, step];
    seen.add(step.id);
  }
}

/** Ids repeated within a reply, or anywhere in a request whose format needs unique ids. */
function* repeatedIds({ exchanges, calls, pairingErrors }: Traffic): Generator<Problem<'conversation/repeated-id'>> {
  const reported = new Set(pairingErrors.filter(({ kind }) => kind === 'repeated-id').map(({ step }) => step.id));
  const callsById = new Map<string | undefined, Call[]>();
  for (const { request, replies } of exchanges) {
    const needsUniqueIds = request && traitsOf(request).needsUniqueIds && replies.length === 0;
    for (const { steps } of needsUniqueIds ? [request] : replies) {
      if (steps.length < 2) continue;
      for (const [id, step] of callsWithRepeatedId(steps)) {
        if (reported.has(id)) continue;
        reported.add(id);
        if (callsById.size === 0) for (const call of calls) getOrCreate(callsById, call.id, () => []).push(call);
        const call = callsById.get(id)?.findLast(({ name }) => name === step.name);
        const effect = needsUniqueIds
          ? `${FORMAT_BY_ID[request.format].label} may reject a request in which an id repeats`
          : 'Their results cannot be distinguished';
        const message = `Two calls share the id ${shorten(id, 100)}, the second of ${shorten(step.name, 130)}. ${effect}: give each call its own id.`;
        yield { rule: 'conversation/repeated-id', message, call, place: step.node };
      }
    }
  }
}

/** Ids that a provider may reject, although the calls and results could be paired. */
export const callIds = defineRules({
  phase: 'conversation',
  rules: {
    'conversation/repeated-id': { severity: 'warning', explains: ['duplicate'] },
    'conversation/wrong-result-id': { severity: 'warning', explains: ['missing-result', 'orphan-result'] },
  },
  *check(run) {
    yield* repeatedIds(run);
    for (const call of run.calls) {
      const { step, result, exchange } = call.model ?? {};
      if (!result || (result.id ?? result.name) !== undefined || !step?.id || !exchange?.request?.isFullBody) continue;
      if (!traitsOf(exchange.request).needsResultIds || result.node.hasGap()) continue;
      const message = `The result after ${describeCall(call)} has no call id. Providers reject such a history: give it the id ${shorten(step.id, 100)}.`;
      yield { rule: 'conversation/wrong-result-id', message, call, place: result.node };
    }
  },
});
