import type { Exchange } from '../../run/run';
import type { Stop } from '../../formats/events';
import { shorten } from '../../text';

/** The stop reason as the provider wrote it: `finish_reason "length"`. */
export function describeStop({ field, reason }: Stop): string {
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
