import { UNNAMED } from '../../formats/events';
import { shorten } from '../../text';
import { defineRules } from '../rule';
import { hasCallStep, repliesOf } from './replies';

const rule = 'conversation/lost-call';
const CAUSE = "The server's tool-call parser or a gateway probably dropped it.";

/** A finished reply that lacks the call that its stop reason announces, or the name of a call. */
export const lostCalls = defineRules({
  phase: 'conversation',
  needs: 'replies',
  rules: { [rule]: { severity: 'warning' } },
  *check(run) {
    const replies = repliesOf(run);
    let idsWithCalls: Set<string | undefined> | undefined;
    for (const { reply, calls, hasTextCall } of replies) {
      const { stop } = reply;
      if (reply.isExcerpt || stop?.kind !== 'finished') continue;
      for (const call of calls) {
        const { id, name, node } = call.model.step;
        if (name !== UNNAMED || id === undefined || node.hasGap()) continue;
        const message = `The call ${shorten(id, 100)} has no tool name, so no host can run it. ${CAUSE}`;
        yield { rule, message, call, place: node };
      }
      // A pasted stream may only lack the events with the call.
      if (calls.length > 0 || hasTextCall || hasCallStep(reply) || reply.streamed || reply.hasGap) continue;
      if (!/^tool_(?:calls|use)$/.test(stop.reason)) continue;
      // Transcripts store each block of one response as a separate reply with the same id.
      idsWithCalls ??= new Set(replies.flatMap((other) => (other.calls.length > 0 && other.reply.id) || []));
      if (idsWithCalls.has(reply.id)) continue;
      const message = `The reply ends with ${stop.field} "${stop.reason}" but has no tool call. ${CAUSE}`;
      yield { rule, message, scope: reply, place: stop.node };
    }
  },
});
