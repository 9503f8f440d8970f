import { getOrCreate, groupBy } from '../../collections';
import type { ErrorMessage } from '../../error-messages/types';
import type { Place } from '../../json/node';
import type { Call } from '../../run/run';
import type { CheckedTraffic } from '../checks';
import { RuleEngine } from '../engine';
import type { Finding } from '../finding';
import { isDeclared } from '../registry';
import { errorMessages, type MessageEvidence } from './explain';
import { pointerOf } from './without-value';

export type MergeContext = Pick<CheckedTraffic, 'checks' | 'validator'>;

const engine = new RuleEngine([errorMessages]);

const isOwn = ({ errorMessageRole }: Finding): boolean => errorMessageRole !== 'source';
const onlyQuotes = ({ rule }: Finding): boolean => isDeclared(rule, ({ onlyQuotesError }) => onlyQuotesError);

/** Whether our own check found the problem that the message describes. */
function isSameProblem({ rule, severity, part, pointer = '' }: Finding, { fault, subject }: ErrorMessage): boolean {
  if (severity === 'note') return false;
  if (isDeclared(rule, ({ confirmedBy }) => confirmedBy?.includes(fault.kind))) return true;
  if (fault.kind === 'unspecified' && part === 'arguments') return true;
  if (subject === 'arguments' && part === 'arguments' && isDeclared(rule, ({ phase }) => phase === 'syntax'))
    return true;
  if (fault.kind !== 'invalid-value' || part !== (subject === 'arguments' ? 'arguments' : 'result')) return false;
  return fault.issues.some((issue) => {
    const [own, stated] = [`${pointer}/`, `${issue.isPathPartial ? '' : (pointerOf(issue) ?? '')}/`];
    return own.startsWith(stated) || stated.startsWith(own);
  });
}

/** Adds the message's agreement to the findings that have its problem. Returns false if there are none. */
function confirm(message: ErrorMessage, findings: readonly Finding[] = []): boolean {
  const same = findings.filter((finding) => isSameProblem(finding, message));
  for (const finding of same) {
    if (!finding.errorMessageRole) finding.message += ` The ${message.library} error agrees.`;
    finding.errorMessageRole = 'confirmation';
  }
  return same.length > 0;
}

/** Logs repeat a message, and a retry repeats the problem. Equal findings become one that has all their places. */
function withoutRepeats(added: readonly Finding[], earlier: readonly Finding[]): Finding[] {
  const byCall = new Map<Call | undefined, Map<string, Finding>>();
  const firstLike = (finding: Finding): Finding => {
    const { call, rule, tool, retry, message } = finding;
    const ofCall = getOrCreate(byCall, call, () => new Map<string, Finding>());
    return getOrCreate(ofCall, `${rule} ${tool} ${retry ?? message}`, () => finding);
  };
  earlier.forEach(firstLike);
  return added.filter((finding) => {
    const first = firstLike(finding);
    if (first !== finding && finding.place) first.otherPlaces = [...(first.otherPlaces ?? []), finding.place];
    return first === finding;
  });
}

function keyOf(place: Place): string {
  const { source, start } = place.span();
  return `${source} ${start}`;
}

/** Leaves out the findings that only quote an error in which a message is now explained. */
function withoutQuotes(findings: readonly Finding[], explained: readonly MessageEvidence[]): Finding[] {
  const owners = new Set(explained.map(({ call, providerError }) => call ?? providerError));
  const places = new Set(explained.flatMap(({ failure }) => (failure ? keyOf(failure) : [])));
  const isExplained = ({ call, providerError, place }: Finding): boolean => {
    const owner = call ?? providerError;
    return owner ? owners.has(owner) : places.size > 0 && place !== undefined && places.has(keyOf(place));
  };
  return findings.filter((finding) => !(isOwn(finding) && onlyQuotes(finding) && isExplained(finding)));
}

/** Confirms the findings that error messages agree with, in place, and adds findings for the other messages. */
export async function mergeEvidence(
  findings: readonly Finding[],
  evidence: readonly MessageEvidence[],
  { checks, validator }: MergeContext,
): Promise<Finding[]> {
  const own = findings.filter(isOwn);
  const byCall = groupBy(own, ({ call }) => call);
  const rejections = groupBy(byCall.get(undefined) ?? [], ({ providerError }) => providerError);
  const unexplained = evidence.filter(({ call, message, providerError }) => {
    // If a provider's error has no finding of its own, it was merged into the finding that gives its cause.
    if (!call) return !providerError || rejections.has(providerError);
    if (confirm(message, byCall.get(call))) return false;
    // Another rule explains why a server rejects arguments that pass its own schema.
    return !(message.subject === 'arguments' && call.server && checks.get(call)?.inputSchema.state === 'passed');
  });
  const explanations = await engine.run({ evidence: unexplained, validator });
  const added = withoutRepeats(
    explanations,
    findings.filter((finding) => !isOwn(finding)),
  );
  const hasOwnError = own.some(({ severity }) => severity === 'error');
  for (const finding of added) {
    const { call, providerError, severity } = finding;
    // The rejection knows whether a retry succeeded.
    if (providerError) finding.severity = rejections.get(providerError)?.[0].severity ?? severity;
    // A message in doubt is probably an effect of the error that the traffic shows.
    else if (hasOwnError && !call && severity === 'warning' && !onlyQuotes(finding)) finding.severity = 'note';
  }
  return [...withoutQuotes(findings, unexplained), ...added];
}
