import type { CallCounts, Counts, Fault, Summary, Tally } from './counts';

export interface CauseCount {
  cause: string;
  count: number;
}

export type ReportedTally<T extends CallCounts = Counts> = T & { causes: CauseCount[] };

export interface ReportedFault extends Omit<Fault, 'values'> {
  values: { value: string; count: number }[];
}

/** The public form of a summary. In each list, what fails most often comes first. */
export interface SummaryReport extends ReportedTally {
  conversationCauses: CauseCount[];
  tools: (ReportedTally<CallCounts> & { name: string })[];
  faults: ReportedFault[];
  stopReasons: { reason: string; count: number }[];
  groupBy?: string;
  groups?: (ReportedTally & { name: string })[];
}

const SEVERITIES: Fault['severity'][] = ['error', 'failed', 'warning', 'note'];

const mostFrequentFirst = (counts: Map<string, number>): [string, number][] => [...counts].sort((a, b) => b[1] - a[1]);
const reportCauses = (causes: Map<string, number>): CauseCount[] =>
  mostFrequentFirst(causes).map(([cause, count]) => ({ cause, count }));

function reportTally<T extends CallCounts>({ counts, causes }: Tally<T>): ReportedTally<T> {
  return { ...counts, causes: reportCauses(causes) };
}

function reportFault(fault: Fault): ReportedFault {
  return { ...fault, values: mostFrequentFirst(fault.values).map(([value, count]) => ({ value, count })) };
}

const failureRate = ({ failingConversations, conversations }: Counts): number => failingConversations / conversations;

export function toSummaryReport(summary: Summary): SummaryReport {
  const { total, tools, faults, conversationCauses, stops, groupBy, groups } = summary;
  const reportedGroups = [...groups]
    .map(([name, tally]) => ({ name, ...reportTally(tally) }))
    .sort((a, b) => failureRate(b) - failureRate(a));
  return {
    ...reportTally(total),
    conversationCauses: reportCauses(conversationCauses),
    tools: [...tools]
      .map(([name, tally]) => ({ name, ...reportTally(tally) }))
      .sort((a, b) => b.failingCalls - a.failingCalls || b.calls - a.calls),
    faults: [...faults.values()]
      .map(reportFault)
      .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.count - a.count),
    stopReasons: mostFrequentFirst(stops).map(([reason, count]) => ({ reason, count })),
    ...(groupBy !== undefined && { groupBy, groups: reportedGroups }),
  };
}
