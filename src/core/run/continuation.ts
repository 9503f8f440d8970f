import type { CallStep, ModelRequest, Step } from '../formats/events';
import { equal } from '../json/exact';
import { isObject } from '../json/value';
import { hasUniqueId, isCall, isModelStep, isSameCall, stepKey } from './histories';
import { replyOf, type PairedExchange } from './paired-exchange';

/** An exchange that has a request. */
export type Request = PairedExchange & { request: ModelRequest };

/** How a history relates to an earlier request of some conversation. */
export interface HistoryComparison {
  next: Request;
  /** Has no request where only a reply was pasted. */
  earlier: PairedExchange;
  /** `extends`: it starts with the earlier history and is longer. `repeats`: it equals that history or its start. */
  relation: 'extends' | 'repeats' | 'differs';
  /** Whether the conversation has a response or several requests, so that it is a log and no row of a dataset. */
  isLog: boolean;
}

const endsWithModelStep = ({ steps }: ModelRequest): boolean => steps.slice(-1).some(isModelStep);

/** Whether it is plain JSON with no response, as the rows of a dataset are. */
function isRow({ responses, origin: { envelope } }: PairedExchange): boolean {
  return responses.length === 0 && !envelope.isDump && !envelope.isInLog && !envelope.sender;
}

/** A training example: a finished history with its tools, and no model to send it to. Nothing continues it. */
export function isTrainingExample(exchange: PairedExchange): boolean {
  const { request } = exchange;
  if (!request?.tools || request.model !== undefined || !isObject(request.node.value)) return false;
  return isRow(exchange) && endsWithModelStep(request);
}

/** In another file, a finished history is a second paste, unless its sample key or its setup shows another run. */
function isOtherRun({ request, keys }: Request, earlier: ModelRequest): boolean {
  const hasOtherSetup = request.tools !== undefined && earlier.tools !== undefined && !hasSameSetup(request, earlier);
  return endsWithModelStep(request) && (keys.sample !== undefined || hasOtherSetup);
}

/** Whether the two are rows of datasets, where equal turns and ids are usual and prove nothing. */
function areRows({ next, earlier, isLog }: HistoryComparison): boolean {
  if (isLog || next.request.format !== earlier.request?.format || !isRow(next) || !isRow(earlier)) return false;
  return next.origin.source === earlier.origin.source || isOtherRun(next, earlier.request);
}

/** 2: the history has the reply's last call with its id. 1: it has a similar call, or the text. 0: it has neither. */
function replyMatch(reply: readonly Step[], history: readonly Step[]): number {
  const call = reply.findLast(isCall);
  if (!call) {
    const text = reply.findLast(isModelStep);
    return Number(text !== undefined && history.some((step) => isModelStep(step) && stepKey(step) === stepKey(text)));
  }
  const similar = history.filter((step): step is CallStep => isCall(step) && isSameCall(step, call));
  const isExact = (step: CallStep): boolean =>
    step.id === call.id && (hasUniqueId(call) || step.arguments.equals(call.arguments));
  return similar.some(isExact) ? 2 : Number(similar.length > 0);
}

/** The steps from the model's last turn with a call to the end. */
function lastTurn(steps: readonly Step[]): readonly Step[] {
  const lastCall = steps.findLastIndex(isCall);
  return steps.slice(steps.findLastIndex((step, index) => index < lastCall && step.type === 'result') + 1);
}

/** Whether the history is the earlier one with its start removed or summarized, judged by the calls in both. */
function isTrimmed(comparison: HistoryComparison): boolean {
  const { next, earlier } = comparison;
  const before = [...(earlier.request?.steps ?? []), ...(replyOf(earlier)?.steps ?? [])].filter(isCall);
  const after = next.request.steps.filter(isCall);
  const isCopy = (a: CallStep, b?: CallStep): boolean =>
    a.name === b?.name && a.id === b.id && (hasUniqueId(a) || a.arguments.equals(b.arguments));
  const hasUniqueCall = (call: CallStep | undefined, others: CallStep[]): boolean =>
    call !== undefined && hasUniqueId(call) && others.some((other) => isCopy(call, other));
  const start = before.findLastIndex((call) => isCopy(call, after[0]));
  const overlaps = start !== -1 && before.slice(start).every((call, index) => isCopy(call, after[index]));
  // An excerpt that starts with a call has no prompt to compare.
  const isExcerpt = earlier.request?.steps.slice(0, 1).some(isCall) && before.at(-1)?.id !== undefined;
  if (isExcerpt && after.some(({ id }) => id === before.at(-1)?.id)) return true;
  if (!areRows(comparison))
    return (overlaps && start > 0) || hasUniqueCall(before.at(-1), after) || hasUniqueCall(after[0], before);
  if (endsWithModelStep(next.request) || (earlier.request && endsWithModelStep(earlier.request))) return false;
  return overlaps && (start > 0 || (after.length > before.length && before.every(hasUniqueId)));
}

/** The lowest score at which the history repeats a reply that the conversation really got. */
export const REPEATS_REPLY = 4;

function evidence(comparison: HistoryComparison): number {
  const { next, earlier, relation } = comparison;
  const { steps } = next.request;
  const reply = replyOf(earlier)?.steps;
  if (relation === 'repeats') {
    const hasUniqueCall = steps.some((step) => isCall(step) && hasUniqueId(step)) && !endsWithModelStep(next.request);
    return !areRows(comparison) || hasUniqueCall ? 2 : 0;
  }
  if (relation === 'extends') {
    const match = reply ? replyMatch(reply, steps) : 0;
    if (match > 0) return REPEATS_REPLY + 1 + match;
    // A reply with other calls shows that this is another attempt at the same prompt.
    return reply?.some(isCall) ? Number(isTrimmed(comparison)) : 3;
  }
  const match = reply?.some(isCall) ? replyMatch(reply, earlier.request ? lastTurn(steps) : steps) : 0;
  if (match === 2) return REPEATS_REPLY;
  return Number(
    isTrimmed(comparison) || (match === 1 && (!earlier.request || next.origin.source === earlier.origin.source)),
  );
}

function hasSameSetup(a: ModelRequest, b: ModelRequest | undefined): boolean {
  if (a.model !== b?.model || a.tools?.length !== b?.tools?.length) return false;
  return (a.tools ?? []).every((tool, index) => equal(tool.node.exact, b?.tools?.[index]?.node.exact));
}

/** How strong the evidence is that the history continues the conversation. 0 is none. */
export function continuationScore(comparison: HistoryComparison, hasRivals: boolean): number {
  const score = evidence(comparison);
  return score > 0 && hasRivals && hasSameSetup(comparison.next.request, comparison.earlier.request)
    ? score + 0.5
    : score;
}
