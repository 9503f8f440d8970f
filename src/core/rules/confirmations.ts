import { matchesFilter, lineMatching } from '../formats/errors/message';
import { isWithin } from '../formats/errors/target';
import type { ProviderError } from '../formats/errors/provider-error';
import { JsonNode } from '../json/node';
import { LIMITS } from '../limits';
import { quote } from '../text';
import { maxSeverity, type Finding } from './finding';
import type { DeclaredFindings, RuleMeta } from './rule';

function isSameProblem({ errorFilter, cause }: Finding, { explains }: RuleMeta, error: ProviderError): boolean {
  if (cause !== undefined && error.causes.some((stated) => stated.cause === cause)) return true;
  return (
    explains?.some((kind) => error.problems.has(kind)) === true ||
    (errorFilter !== undefined && matchesFilter(error, errorFilter))
  );
}

/** Whether our own finding is about the call or tool that the provider rejected. */
function isSameTarget(own: Finding, rejection: Finding, error: ProviderError): boolean {
  if (rejection.call && own.call) return rejection.call.id === own.call.id;
  const tool = rejection.tool ?? error.toolName;
  const ownTool = own.tool ?? own.call?.name;
  if (tool === undefined || ownTool === undefined) return own.errorFilter === undefined || error.problems.has('tools');
  // A host may have added a prefix to the name that the server listed.
  return tool === ownTool || (tool === error.toolName && tool.endsWith(`_${ownTool}`));
}

/** An error in unknown words still confirms a finding on the request if it points at the same part. */
function isSamePlace({ cause, place }: Finding, rejection: Finding): boolean {
  if (cause === undefined || !(place instanceof JsonNode) || !(rejection.place instanceof JsonNode)) return false;
  return place.parent !== undefined && isWithin(rejection.place, place);
}

function causeOf(rejection: Finding, error: ProviderError, findings: DeclaredFindings): Finding | undefined {
  const causes: Finding[] = [];
  for (const [own, meta] of findings) {
    if (own.severity === 'note' || own.providerError) continue;
    const isSameRule = own.rule === rejection.rule && own.errorFilter === undefined;
    if (
      (isSameRule || isSamePlace(own, rejection) || isSameProblem(own, meta, error)) &&
      isSameTarget(own, rejection, error)
    )
      causes.push(own);
  }
  // An error whose position is not in the input may be about any tool, so it is merged only when one finding matches.
  const isUnresolved = error.positions.length > 0 && rejection.place === error.place && !rejection.tool;
  return causes.length > 1 && isUnresolved ? undefined : causes[0];
}

/** Merges each provider error into the finding that gives its cause, because that one has a location and a fix. */
export function applyConfirmations(findings: DeclaredFindings): void {
  const confirmed = new Set<Finding>();
  let compared = 0;
  for (const rejection of findings.keys()) {
    const error = rejection.providerError;
    const own = error && compared++ < LIMITS.comparedProviderErrors && causeOf(rejection, error, findings);
    if (!own) continue;
    findings.delete(rejection);
    if (confirmed.has(own)) continue;
    confirmed.add(own);
    own.severity = maxSeverity(own.severity, rejection.severity);
    own.message += ` The provider's error agrees: ${quote(lineMatching(error, own.errorFilter), 200)}`;
  }
}
