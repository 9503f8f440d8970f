import type { OnProgress } from '../progress';
import type { CheckedRun } from './checks';
import { conversation } from './conversation';
import { definitions } from './definitions';
import type { Finding, RuleFamily } from './finding';
import { hops } from './hops';
import { withoutOverlaps } from './overlaps';
import { protocol } from './protocol';
import { providerErrors } from './provider-errors';
import { results } from './results';
import { sources } from './sources';
import { syntax } from './syntax';
import { values } from './values';

/** Causes come before their effects, since findings of one severity keep this order. */
export const RULE_FAMILIES: readonly RuleFamily[] = [
  sources,
  providerErrors,
  syntax,
  values,
  hops,
  conversation,
  results,
  protocol,
  definitions,
];

export async function runRules(run: CheckedRun, onProgress?: OnProgress): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [index, family] of RULE_FAMILIES.entries()) {
    onProgress?.('Explaining', () => index / RULE_FAMILIES.length);
    for (const finding of await family.find(run)) findings.push(finding);
  }
  return withoutOverlaps(findings);
}
