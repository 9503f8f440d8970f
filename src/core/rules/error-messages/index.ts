import { LIMITS } from '../../limits';
import type { Run } from '../../run/run';
import { formatNumber } from '../../text';
import type { CheckedTraffic } from '../checks';
import type { Finding } from '../finding';
import { findSeparatedCause, findSourceEvidence, findTrafficEvidence, mayHaveEvidence } from './evidence';
import type { MessageEvidence } from './explain';
import type { MergeContext } from './merge';

function limitNote(): Finding {
  const message = `The search for error messages stops after ${formatNumber(LIMITS.errorMessages)} messages, or ${formatNumber(LIMITS.errorMessageCharacters)} characters of text that resembles them. Split the input to check the rest.`;
  return { rule: 'source/cut-off', severity: 'note', message };
}

async function withEvidence(
  findings: Finding[],
  found: Iterable<MessageEvidence> | AsyncIterable<MessageEvidence>,
  context: MergeContext,
  hasMore = false,
): Promise<Finding[]> {
  const evidence: MessageEvidence[] = [];
  for await (const item of found) if (evidence.push(item) > LIMITS.errorMessages) break;
  const isCut = evidence.splice(LIMITS.errorMessages).length > 0 || hasMore;
  // Most runs have no error message, so these rules load on demand.
  const merged =
    evidence.length > 0 ? await (await import('./merge')).mergeEvidence(findings, evidence, context) : findings;
  return isCut ? [...merged, limitNote()] : merged;
}

/** Adds what the error messages in one conversation's results and provider errors show. */
export function withTrafficMessages(findings: Finding[], traffic: CheckedTraffic): Finding[] | Promise<Finding[]> {
  return mayHaveEvidence(traffic) ? withEvidence(findings, findTrafficEvidence(traffic), traffic) : findings;
}

/** Adds what the error messages around the traffic show. Such a message may be about a call of any conversation. */
export async function withSourceMessages(findings: Finding[], run: Run, context: MergeContext): Promise<Finding[]> {
  const hasMore = run.sources.some(({ hasMoreErrorMessages }) => hasMoreErrorMessages);
  const evidence = [...(await findSeparatedCause(run)), ...findSourceEvidence(run, context.checks)];
  return withEvidence(findings, evidence, context, hasMore);
}
