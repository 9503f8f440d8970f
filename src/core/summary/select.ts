import type { Analysis } from '../rules/analysis';
import type { Call } from '../run/run';
import { emptyCallCounts, faultKey, type CallCounts, type Counts } from './counts';
import { causesOf, factsOf, type CallFacts, type ConversationFacts, type Occurrence } from './facts';
import { groupOf } from './groups';

/** What one number of a summary counts. All given fields must match. */
export interface Selector {
  group?: { by: string; name: string };
  tool?: string;
  measure?: keyof Counts;
  cause?: string;
  conversationCause?: string;
  /** A `faultKey`, and one of that fault's values. */
  fault?: { key: string; value?: string };
  stop?: string;
}

export interface Selection {
  calls: Call[];
  /** Those that match as a whole, and not by one of their calls. */
  conversations: number[];
}

const CALL_MEASURES = new Set(Object.keys(emptyCallCounts()));
const isCallMeasure = (measure: string): measure is keyof CallCounts => CALL_MEASURES.has(measure);

function hasFault(faults: Occurrence[], { key, value }: NonNullable<Selector['fault']>): boolean {
  return faults.some((fault) => (value === undefined || fault.value === value) && faultKey(fault) === key);
}

function matchesCall({ call, counts, faults }: CallFacts, { tool, measure, cause, fault }: Selector): boolean {
  if (tool !== undefined && call.name !== tool) return false;
  if (cause !== undefined) return causesOf(faults).includes(cause);
  if (fault) return hasFault(faults, fault);
  return measure !== undefined && isCallMeasure(measure) && counts[measure] > 0;
}

function matchesConversation({ counts, faults, stops }: ConversationFacts, selector: Selector): boolean {
  const { measure, conversationCause, fault, stop } = selector;
  if (conversationCause !== undefined) return causesOf(faults).includes(conversationCause);
  if (fault) return hasFault(faults, fault);
  if (stop !== undefined) return stops.includes(stop);
  return measure !== undefined && !isCallMeasure(measure) && counts[measure] > 0;
}

/** The calls and conversations behind one number of the summary. */
export function select(analysis: Analysis, selector: Selector): Selection {
  const { group } = selector;
  const selection: Selection = { calls: [], conversations: [] };
  for (const facts of factsOf(analysis)) {
    if (group && groupOf(analysis, facts.conversation, group.by) !== group.name) continue;
    if (matchesConversation(facts, selector)) selection.conversations.push(facts.index);
    for (const call of facts.calls) if (matchesCall(call, selector)) selection.calls.push(call.call);
  }
  return selection;
}
