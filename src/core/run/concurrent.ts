import { getOrCreate } from '../collections';
import type { ModelRequest } from '../formats/events';
import { LIMITS } from '../limits';
import { isCall, isModelStep, stepKey, type HistoryNode, type HistoryTree } from './histories';
import { isForeignReply, replyOf, type PairedExchange } from './paired-exchange';

/** Applies each test that at least one candidate passes. */
function narrow(candidates: PairedExchange[], response: PairedExchange): PairedExchange[] {
  const reply = replyOf(response);
  const calls = reply?.steps.filter(isCall) ?? [];
  const tests: ((candidate: PairedExchange) => boolean | undefined)[] = [
    ({ request }) => calls.every((call) => request?.tools?.some(({ name }) => name === call.name)),
    ({ origin }) => origin.source === response.origin.source,
    ({ request }) => request?.format === reply?.format,
    // A reply often adds a version to the model's name.
    ({ request }) => request?.model !== undefined && reply?.model?.startsWith(request.model),
  ];
  return tests.reduce((left, test) => (left.length > 1 && left.some(test) ? left.filter(test) : left), candidates);
}

/** Finds the requests whose history, in some later request, continues with a given reply. */
function indexContinuations(
  exchanges: readonly PairedExchange[],
  tree: HistoryTree,
): (response: PairedExchange) => PairedExchange[] {
  const endingAt = new Map<HistoryNode, PairedExchange[]>();
  for (const exchange of exchanges)
    if (exchange.request) getOrCreate(endingAt, tree.endOf(exchange.request), () => []).push(exchange);
  const byNextStep = new Map<string | undefined, PairedExchange[][]>();
  for (const [end, requests] of endingAt)
    for (const key of tree.keysAfter(end)) getOrCreate(byNextStep, key, () => []).push(requests);
  return (response) => {
    const steps = replyOf(response)?.steps ?? [];
    // Some hosts drop the text before a call when they repeat it.
    const found = [steps.find(isModelStep), steps.find(isCall)].map((step) => step && byNextStep.get(stepKey(step)));
    const max = LIMITS.concurrentRequests;
    return (found[0] ?? found[1] ?? []).slice(-max).flatMap((requests) => requests.slice(-max));
  };
}

function pair(request: PairedExchange, response: PairedExchange, candidates: readonly PairedExchange[] = []): void {
  if (request.origin.source !== response.origin.source && isForeignReply(replyOf(response), request.request)) return;
  request.responses = response.responses.splice(0);
  const others = candidates.flatMap((other): ModelRequest | [] => (other !== request && other.request) || []);
  if (others.length > 0) request.otherRequests = others;
}

/** Pairs the responses for which the evidence leaves one request. */
function pairByEvidence(exchanges: readonly PairedExchange[], tree: HistoryTree): void {
  const continuedBy = indexContinuations(exchanges, tree);
  const open = new Set<PairedExchange>();
  for (const exchange of exchanges) {
    if (exchange.request) {
      open.add(exchange);
      continue;
    }
    const continued = continuedBy(exchange).filter((request) => open.has(request));
    const isSmall = open.size <= LIMITS.concurrentRequests;
    const [only, second] = narrow(continued.length === 0 && isSmall ? [...open] : continued, exchange);
    if (!only || second) continue;
    pair(only, exchange);
    open.delete(only);
  }
}

/** Assumes that a series of responses answers the latest requests in their order, and records the other candidates. */
function pairByPosition(exchanges: readonly PairedExchange[]): void {
  const open: PairedExchange[] = [];
  /** A request that was a candidate for an earlier response keeps the other candidates of that response. */
  const earlierCandidates = new Map<PairedExchange, PairedExchange[]>();
  let seriesEnd = 0;
  exchanges.forEach((exchange, index) => {
    if (exchange.request) return void open.push(exchange);
    for (seriesEnd = Math.max(seriesEnd, index); exchanges[seriesEnd] && !exchanges[seriesEnd]?.request;) seriesEnd++;
    const expected = Math.max(0, open.length - (seriesEnd - index));
    const half = LIMITS.concurrentRequests / 2;
    const nearby = [...open.slice(expected, expected + half), ...open.slice(Math.max(0, expected - half), expected)];
    const candidates = narrow(nearby, exchange);
    const [request] = candidates;
    if (!request) return;
    pair(request, exchange, narrow([...new Set([...candidates, ...(earlierCandidates.get(request) ?? [])])], exchange));
    open.splice(open.lastIndexOf(request, expected + half), 1);
    for (const other of candidates) getOrCreate(earlierCandidates, other, () => candidates);
  });
}

/** Pairs requests that were open at the same time with the responses that follow them. */
export function pairConcurrent(exchanges: readonly PairedExchange[], tree: HistoryTree): void {
  const [first, second] = exchanges;
  if (!first?.request || !second) return;
  if (exchanges.length === 2 && !second.request) return pair(first, second);
  if (exchanges.every(({ request }) => request)) return;
  pairByEvidence(exchanges, tree);
  pairByPosition(
    exchanges.filter(({ request, responses }) => (request ? responses.length === 0 : responses.length > 0)),
  );
}
