import { groupBy } from '../collections';
import type { ModelReply } from '../formats/events';
import { stringify } from '../json/exact';
import { JsonNode, type Place } from '../json/node';
import { childPointer } from '../json/pointer';
import type { Analysis } from '../rules/analysis';
import { verdictOf } from '../rules/checks';
import { errorText } from '../rules/explain/error-text';
import type { Finding } from '../rules/finding';
import { checkedCalls, type Call, type Conversation } from '../run/run';
import { shorten } from '../text';
import { addCounts, emptyCounts, FAILED_AT_TOOL, type CallCounts, type Counts, type FaultKind } from './counts';

const MAX_VALUE_LENGTH = 120;

/** One finding, or one failure at the tool. */
export interface Occurrence extends FaultKind {
  value?: string;
  message: string;
  place?: Place;
}

export interface CallFacts {
  call: Call;
  counts: CallCounts;
  faults: Occurrence[];
}

/** What the summary counts in one conversation. Selecting a cell reads the same facts, so the two always agree. */
export interface ConversationFacts {
  index: number;
  conversation: Conversation;
  counts: Counts;
  calls: CallFacts[];
  /** Those that belong to none of `calls`. */
  faults: Occurrence[];
  stops: string[];
}

const isError = ({ severity }: Pick<FaultKind, 'severity'>): boolean => severity === 'error';
const toValue = (text: string): string =>
  shorten(text.slice(0, 4 * MAX_VALUE_LENGTH).replace(/\s*\n\s*/g, ' '), MAX_VALUE_LENGTH);

function valueOf({ pointer, place, missingKey, providerError }: Finding): string | undefined {
  if (pointer && missingKey === undefined && place instanceof JsonNode) return toValue(stringify(place.exact));
  return providerError && toValue(providerError.message);
}

function occurrenceOf(finding: Finding): Occurrence {
  const { rule, severity, message, place, missingKey } = finding;
  const pointer = missingKey === undefined ? finding.pointer : childPointer(finding.pointer ?? '', missingKey);
  return {
    cause: rule,
    severity,
    tool: finding.tool ?? finding.call?.name,
    pointer: pointer?.replace(/\/\d+(?=\/|$)/g, '/*') || undefined,
    value: valueOf(finding),
    message,
    place,
  };
}

function failureOf(call: Call): Occurrence {
  return {
    cause: FAILED_AT_TOOL,
    severity: 'failed',
    tool: call.name,
    value: toValue(errorText(call) ?? '') || undefined,
    message: `${shorten(call.name)} returned an error.`,
    place: (call.server?.result ?? call.model?.result)?.node,
  };
}

function callFacts({ checks, findingsOf, failedCalls }: Analysis, call: Call): CallFacts {
  const callChecks = checks.get(call);
  const findings = findingsOf.get(call) ?? [];
  const [hasError, isFailed] = [findings.some(isError), failedCalls.has(call)];
  // This note only repeats the outcome.
  const faults = findings
    .filter(({ rule, severity }) => !(isFailed && rule === 'results/tool-error' && severity === 'note'))
    .map(occurrenceOf);
  if (isFailed) faults.push(failureOf(call));
  const counts = {
    calls: 1,
    failingCalls: Number(hasError || isFailed),
    callsWithError: Number(hasError),
    failedAtTool: Number(isFailed),
    unchecked: Number(!callChecks || verdictOf(call, callChecks) === 'unchecked'),
  };
  return { call, counts, faults };
}

function addReply({ counts, stops }: ConversationFacts, reply: ModelReply, hasTextCall: boolean): void {
  const { steps, stop, usage, hasGap } = reply;
  counts.replies++;
  if (!hasGap && !hasTextCall && !steps.some(({ type }) => type === 'call')) counts.repliesWithNoCall++;
  counts.inputTokens += usage?.input ?? 0;
  counts.cachedTokens += usage?.cached ?? 0;
  counts.outputTokens += usage?.output ?? 0;
  // The reason of a refusal can be the model's own sentence.
  if (stop) stops.push(stop.kind === 'refused' ? 'refusal' : shorten(stop.reason));
}

/** The facts of each conversation, in order. */
export function* factsOf(analysis: Analysis): Generator<ConversationFacts> {
  const outsideCalls = groupBy(
    analysis.findings.filter(({ call }) => !call || !analysis.checks.has(call)),
    ({ conversation }) => conversation,
  );
  for (const [index, conversation] of analysis.conversations.entries()) {
    const calls = checkedCalls(conversation).map((call) => callFacts(analysis, call));
    const faults = outsideCalls.get(index)?.map(occurrenceOf) ?? [];
    const counts = emptyCounts();
    for (const call of calls) addCounts(counts, call.counts);
    counts.conversations = 1;
    counts.failingConversations = Number(counts.failingCalls > 0 || faults.some(isError));
    counts.conversationsWithNoCall = Number(calls.length + conversation.builtinCalls.length === 0);
    const facts: ConversationFacts = { index, conversation, counts, calls, faults, stops: [] };
    const withTextCall = new Set(conversation.textCalls.map(({ model }) => model?.reply));
    for (const { replies } of conversation.exchanges)
      for (const reply of replies) addReply(facts, reply, withTextCall.has(reply));
    yield facts;
  }
}

/** The distinct causes of these faults. A note is not a cause. */
export function causesOf(faults: readonly Occurrence[]): string[] {
  if (faults.length === 0) return [];
  return [...new Set(faults.filter(({ severity }) => severity !== 'note').map(({ cause }) => cause))];
}
