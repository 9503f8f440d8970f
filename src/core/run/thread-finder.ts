import type { ModelRequest, Step } from '../formats/events';
import { LIMITS } from '../limits';
import { continuationScore, REPEATS_REPLY, type HistoryComparison, type Request } from './continuation';
import { hasUniqueId, isCall, isModelStep, type HistoryNode, type HistoryTree } from './histories';
import type { Journal } from './journal';
import { isForeignReply, replyOf, type PairedExchange, type Thread } from './paired-exchange';
import { recordOf } from './records';

/** An exchange that later ones may continue. */
interface Candidate {
  exchange: PairedExchange;
  thread: Thread;
}

/** Whether it is only a part of a history: one message, or the turns after a reply that the provider has stored. */
function isFragment({ steps, isExcerpt, isFullBody, continuesStored }: ModelRequest): boolean {
  const [first] = steps;
  return isExcerpt || continuesStored || !first || (!isFullBody && (first.type === 'result' || isModelStep(first)));
}

const hasHistory = (exchange: PairedExchange): exchange is Request =>
  exchange.request !== undefined && !isFragment(exchange.request);

const stepsOf = (exchange: PairedExchange): Step[] => [
  ...(exchange.request?.steps ?? []),
  ...(replyOf(exchange)?.steps ?? []),
];

/** Finds the conversation that an exchange continues, where no key says so. */
export class ThreadFinder {
  private readonly byHistoryEnd = new Map<HistoryNode, Candidate[]>();
  /** A conversation whose history passes through the node. */
  private readonly byHistoryNode = new Map<HistoryNode, Candidate>();
  /** `byHistoryNode` is filled on demand, because most logs never need it. It has these candidates. */
  private readonly indexed: Candidate[] = [];
  /** By the name, for a call with no id. */
  private readonly byCallId = new Map<string, Candidate[]>();
  private readonly byReplyId = new Map<string, Thread>();
  /** By the name of the last call in the reply. */
  private readonly byReplyCall = new Map<string, Candidate[]>();
  private readonly candidates: Candidate[] = [];

  constructor(
    private readonly tree: HistoryTree,
    private readonly journal: Journal,
  ) {}

  private get latest(): Candidate | undefined {
    return this.candidates.at(-1);
  }

  add(exchange: PairedExchange, thread: Thread): void {
    const candidate = { exchange, thread };
    this.journal.push(this.candidates, candidate);
    for (const step of stepsOf(exchange).slice(-LIMITS.trimmedSteps))
      if (isCall(step)) this.remember(this.byCallId, step.id ?? step.name, candidate);
    const reply = replyOf(exchange);
    const lastCall = reply?.steps.findLast(isCall);
    if (reply?.id) this.journal.set(this.byReplyId, reply.id, thread);
    if (lastCall) this.remember(this.byReplyCall, lastCall.name, candidate);
    if (hasHistory(exchange)) this.remember(this.byHistoryEnd, this.tree.endOf(exchange.request), candidate);
  }

  /** Adds to a list that keeps only its latest items, so that a file of equal conversations takes linear time. */
  private remember<Key>(index: Map<Key, Candidate[]>, key: Key, candidate: Candidate): void {
    const known = index.get(key);
    if (!known) return this.journal.set(index, key, [candidate]);
    // The journal needs the old list as it was.
    const list = this.journal.isOn ? [...known] : known;
    if (list.at(-1)?.thread === candidate.thread) list.pop();
    if (list.push(candidate) > LIMITS.concurrentRequests) list.shift();
    if (list !== known) this.journal.set(index, key, list);
  }

  /** A conversation whose history continues after the node. */
  private findLonger(through: HistoryNode): Candidate[] | undefined {
    if (through.isLeaf) return undefined;
    for (const candidate of this.candidates.slice(this.indexed.length)) {
      this.journal.push(this.indexed, candidate);
      if (!hasHistory(candidate.exchange)) continue;
      const end = this.tree.endOf(candidate.exchange.request);
      for (let node = end; node.parent && !this.byHistoryNode.has(node); node = node.parent)
        this.journal.set(this.byHistoryNode, node, candidate);
    }
    const longer = this.byHistoryNode.get(through);
    return longer && [longer];
  }

  /** `hasNewKey`: the exchange starts a new trace, so only a reply that it repeats can join it to an earlier one. */
  find(exchange: PairedExchange, hasNewKey: boolean): Thread | undefined {
    if (!hasHistory(exchange)) return hasNewKey ? this.byStoredReply(exchange) : this.findForFragment(exchange);
    const isFirstTurn = exchange.request.steps.every((step) => step.type === 'text' && !isModelStep(step));
    if (hasNewKey) return isFirstTurn ? undefined : this.findByHistory(exchange, REPEATS_REPLY);
    return (isFirstTurn ? this.findRetried(exchange) : this.findByHistory(exchange, 1)) ?? this.unclaimed(exchange);
  }

