import { getOrCreate } from '../collections';
import type { ModelReply, ModelRequest } from '../formats/events';
import type { ProviderError } from '../formats/errors/provider-error';
import type { Located, NodePath, Origin, SavedConversation } from '../formats/origin';
import { pairConcurrent } from './concurrent';
import { isCall, isSameCall, type HistoryTree } from './histories';
import { replyOf, type PairedExchange } from './paired-exchange';
import { CONVERSATION_KEYS, recordKeys, recordOf } from './records';

export type ModelEvent = Located<ModelRequest | ModelReply | ProviderError>;

/** Whether a response is a further part or copy of the one before it, and so answers no other request. */
function continuesResponse(next: ModelReply | ProviderError, previous: ModelReply | ProviderError): boolean {
  if (previous.type !== 'reply') return next.type !== 'reply' && next.message === previous.message;
  if (next.type !== 'reply') return previous.isIncomplete === true || previous.stop?.kind === 'failed';
  if (next.id === previous.id && next.choice !== undefined && next.choice !== previous.choice) return true;
  if (!next.isExcerpt && !previous.isExcerpt && (next.id === undefined || next.id !== previous.id)) return false;
  const [calls, known] = [next.steps.filter(isCall), previous.steps.filter(isCall)];
  return calls.length > 0 && calls.every(({ id, name }) => known.some((call) => call.id === id && call.name === name));
}

function isSameRequest({ envelope: a }: Origin, { envelope: b }: Origin): boolean {
  return a.requestId === undefined || b.requestId === undefined || a.requestId === b.requestId;
}

/** One request, if one of the two is a history with no tools and the other has only tools. */
function withTools(a: ModelRequest, b: ModelRequest): ModelRequest | undefined {
  const [history, { tools, hasUnlistedTools, steps }] = a.steps.length > 0 ? [a, b] : [b, a];
  const isPair = history.steps.length > 0 && !history.tools && tools && steps.length === 0;
  return isPair ? { ...history, tools, hasUnlistedTools } : undefined;
}

/** One exchange for each request and each response. A response joins a request that is in the same record. */
function collectExchanges(events: readonly ModelEvent[]): PairedExchange[] {
  const exchanges: PairedExchange[] = [];
  const latestOf = new Map<SavedConversation, PairedExchange>();
  let requestRecord: NodePath | undefined;
  const isInRequestRecord = ({ path }: Origin): boolean => {
    for (let link: NodePath | undefined = path; link; link = link.outer) if (link === requestRecord) return true;
    return false;
  };
  for (const { event, origin } of events) {
    const last = exchanges.at(-1);
    if (origin.transcript) {
      const open = latestOf.get(origin.transcript);
      if (event.type !== 'request' && open?.responses.length === 0) open.responses.push({ event, origin });
      else {
        const parts = event.type === 'request' ? { request: event, responses: [] } : { responses: [{ event, origin }] };
        const exchange = { origin, keys: open?.keys ?? recordKeys(origin), ...parts };
        exchanges.push(exchange);
        latestOf.set(origin.transcript, exchange);
      }
      requestRecord = undefined;
    } else if (event.type === 'request') {
      const isBeside = last?.request && last.responses.length === 0 && recordOf(origin) === requestRecord;
      const merged = isBeside && last.request && withTools(last.request, event);
      if (merged) last.request = merged;
      else exchanges.push({ origin, keys: recordKeys(origin), request: event, responses: [] });
      requestRecord = recordOf(origin);
    } else if (last?.request && isInRequestRecord(origin)) last.responses.push({ event, origin });
    else {
      const [keys, previous] = [recordKeys(origin), last?.responses.at(-1)];
      const isSameKey = CONVERSATION_KEYS.every((kind) => keys[kind] === undefined || keys[kind] === last?.keys[kind]);
      if (isSameKey && previous && isSameRequest(origin, previous.origin) && continuesResponse(event, previous.event))
        last?.responses.push({ event, origin });
      else exchanges.push({ origin, keys, responses: [{ event, origin }] });
    }
  }
  return exchanges;
}

