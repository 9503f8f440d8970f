import type { Exchange } from '../../run/run';
import type { Stop } from '../../formats/events';
import { shorten } from '../../text';
import type { Finding } from '../finding';
import { quoteAtEnd } from './wording';

/** The stop as the wire gave it: `finish_reason "length"`. */
function cited({ field, reason }: Stop): string {
  return `${field} "${shorten(reason)}"`;
}

/** Sentences on why a reply ended early, and on what to change. Undefined when it did not. */
export function whyCutShort(stop: Stop | undefined, exchange: Exchange | undefined): string | undefined {
  if (stop?.kind === 'cut' || stop?.kind === 'refused') return `The provider stopped the reply (${cited(stop)}).`;
  if (stop?.kind !== 'limit') return undefined;
  if (/context|model_length/.test(stop.reason))
    return `The reply filled the model's context window (${cited(stop)}). Shorten the conversation.`;
  const setting = exchange?.request?.settings.get('max_tokens');
  const limit = typeof setting?.value === 'number' ? `${setting.value}-token` : 'token';
  return `The reply hit the ${limit} limit (${cited(stop)}). Raise ${setting?.key ?? 'the limit'} or ask for less.`;
}

const GIVEN_UP: [RegExp, string][] = [
  [/malformed.(?:function|tool)/i, 'The model wrote a tool call that the provider could not parse, so it never ran'],
  [/schema/i, "The model's output missed its schema, so none of the reply's calls may be run"],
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
      const known = GIVEN_UP.find(([pattern]) => pattern.test(stop.reason))?.[1];
      if (!known && error) continue;
      const tool = steps.findLast((step) => step.type === 'call')?.name;
      const where = [cited(stop), ...(tool ? [`on a call of ${tool}`] : [])].join(', ');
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
