import type { JsonNode } from '../../json/node';
import { toFinding, type Problem, type RuleFinding } from '../rule';

/** The rules on a single definition. One module checks them all, because a provider's rule can replace a general one. */
export const DEFINITION_RULES = {
  'definition/bad-default': { severity: 'warning' },
  'definition/contradiction': { severity: 'warning' },
  'definition/dangling-ref': { severity: 'error', explains: ['invalid-schema'] },
  'definition/duplicate': { severity: 'error', explains: ['duplicate'] },
  'definition/ignored': { severity: 'note' },
  'definition/invalid': { severity: 'error', explains: ['invalid-schema', 'unexplained'] },
  'definition/misspelt': { severity: 'warning' },
  'definition/name': { severity: 'error', explains: ['invalid-name', 'unexplained'] },
  'definition/refused': { severity: 'error', explains: ['unexplained'] },
  'definition/required-undeclared': { severity: 'warning' },
} as const;

export type DefinitionRuleId = keyof typeof DEFINITION_RULES;
export type DefinitionProblem = Problem<DefinitionRuleId> & { place: JsonNode };
export type DefinitionFinding = RuleFinding<DefinitionRuleId> & { place: JsonNode };

export function toDefinitionFinding(problem: DefinitionProblem): DefinitionFinding {
  return { ...toFinding(DEFINITION_RULES, problem), place: problem.place };
}
