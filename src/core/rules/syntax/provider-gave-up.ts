import { describeStop } from '../explain/stops';
import { quoteAtEnd } from '../explain/wording';
import { defineRules } from '../rule';

const FAILURE_REASONS: [RegExp, string][] = [
  [/malformed.(?:function|tool)/i, 'The model wrote a tool call that the provider could not parse, so it never ran'],
  [/schema/i, "The model's output failed its schema, so none of the reply's calls may be run"],
  [/unexpected.tool/i, 'The model called a tool that the request does not offer'],
  [/too.many/i, 'The model made too many tool calls in a row'],
  [/signature/i, 'A call in the history was sent back without its thought signature'],
  [/malformed/i, 'The model wrote output that the provider could not parse'],
];

/** Replies that the provider itself marks as failed. */
export const providerGaveUp = defineRules({
  phase: 'syntax',
  needs: 'replies',
  rules: { 'syntax/provider-gave-up': { severity: 'error', explains: ['invalid-arguments'] } },
  *check({ exchanges }) {
    for (const { replies, error } of exchanges) {
      for (const { stop, steps } of replies) {
        if (stop?.kind !== 'failed') continue;
        const explanation = FAILURE_REASONS.find(([pattern]) => pattern.test(stop.reason))?.[1];
        // The provider's error gets its own finding, and an unknown stop reason adds nothing to it.
        if (!explanation && error) continue;
        const tool = steps.findLast((step) => step.type === 'call')?.name;
        const where = tool ? `${describeStop(stop)}, on a call of ${tool}` : describeStop(stop);
        const detail = stop.detail ? ` It says${quoteAtEnd(stop.detail)}` : '';
        const message = `${explanation ?? 'The provider could not complete the reply'} (${where}).${detail}`;
        yield { rule: 'syntax/provider-gave-up', message, tool, place: stop.node };
      }
    }
  },
});
