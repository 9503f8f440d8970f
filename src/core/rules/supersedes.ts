import { getOrCreate } from '../collections';
import { maxSeverity, type Finding } from './finding';
import type { RuleMeta } from './rule';

const scopeOf = ({ call, answer, scope }: Finding): object | undefined => call ?? answer ?? scope;

function merge(cause: Finding, effects: readonly Finding[]): Finding {
  const messages = effects.map(({ message }) => message).join(' ');
  return {
    ...cause,
    severity: effects.reduce((severity, effect) => maxSeverity(severity, effect.severity), cause.severity),
    message: `${cause.message} As a result: ${messages}`,
    retry: messages,
    pointer: cause.pointer ?? effects[0]?.pointer,
  };
}

/** Leaves one finding for each cause. `superseding` has the findings whose rules declare `supersedes` or `absorbs`. */
export function applySupersedes(findings: readonly Finding[], superseding: ReadonlyMap<Finding, RuleMeta>): Finding[] {
  const byScope = new Map<object, Map<string, Finding[]>>();
  for (const finding of findings) {
    const scope = scopeOf(finding);
    if (!scope) continue;
    const byRule = getOrCreate(byScope, scope, () => new Map<string, Finding[]>());
    getOrCreate(byRule, finding.rule, () => []).push(finding);
  }
  const removed = new Set<Finding>();
  const merged = new Map<Finding, Finding>();
  for (const [cause, { supersedes = [], absorbs = [] }] of superseding) {
    const scope = scopeOf(cause);
    const byRule = scope && byScope.get(scope);
    if (!byRule || removed.has(cause)) continue;
    const findingsOf = (rules: readonly string[]): Finding[] =>
      rules.flatMap((rule) => byRule.get(rule) ?? []).filter((finding) => !removed.has(finding));
    // An answer has only one value, so `part` matters only on a call.
    for (const other of findingsOf(supersedes)) if (!cause.call || other.part === cause.part) removed.add(other);
    const effects = findingsOf(absorbs);
    for (const effect of effects) removed.add(effect);
    if (effects.length > 0) merged.set(cause, merge(cause, effects));
  }
  return findings.filter((finding) => !removed.has(finding)).map((finding) => merged.get(finding) ?? finding);
}
