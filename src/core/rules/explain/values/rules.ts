import { declareEach, type RuleFinding } from '../../rule';

const VALUE_ROLES = ['arguments', 'output', 'answer'] as const;

const ERROR_CAUSES = [
  'stringified',
  'null-optional',
  'misspelt-key',
  'wrapper',
  'missing-wrapper',
  'type',
  'enum',
  'required',
  'unknown-key',
  'range',
  'length',
  'pattern',
  'duplicate-item',
  'union',
  'invalid',
] as const;
/** These causes do not make a value invalid. */
const WARNING_CAUSES = ['format', 'unsafe-integer'] as const;

/** Which value is explained. It is the first half of a rule id. */
export type ValueRole = (typeof VALUE_ROLES)[number];
/** The second half of a rule id. */
export type ValueCauseId = (typeof ERROR_CAUSES | typeof WARNING_CAUSES)[number];
export type ValueFinding = RuleFinding<`${ValueRole}/${ValueCauseId}`>;

export function idsForEachRole<Name extends string>(names: readonly Name[]): `${ValueRole}/${Name}`[] {
  return VALUE_ROLES.flatMap((role) => names.map((name) => `${role}/${name}` as const));
}

export const VALUE_RULES = {
  ...declareEach(idsForEachRole(ERROR_CAUSES), {
    severity: 'error',
    explains: ['invalid-arguments'],
    isForModel: true,
  }),
  ...declareEach(idsForEachRole(WARNING_CAUSES), { severity: 'warning', isForModel: true }),
};
