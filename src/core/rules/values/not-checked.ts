import type { Check } from '../checks';
import { idsForEachRole, type ValueRole } from '../explain/values/rules';
import { declareEach, defineRules, type Problem } from '../rule';

type Unchecked = Check & { state: 'unchecked' };

/** A tool's invalid schema is excluded, because it is reported once on the definition and not for each call. */
function isReported(check: Check): check is Unchecked {
  if (check.state !== 'unchecked') return false;
  return Boolean(check.isPastLimit || check.isUnsupported || check.isInDoubt || check.isUndecodable);
}

function problemOf(check: Unchecked, role: ValueRole, subject: string): Problem<`${ValueRole}/not-checked`> {
  return {
    rule: `${role}/not-checked`,
    severity: check.isUnsupported || check.isInDoubt ? 'note' : undefined,
    message: `${subject} not checked. ${check.reason}`,
    place: check.isUndecodable ? check.value : check.rule,
    schemaRule: check.rule,
  };
}

/** Values that have a schema, but that the validator could not check. */
export const notChecked = defineRules({
  phase: 'value',
  rules: declareEach(idsForEachRole(['not-checked']), { severity: 'warning' }),
  *check({ checks, answerChecks }) {
    for (const [call, { parameters, inputSchema, outputSchema }] of checks) {
      if (isReported(inputSchema))
        yield { ...problemOf(inputSchema, 'arguments', `The arguments of ${call.name} were`), call };
      if (isReported(parameters))
        yield { ...problemOf(parameters, 'arguments', `The arguments of ${call.name} were`), call };
      if (isReported(outputSchema))
        yield { ...problemOf(outputSchema, 'output', `The output of ${call.name} was`), call };
    }
    for (const [answer, check] of answerChecks) {
      if (check.state === 'unchecked' && (check.rule || isReported(check)))
        yield { ...problemOf(check, 'answer', 'The answer was'), answer };
    }
  },
});
