import { getOrCreate } from '../collections';
import { LIMITS } from '../limits';
import type { Analysis } from '../rules/analysis';
import { labelsOf } from '../run/labels';
import { locate } from '../run/locator';
import {
  addCounts,
  emptyCallCounts,
  emptyCounts,
  faultKey,
  type CallCounts,
  type Fault,
  type FaultKind,
  type Summary,
  type Tally,
} from './counts';
import { causesOf, factsOf, type ConversationFacts, type Occurrence } from './facts';
import { groupOf } from './groups';

const MAX_EXAMPLES = 3;

const emptyTally = (): Tally => ({ counts: emptyCounts(), causes: new Map() });
const emptyToolTally = (): Tally<CallCounts> => ({ counts: emptyCallCounts(), causes: new Map() });

export function emptySummary(groupBy?: string): Summary {
  return {
    total: emptyTally(),
    tools: new Map(),
    faults: new Map(),
    conversationCauses: new Map(),
    stops: new Map(),
    groupBy,
    groups: new Map(),
  };
}

function increment(counts: Map<string, number>, key: string, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

function faultOf({ faults }: Summary, kind: FaultKind): Fault {
  const { cause, severity, tool, pointer } = kind;
  const create = (): Fault => ({ cause, severity, tool, pointer, count: 0, values: new Map(), examples: [] });
  return getOrCreate(faults, faultKey(kind), create);
}

function addValue({ values }: Fault, value: string, amount = 1): void {
  if (values.size < LIMITS.faultValues || values.has(value)) increment(values, value, amount);
}

function addOccurrence(summary: Summary, analysis: Analysis, index: number, occurrence: Occurrence): void {
  const { value, message, place } = occurrence;
  const fault = faultOf(summary, occurrence);
  fault.count++;
  if (value !== undefined) addValue(fault, value);
  if (fault.examples.length < MAX_EXAMPLES)
    fault.examples.push({
      message,
      conversation: labelsOf(analysis)[index]?.label,
      ...locate(analysis.sources, place),
    });
}

/** Counts one conversation. The summary does not refer to the analysis afterwards. */
export function addConversation(summary: Summary, analysis: Analysis, facts: ConversationFacts): void {
  const { total, tools, groups, groupBy } = summary;
  const tallies = [total];
  if (groupBy !== undefined)
    tallies.push(getOrCreate(groups, groupOf(analysis, facts.conversation, groupBy), emptyTally));
  for (const { counts } of tallies) addCounts(counts, facts.counts);
  for (const stop of facts.stops) increment(summary.stops, stop);
  for (const cause of causesOf(facts.faults)) increment(summary.conversationCauses, cause);
  for (const fault of facts.faults) addOccurrence(summary, analysis, facts.index, fault);
  for (const { call, counts, faults } of facts.calls) {
    const tool = getOrCreate(tools, call.name, emptyToolTally);
    addCounts(tool.counts, counts);
    for (const cause of causesOf(faults)) for (const { causes } of [tool, ...tallies]) increment(causes, cause);
    for (const fault of faults) addOccurrence(summary, analysis, facts.index, fault);
  }
}

export function summarize(analysis: Analysis, groupBy?: string): Summary {
  const summary = emptySummary(groupBy);
  for (const facts of factsOf(analysis)) addConversation(summary, analysis, facts);
  return summary;
}

function mergeCounts(target: Map<string, number>, added: Map<string, number>): void {
  for (const [key, amount] of added) increment(target, key, amount);
}

function mergeTally<T extends CallCounts>(target: Tally<T>, added: Tally<T>): void {
  addCounts(target.counts, added.counts);
  mergeCounts(target.causes, added.causes);
}

/** Adds `added` to `target`. Both need the same `groupBy`. Merge in input order, so that the examples are the first. */
export function mergeSummary(target: Summary, added: Summary): void {
  mergeTally(target.total, added.total);
  for (const [name, tally] of added.tools) mergeTally(getOrCreate(target.tools, name, emptyToolTally), tally);
  for (const [name, tally] of added.groups) mergeTally(getOrCreate(target.groups, name, emptyTally), tally);
  mergeCounts(target.conversationCauses, added.conversationCauses);
  mergeCounts(target.stops, added.stops);
  for (const other of added.faults.values()) {
    const fault = faultOf(target, other);
    fault.count += other.count;
    for (const [value, amount] of other.values) addValue(fault, value, amount);
    fault.examples = [...fault.examples, ...other.examples].slice(0, MAX_EXAMPLES);
  }
}
