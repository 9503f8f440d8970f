import { cacheLatest } from '../../collections';
import type { ModelReply } from '../../formats/events';
import type { Call, Exchange, ModelHop, Traffic } from '../../run/run';

export type ModelCall = Call & { model: ModelHop };

export interface ReplyWithCalls {
  reply: ModelReply;
  exchange: Exchange;
  calls: ModelCall[];
  hasTextCall?: boolean;
}

const isModelCall = (call: Call): call is ModelCall => call.model !== undefined;

/** Every reply of the run, with the calls that it made. Computed once, because several modules need it. */
export const repliesOf = cacheLatest((run: Traffic): ReplyWithCalls[] => {
  const byReply = new Map<ModelReply | undefined, ReplyWithCalls>();
  for (const exchange of run.exchanges)
    for (const reply of exchange.replies) byReply.set(reply, { reply, exchange, calls: [] });
  for (const call of run.calls) if (isModelCall(call)) byReply.get(call.model.reply)?.calls.push(call);
  for (const { model } of run.textCalls) {
    const entry = byReply.get(model?.reply);
    if (entry) entry.hasTextCall = true;
  }
  return [...byReply.values()];
});

/** Unlike `calls`, this includes the calls of the provider's own tools. */
export const hasCallStep = ({ steps }: ModelReply): boolean => steps.some(({ type }) => type === 'call');
