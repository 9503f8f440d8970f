import type { CheckedRun } from './checks';
import { definitions } from './definitions';
import type { Finding, RuleFamily } from './finding';
import { providerErrors } from './provider-errors';
import { sources } from './sources';
import { syntax } from './syntax';
import { values } from './values';

/** Causes come before their effects, since findings of one severity keep this order. */
export const RULE_FAMILIES: readonly RuleFamily[] = [sources, providerErrors, syntax, values, definitions];

export async function runRules(run: CheckedRun): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const family of RULE_FAMILIES) for (const finding of await family.find(run)) findings.push(finding);
  return findings;
}
