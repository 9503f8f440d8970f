import { InputError } from '../limits';
import type { Analysis } from '../rules/analysis';
import type { Finding } from '../rules/finding';
import { RULE_IDS } from '../rules/registry';
import { nearestName } from '../schema/nearest-name';
import { quote } from '../text';

export function assertRuleIds(ids: readonly string[]): void {
  const unknown = ids.find((id) => !RULE_IDS.includes(id));
  if (unknown === undefined) return;
  const nearest = nearestName(unknown, RULE_IDS);
  const hint = nearest ? `Did you mean ${quote(nearest)}?` : 'docs/rules.md lists the ids.';
  throw new InputError(`There is no rule ${quote(unknown)}. ${hint}`);
}

/** Leaves out the findings of these rules. The verdicts of the calls do not change. */
export function withoutRules(analysis: Analysis, ids: readonly string[]): Analysis {
  if (ids.length === 0) return analysis;
  const keep = (findings: Finding[]): Finding[] => findings.filter(({ rule }) => !ids.includes(rule));
  const findingsOf = new Map([...analysis.findingsOf].map(([owner, findings]) => [owner, keep(findings)]));
  return { ...analysis, findings: keep(analysis.findings), findingsOf };
}
