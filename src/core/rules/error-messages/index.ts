import { getOrCreate } from '../../collections';
import type { ErrorMessage } from '../../error-messages/types';
import type { Place } from '../../json/node';
import { LIMITS } from '../../limits';
import type { Answer, Call, Run } from '../../run/run';
import type { Validator } from '../../schema/validator';
import { formatNumber } from '../../text';
import type { CallChecks } from '../checks';
import { RuleEngine } from '../engine';
import type { Finding } from '../finding';
import { findEvidence } from './evidence';
import type { Evidence } from './explain';
import { pointerOf } from './without-value';

type FindingsByOwner = Map<Call | Answer | undefined, Finding[]>;

/** These rules say only that a call or a request failed, and quote the error. */
const FAILURE_RULES = new Set(['results/tool-error', 'results/protocol-error', 'mcp/request-failed']);
const AGREES = 'error agrees.';

/** Whether our own check found the fault that the message describes. */
function isSameFault({ rule, severity, part, pointer = '' }: Finding, { fault, subject }: ErrorMessage): boolean {
  if (severity === 'note') return false;
  if (fault.kind === 'unknown-tool') return rule === 'conversation/unknown-tool';
  if (fault.kind === 'no-structured-content') return rule === 'results/structured-missing';
  if (fault.kind === 'unspecified' && part === 'arguments') return true;
  if (rule.startsWith('syntax/') && subject === 'arguments') return true;
  if (fault.kind !== 'invalid-value' || part !== (subject === 'arguments' ? 'arguments' : 'result')) return false;
  return fault.issues.some((issue) => {
    const [own, stated] = [`${pointer}/`, `${issue.isPathPartial ? '' : (pointerOf(issue) ?? '')}/`];
    return own.startsWith(stated) || stated.startsWith(own);
  });
}

/** Adds the message's agreement to the findings that have its fault. Returns false if there are none. */
function confirm(message: ErrorMessage, findings: readonly Finding[]): boolean {
  const same = findings.filter((finding) => isSameFault(finding, message));
  for (const finding of same)
    if (!finding.message.endsWith(AGREES)) finding.message += ` The ${message.library} ${AGREES}`;
  return same.length > 0;
}

/** Logs repeat a message, and a retry repeats the fault. Equal findings become one that has all their places. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const byCall = new Map<Call | undefined, Map<string, Finding>>();
  return findings.filter((finding) => {
    const { call, rule, tool, retry, message, place } = finding;
    const first = getOrCreate(
      getOrCreate(byCall, call, () => new Map<string, Finding>()),
      `${rule} ${tool} ${retry ?? message}`,
      () => finding,
    );
    if (first !== finding && place) (first.otherPlaces ??= []).push(place);
    return first === finding;
  });
}

/** Most runs have no error message, so these rules load on demand. */
async function explain(evidence: Evidence[], validator: Validator): Promise<Finding[]> {
  const { errorMessages } = await import('./explain');
  return withoutRepeats(await new RuleEngine([errorMessages]).run({ evidence, validator }));
}

function keyOf(place: Place): string {
  const { source, start } = place.span();
  return `${source} ${start}`;
}

/** Removes the findings that only quote a failure that has no call, if a message in that failure is now explained. */
function removeQuotes(evidence: readonly Evidence[], findingsOf: FindingsByOwner): void {
  const explained = new Set(evidence.flatMap(({ failure }) => (failure ? keyOf(failure) : [])));
  if (explained.size === 0) return;
  const isQuote = ({ rule, place }: Finding): boolean =>
    FAILURE_RULES.has(rule) && !!place && explained.has(keyOf(place));
  findingsOf.set(undefined, findingsOf.get(undefined)?.filter((finding) => !isQuote(finding)) ?? []);
}

/** Confirms the findings that error messages agree with, and adds findings for the other messages. */
export async function addMessageFindings(
  run: Run,
  checks: ReadonlyMap<Call, CallChecks>,
  findingsOf: FindingsByOwner,
  validator: Validator,
): Promise<void> {
  const evidence: Evidence[] = [];
  const unexplained = new Set(findingsOf.get(undefined)?.map(({ providerError }) => providerError));
  let total = 0;
  for await (const item of findEvidence(run, checks)) {
    if (++total > LIMITS.errorMessages) break;
    const { call, message } = item;
    if (call && confirm(message, findingsOf.get(call) ?? [])) continue;
    // If a provider's error has no finding of its own, it was merged into the finding that gives its cause.
    if (item.providerError && !unexplained.has(item.providerError)) continue;
    // Another rule explains why a server rejects arguments that pass its own schema.
    if (call && message.subject === 'arguments' && call.server && checks.get(call)?.inputSchema.state === 'passed')
      continue;
    evidence.push(item);
  }
  const findings = evidence.length > 0 ? await explain(evidence, validator) : [];
  if (total > LIMITS.errorMessages || run.sources.some(({ hasMoreErrorMessages }) => hasMoreErrorMessages)) {
    const message = `The search for error messages stops after ${formatNumber(LIMITS.errorMessages)} messages, or ${formatNumber(LIMITS.errorMessageCharacters)} characters of text that resembles them. Split the input to check the rest.`;
    findings.push({ rule: 'source/cut-off', severity: 'note', message });
  }
  removeQuotes(evidence, findingsOf);
  const hasOwnError =
    findings.length > 0 && [...findingsOf.values()].flat().some(({ severity }) => severity === 'error');
  for (const finding of findings) {
    // A message in doubt is probably an effect of the error that the traffic shows.
    if (hasOwnError && !finding.call && finding.severity === 'warning' && !FAILURE_RULES.has(finding.rule))
      finding.severity = 'note';
    const { call, providerError } = finding;
    const group = getOrCreate(findingsOf, call, () => []);
    const rejection = providerError && group.find((other) => other.providerError === providerError);
    if (rejection) {
      // The rejection knows its conversation, and whether a retry succeeded.
      Object.assign(finding, { severity: rejection.severity, conversation: rejection.conversation });
      if (rejection.rule === 'provider-error/other') group.splice(group.indexOf(rejection), 1);
    }
    const failure = call ? group.findIndex(({ rule }) => FAILURE_RULES.has(rule)) : -1;
    if (failure !== -1) group.splice(failure, 1);
    group.push(finding);
  }
}
