import type { Analysis } from '../rules/analysis';
import { labelsOf } from '../run/labels';
import { checkedCalls, emptyTraffic } from '../run/run';
import { addConversation, emptySummary } from '../summary';
import { describeFault } from '../summary/tables';
import { factsOf } from '../summary/facts';
import type { Counts } from '../summary/counts';
import { toSummaryReport, type SummaryReport } from '../summary/report';
import { diffAspects } from './aspects';
import { diffCalls } from './calls';
import { Comparer } from './compare';
import type { ComparedPair, Diff, DiffEntry } from './entry';
import { splitHidden } from './filters';
import { caveatsOfBoth } from './index';
import type { ConversationPair } from './pairing';
import { compareRates } from './rates';
import { FilterScope, type Filters } from './scope';
import { differs } from './summary';
import { diffTools } from './tools';

interface CountedConversation {
  label?: string;
  counts: Counts;
  /** Its first error or failure. */
  failure?: string;
}

/** The analysis with the traffic of only one conversation, or with none if there is no such conversation. */
export function onlyConversation(analysis: Analysis, index: number | undefined): Analysis {
  const conversation = analysis.conversations[index ?? -1];
  if (!conversation) return { ...analysis, ...emptyTraffic(), conversations: [] };
  return { ...analysis, ...conversation, conversations: [conversation] };
}

function countRun(analysis: Analysis): { conversations: CountedConversation[]; summary: SummaryReport } {
  const [summary, labels] = [emptySummary(), labelsOf(analysis)];
  const conversations = Array.from(factsOf(analysis), (facts): CountedConversation => {
    addConversation(summary, analysis, facts);
    const fault = [...facts.calls.flatMap(({ faults }) => faults), ...facts.faults].find(
      ({ severity }) => severity === 'error' || severity === 'failed',
    );
    return { label: labels[facts.index]?.label, counts: facts.counts, failure: fault && describeFault(fault) };
  });
  return { conversations, summary: toSummaryReport(summary) };
}

function trendOf(before: Counts | undefined, after: Counts | undefined): DiffEntry['trend'] {
  if (after?.failingConversations) return before?.failingConversations ? undefined : 'newly-failing';
  if (!before?.failingConversations || !after) return undefined;
  // A conversation is not fixed if its calls are gone, or are no longer checked.
  const hasLostCalls = before.calls > 0 && after.calls === 0;
  return hasLostCalls || after.unchecked / after.calls > before.unchecked / before.calls ? undefined : 'fixed';
}

function statusOf({ a, b }: ConversationPair, entries: DiffEntry[]): ComparedPair['status'] {
  if (a === undefined) return 'added';
  if (b === undefined) return 'removed';
  return entries.some(differs) ? 'changed' : 'same';
}

/** Newly failing pairs come first, then fixed ones, those that still fail, other differences, and the rest. */
function rankOf({ trend, failure, status }: ComparedPair): number {
  if (trend) return trend === 'newly-failing' ? 0 : 1;
  if (failure !== undefined) return 2;
  return status === 'same' ? 4 : 3;
}

/** Converts the index of a call in a conversation to its index in the run. */
function callIndexer(run: Analysis): (part: Analysis, index: number | undefined) => number | undefined {
  const indexes = new Map(checkedCalls(run).map((call, index) => [call, index]));
  return (part, index) => {
    const call = index === undefined ? undefined : (part.calls[index] ?? part.textCalls[index - part.calls.length]);
    return call && indexes.get(call);
  };
}

/** Compares each pair of conversations on its own. Tools are compared once, because most conversations share them. */
export async function diffPaired(a: Analysis, b: Analysis, pairs: ConversationPair[], filters: Filters): Promise<Diff> {
  const [comparer, scope] = [new Comparer('same'), FilterScope.of(filters)];
  const [countedA, countedB] = [countRun(a), countRun(b)];
  const [indexInA, indexInB] = [callIndexer(a), callIndexer(b)];
  const tools = splitHidden(await diffTools(a, b, comparer, scope), scope);
  const hidden = [tools.hiddenEntries];
  const compared = pairs.map((pair): ComparedPair => {
    const [partA, partB] = [onlyConversation(a, pair.a), onlyConversation(b, pair.b)];
    const calls = diffCalls(partA, partB, comparer, scope);
    for (const entry of calls) [entry.a, entry.b] = [indexInA(partA, entry.a), indexInB(partB, entry.b)];
    const { entries: shownCalls, hiddenEntries } = splitHidden(calls, scope);
    hidden.push(hiddenEntries);
    const entries = [
      ...diffAspects('setup', partA, partB, comparer, scope),
      ...shownCalls,
      ...diffAspects('ending', partA, partB, comparer, scope),
    ];
    const [before, after] = [countedA.conversations[pair.a ?? -1], countedB.conversations[pair.b ?? -1]];
    // The counts do not know of filters, or of a failure that only one format flags.
    const hasTrend = (entry: DiffEntry): boolean => entry.trend !== undefined;
    const isHidden = hiddenEntries.some(hasTrend) && !shownCalls.some(hasTrend);
    const trend =
      isHidden || calls.some(({ failsInBoth }) => failsInBoth) ? undefined : trendOf(before?.counts, after?.counts);
    const failure = (trend === 'fixed' ? before : after)?.failure;
    const status = statusOf(pair, entries);
    return { ...pair, labelA: before?.label, labelB: after?.label, status, trend, failure, entries };
  });
  return {
    compares: 'runs',
    entries: [...tools.entries, ...compared.flatMap(({ entries }) => entries)],
    hiddenEntries: hidden.flat(),
    filters,
    pairs: compared.sort((first, second) => rankOf(first) - rankOf(second)),
    rates: compareRates(countedA.summary, countedB.summary),
    caveats: caveatsOfBoth(a, b),
  };
}
