import { whyCutShort } from '../explain/stops';
import { describeCall } from '../explain/wording';
import { defineRules } from '../rule';
import { repliesOf } from './replies';

const rule = 'conversation/cut-short';

/** A reply that ends early, but not inside the arguments of a call or inside an answer. */
export const earlyEnds = defineRules({
  phase: 'conversation',
  needs: 'replies',
  rules: { [rule]: { severity: 'note' } },
  *check(run) {
    for (const { reply, exchange, calls, hasTextCall } of repliesOf(run)) {
      if (hasTextCall) continue;
      const { stop, steps } = reply;
      if (reply.isIncomplete && !stop && !exchange.error && !calls.some((call) => call.arguments.syntaxError)) {
        const call = calls.at(-1);
        const message = `The stream ends${call ? ` after ${describeCall(call)}` : ''} with no stop reason, so more may have followed. The capture is incomplete or the connection dropped.`;
        yield { rule, message, call, scope: reply, place: call?.model.step.node ?? reply.node };
      }
      if (stop?.kind !== 'limit' || reply.hasGap || calls.length > 0) continue;
      const { answerSchema, tools, toolChoice } = exchange.request ?? {};
      const hasText = steps.some((step) => step.type === 'text' && step.role === 'assistant' && step.text.text !== '');
      if (answerSchema ? hasText : !tools?.length) continue;
      const message = `The reply ends before ${answerSchema ? 'its answer begins' : 'any tool call'}. ${whyCutShort(stop, exchange)}`;
      const severity = answerSchema || toolChoice?.mode === 'required' ? 'warning' : undefined;
      yield { rule, severity, message, scope: reply, place: stop.node };
    }
  },
});