  private byStoredReply({ request }: PairedExchange): Thread | undefined {
    return request?.previousReplyId === undefined ? undefined : this.byReplyId.get(request.previousReplyId);
  }

  private findForFragment(exchange: PairedExchange): Thread | undefined {
    const steps = stepsOf(exchange);
    const known = steps.find((step) => step.type === 'result' || (isCall(step) && hasUniqueId(step)));
    const byId = known && known.type !== 'text' && known.id ? this.byCallId.get(known.id)?.at(-1) : undefined;
    const found = this.byStoredReply(exchange) ?? byId?.thread;
    if (found || !this.latest) return found;
    const { thread, exchange: latest } = this.latest;
    const lastOrigin = latest.responses.at(-1)?.origin ?? latest.origin;
    const reply = replyOf(exchange);
    if (!reply?.isExcerpt && isForeignReply(reply, latest.request)) return undefined;
    if (lastOrigin.source === exchange.origin.source || steps[0]?.type === 'result') return thread;
    // In another source, a reply continues the conversation only if it calls that conversation's tools.
    const tools = exchange.request ? undefined : thread.findLast(({ request }) => request?.tools)?.request?.tools;
    return tools && steps.filter(isCall).every((call) => tools.some(({ name }) => name === call.name))
      ? thread
      : undefined;
  }

  /** A first turn starts a conversation, unless it repeats a request that was rejected or only logged. */
  private findRetried({ request, origin }: Request): Thread | undefined {
    const earlier = this.byHistoryEnd.get(this.tree.endOf(request))?.at(-1);
    if (!earlier || earlier.thread.at(-1) !== earlier.exchange || replyOf(earlier.exchange)) return undefined;
    const { isDump, isInLog } = origin.envelope;
    return earlier.exchange.responses.length > 0 || isDump || isInLog ? earlier.thread : undefined;
  }

  /** People also paste an error, a reply or the tools above a request. */
  private unclaimed({ responses, origin }: Request): Thread | undefined {
    const thread = this.latest?.thread;
    // A framework's record of one step has the step's calls beside the request that caused them.
    if (thread?.every((part) => !hasHistory(part) && recordOf(part.origin) === recordOf(origin))) return thread;
    const [only] = thread?.length === 1 ? thread : [];
    const isUnclaimed = only?.request ? stepsOf(only).length === 0 : only && responses.length === 0;
    return isUnclaimed ? thread : undefined;
  }

  private findByHistory(next: Request, minScore: number): Thread | undefined {
    const relations = this.candidatesFor(next.request);
    let best: { thread: Thread; score: number; index: number } | undefined;
    for (const [{ exchange: earlier, thread }, relation] of relations) {
      const isLog = thread.length > 1 || earlier.responses.length > 0;
      const evidence = continuationScore({ next, earlier, relation, isLog }, relations.size > 1);
      if (evidence < minScore) continue;
      // Of equal conversations, the one that has not been continued yet is the right one.
      const score = evidence + (thread.at(-1) === earlier ? 0.25 : 0);
      const { index } = earlier.origin;
      if (!best || score > best.score || (score === best.score && index > best.index)) best = { thread, score, index };
    }
    return best?.thread;
  }

  private candidatesFor(request: ModelRequest): Map<Candidate, HistoryComparison['relation']> {
    const relations = new Map<Candidate, HistoryComparison['relation']>();
    const add = (candidates: readonly Candidate[] | undefined, relation: HistoryComparison['relation']): void => {
      for (const candidate of candidates ?? []) if (!relations.has(candidate)) relations.set(candidate, relation);
    };
    const end = this.tree.endOf(request);
    let nearest = end.parent;
    while (nearest && !this.byHistoryEnd.has(nearest)) nearest = nearest.parent;
    add(nearest && this.byHistoryEnd.get(nearest), 'extends');
    add(this.byHistoryEnd.get(end) ?? this.findLonger(end), 'repeats');
    const calls = request.steps.filter(isCall);
    for (const call of [calls[0], calls.at(-1)]) {
      if (!call) continue;
      add(this.byCallId.get(call.id ?? call.name), 'differs');
      add(this.byReplyCall.get(call.name)?.filter(isAwaitingEcho), 'differs');
    }
    return relations;
  }
}

const isAwaitingEcho = ({ exchange, thread }: Candidate): boolean => thread.at(-1) === exchange;
