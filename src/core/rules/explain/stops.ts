import type { Exchange } from '../../run/run';
import type { Stop } from '../../formats/events';
import { shorten } from '../../text';
import type { Finding } from '../finding';
import { quoteAtEnd } from './wording';

/** The stop reason as the provider wrote it: `finish_reason "length"`. */
function describeStop({ field, reason }: Stop): string {
  return `${field} "${shorten(reason)}"`;
}

/** Explains why a reply ended early and what to change. Returns undefined if it ended normally. */
export function whyCutShort(stop: Stop | undefined, exchange: Exchange | undefined): string | undefined {
  if (stop?.kind === 'cut' || stop?.kind === 'refused')
    return `The provider stopped the reply (${describeStop(stop)}).`;
  if (stop?.kind !== 'limit') return undefined;
  if (/context|model_length/.test(stop.reason))
    return `The reply filled the model's context window (${describeStop(stop)}). Shorten the conversation.`;
  const setting = exchange?.request?.settings.get('max_tokens');
  const limit = typeof setting?.value === 'number' ? `${setting.value}-token` : 'token';
  return `The reply hit the ${limit} limit (${describeStop(stop)}). Raise ${setting?.key ?? 'the limit'} or ask for less.`;
}

const FAILURE_REASONS: [RegExp, string][] = [
  [/malformed.(?:function|tool)/i, 'The model wrote a tool call that the provider could not parse, so it never ran'],
  [/schema/i, "The model's output failed its schema, so none of the reply's calls may be run"],
  [/unexpected.tool/i, 'The model called a tool that the request does not offer'],
  [/too.many/i, 'The model made too many tool calls in a row'],
  [/signature/i, 'A call in the history was sent back without its thought signature'],
  [/malformed/i, 'The model wrote output that the provider could not parse'],
];

/** Replies that the provider itself marks as failed. */
export function* failedReplies(exchanges: readonly Exchange[]): Generator<Finding> {
  for (const { replies, error } of exchanges) {
    for (const { stop, steps } of replies) {
      if (stop?.kind !== 'failed') continue;
      const known = FAILURE_REASONS.find(([pattern]) => pattern.test(stop.reason))?.[1];
      if (!known && error) continue;
      const tool = steps.findLast((step) => step.type === 'call')?.name;
      const where = [describeStop(stop), ...(tool ? [`on a call of ${tool}`] : [])].join(', ');
      yield {
        rule: 'syntax/provider-gave-up',
        severity: 'error',
        message: `${known ?? 'The provider gave up on the reply'} (${where}).${stop.detail ? ` It says${quoteAtEnd(stop.detail)}` : ''}`,
        tool,
        place: stop.node,
      };
    }
  }
}
