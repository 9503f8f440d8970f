import { areSame } from '../collections';
import type { ModelReply, ModelRequest } from '../formats/events';
import type { ProviderError } from '../formats/errors/provider-error';
import type { Located, Origin } from '../formats/origin';
import type { RecordKeys } from './records';

/** A request with the responses to it. Either part may be missing. */
export interface PairedExchange {
  /** Of the request, or else of the first response. */
  origin: Origin;
  keys: RecordKeys;
  request?: ModelRequest;
  /** Several for several choices, for a reply that is printed twice, and for a stream that ends in an error. */
  responses: Located<ModelReply | ProviderError>[];
  /** Concurrent requests that the responses may belong to instead. */
  otherRequests?: ModelRequest[];
}

/** The exchanges of one conversation, in order. */
export type Thread = PairedExchange[];

/** Events are immutable and reused, so equal input is recognised by identity. */
export function isSameExchange(a: PairedExchange, b: PairedExchange | undefined): boolean {
  return (
    a.origin === b?.origin &&
    a.request === b.request &&
    areSame(a.responses, b.responses, (x, y) => x.event === y.event) &&
    areSame(a.otherRequests ?? [], b.otherRequests ?? [])
  );
}

/** Whether a reply is from another API than the request, and calls none of its tools. */
export function isForeignReply(reply: ModelReply | undefined, request: ModelRequest | undefined): boolean {
  if (!reply || !request?.tools || reply.format === request.format) return false;
  const names = reply.steps.flatMap((step) => (step.type === 'call' ? step.name : []));
  return names.length > 0 && !request.tools.some(({ name }) => names.includes(name));
}

export function replyOf(exchange: PairedExchange | undefined): ModelReply | undefined {
  const response = exchange?.responses[0]?.event;
  return response?.type === 'reply' ? response : undefined;
}