/** Splits the exchanges by the keys that both requests and responses have. Pairs are looked for within one part. */
function splitByKey(exchanges: readonly PairedExchange[]): Map<string, PairedExchange[]> {
  const [requests, responses] = [exchanges.filter((one) => one.request), exchanges.filter((one) => !one.request)];
  const kinds = CONVERSATION_KEYS.filter((kind) =>
    [requests, responses].every((side) => side.some(({ keys }) => keys[kind] !== undefined)),
  );
  // A server and its client may each log a request id of their own, so such an id counts only if both sides have it.
  const requestIds = new Set(requests.map(({ keys }) => keys.exchange));
  const sharedIds = new Set(responses.map(({ keys }) => keys.exchange).filter((id) => requestIds.has(id)));
  const usesIds = [...sharedIds].some((id) => id !== undefined) && !kinds.includes('batch');
  const parts = new Map<string, PairedExchange[]>();
  for (const exchange of exchanges) {
    const { keys } = exchange;
    const ids = [...kinds.map((kind) => keys[kind]), usesIds ? keys.exchange : undefined];
    const key = ids.some(Boolean) ? JSON.stringify(ids) : '';
    getOrCreate(parts, key, () => []).push(exchange);
  }
  return parts;
}

/** Pairs by position. Requests are concurrent from the first unanswered one until as many responses have come. */
function pairInOrder(exchanges: readonly PairedExchange[], tree: HistoryTree): void {
  const concurrent: PairedExchange[] = [];
  let unanswered = 0;
  /** A list of messages with no request around it is answered only by the response directly after it. */
  let excerpt: PairedExchange | undefined;
  for (const exchange of exchanges) {
    const { request } = exchange;
    if (request && !request.isFullBody) {
      if (request.steps.length > 0) excerpt = exchange;
      continue;
    }
    if (request) {
      concurrent.push(exchange);
      unanswered++;
    } else if (excerpt) excerpt.responses = exchange.responses.splice(0);
    else if (unanswered > 0) {
      concurrent.push(exchange);
      if (--unanswered === 0) pairConcurrent(concurrent.splice(0), tree);
    }
    excerpt = undefined;
  }
  pairConcurrent(concurrent, tree);
}

/** Responses may also come first: in an earlier file, or anywhere if a key links them to their requests. */
function pairReversed(exchanges: readonly PairedExchange[], hasKey: boolean, tree: HistoryTree): void {
  const first = exchanges.find(({ request }) => request);
  if (!first || first === exchanges[0]) return;
  const responses = exchanges.filter(({ origin }) =>
    hasKey ? origin.index < first.origin.index : origin.source < first.origin.source,
  );
  // A request that repeats the last of these replies was sent after it.
  const lastCall = replyOf(responses.at(-1))?.steps.findLast(isCall);
  const repeatsResponse = ({ steps }: ModelRequest): boolean =>
    lastCall !== undefined && steps.some((step) => isCall(step) && isSameCall(step, lastCall));
  const requests = exchanges.filter(
    ({ request, responses: own }) => request?.isFullBody && own.length === 0 && !repeatsResponse(request),
  );
  pairConcurrent([...requests, ...responses], tree);
}

/** Pairs each response with its request: by record, by key, by what later requests repeat, and last by position. */
export function pairExchanges(events: readonly ModelEvent[], tree: HistoryTree): PairedExchange[] {
  const exchanges = collectExchanges(events);
  if (exchanges.every(({ request }) => request)) return exchanges;
  const unpaired = exchanges.filter(
    ({ request, responses, origin }) => !origin.transcript && (!request || responses.length === 0),
  );
  for (const [key, part] of splitByKey(unpaired)) {
    pairInOrder(part, tree);
    pairReversed(part, key !== '', tree);
  }
  return exchanges.filter(({ request, responses }) => request !== undefined || responses.length > 0);
}
