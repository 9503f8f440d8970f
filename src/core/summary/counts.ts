import type { Severity } from '../rules/finding';
import type { Location } from '../run/locator';

/** The cause of a call that failed at the tool. Every other cause is a rule id. */
export const FAILED_AT_TOOL = 'failed at the tool';

export interface CallCounts {
  calls: number;
  /** Calls that have an error, or that failed at the tool. */
  failingCalls: number;
  callsWithError: number;
  failedAtTool: number;
  unchecked: number;
}

export interface Counts extends CallCounts {
  conversations: number;
  /** Conversations that have an error or a failing call. */
  failingConversations: number;
  conversationsWithNoCall: number;
  replies: number;
  repliesWithNoCall: number;
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

/** The counts of a tool, of a group of conversations, or of the whole run. */
export interface Tally<T extends CallCounts = Counts> {
  counts: T;
  /** The number of calls that have each cause. */
  causes: Map<string, number>;
}

/** What equal faults have in common. */
export interface FaultKind {
  cause: string;
  /** `failed` for a failure at the tool, which is not a finding. */
  severity: Severity | 'failed';
  tool?: string;
  /** With `*` for each array index. */
  pointer?: string;
}

export interface FaultExample extends Partial<Location> {
  message: string;
  /** The label of its conversation. */
  conversation?: string;
}

export interface Fault extends FaultKind {
  count: number;
  /** How often each value was sent, by its JSON text. For a failure, the error text. */
  values: Map<string, number>;
  /** The first few. */
  examples: FaultExample[];
}

/** What fails in a run, and how often. It is data only, so it can be posted to another thread. */
export interface Summary {
  total: Tally;
  tools: Map<string, Tally<CallCounts>>;
  /** By `faultKey`. */
  faults: Map<string, Fault>;
  /** The number of conversations that have each cause outside their calls. */
  conversationCauses: Map<string, number>;
  stops: Map<string, number>;
  /** `model`, `source`, or a field of the records. */
  groupBy?: string;
  groups: Map<string, Tally>;
}

export function emptyCallCounts(): CallCounts {
  return { calls: 0, failingCalls: 0, callsWithError: 0, failedAtTool: 0, unchecked: 0 };
}

export function emptyCounts(): Counts {
  return {
    conversations: 0,
    failingConversations: 0,
    conversationsWithNoCall: 0,
    calls: 0,
    failingCalls: 0,
    callsWithError: 0,
    failedAtTool: 0,
    unchecked: 0,
    replies: 0,
    repliesWithNoCall: 0,
    inputTokens: 0,
    cachedTokens: 0,
    outputTokens: 0,
  };
}

export function addCounts<T extends CallCounts>(target: T, added: T): void {
  for (const name in added) (target[name] as number) += added[name] as number;
}

export function faultKey({ cause, severity, tool, pointer }: FaultKind): string {
  return JSON.stringify([cause, severity, tool, pointer]);
}
