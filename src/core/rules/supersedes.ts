import { getOrCreate } from '../collections';
import { maxSeverity, type Finding } from './finding';
import type { DeclaredFindings } from './rule';

const scopeOf = ({ call, answer, scope }: Finding): object | undefined => call ?? answer ?? scope;

function absorb(cause: Finding, effects: readonly Finding[]): void {
  cause.retry = effects.map(({ message }) => message).join(' ');
  cause.message += ` As a result: ${cause.retry}`;
  cause.severity = effects.map(({ severity }) => severity).reduce(maxSeverity, cause.severity);
  cause.pointer ??= effects[0]?.pointer;
}

/** Leaves one finding for each cause, as the rules' `supersedes` and `absorbs` declare. */
export function applySupersedes(findings: DeclaredFindings): void {
  const byScope = new Map<object | undefined, Finding[]>();
  for (const finding of findings.keys()) getOrCreate(byScope, scopeOf(finding), () => []).push(finding);
  byScope.delete(undefined);
  for (const [cause, { supersedes, absorbs }] of findings) {
    if (!supersedes && !absorbs) continue;
    const effects: Finding[] = [];
    for (const other of byScope.get(scopeOf(cause)) ?? []) {
      // Only a call has more than one part.
      if (supersedes?.includes(other.rule) && (!cause.call || other.part === cause.part)) findings.delete(other);
      else if (absorbs?.includes(other.rule) && findings.delete(other)) effects.push(other);
    }
    if (effects.length > 0) absorb(cause, effects);
  }
}
