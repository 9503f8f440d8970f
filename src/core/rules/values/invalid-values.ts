import { decodedContainer } from '../../json/embedded';
import type { Payload } from '../../json/payload';
import type { Call } from '../../run/run';
import type { CallChecks, Check } from '../checks';
import { explainCheck, explainNumbers, type ExplainOptions } from '../explain/values/explain';
import { VALUE_RULES, type ValueFinding, type ValueRole } from '../explain/values/rules';
import { hasUndeclaredKeys } from '../explain/values/undeclared-keys';
import { defineRules } from '../rule';

/** Validating a fix is slow. After this many findings, a fix is validated only when the user opens it. */
const MAX_EAGER_FIXES = 500;

function hasWideNumber(value: Payload | undefined): boolean {
  return value?.node?.document.hasWideNumber === true;
}

/** A quick test, because a run can have 100,000 checks and most have nothing to explain. */
function needsExplanation(check: Check): boolean {
  if (check.state === 'unchecked') return false;
  return check.state === 'failed' || check.badFormats !== undefined || hasWideNumber(check.value);
}

function passesWithUndeclaredKeys({ state, value, schema }: Check): boolean {
  return (
    state === 'passed' && value?.node !== undefined && schema !== undefined && hasUndeclaredKeys(value.node, schema)
  );
}

function explain(check: Check, role: ValueRole, owner: string, options?: ExplainOptions): ValueFinding[] {
  const root = check.value?.node;
  // If the entire value was encoded twice, its violations are only consequences of that.
  return root && !decodedContainer(root) ? explainCheck(check, role, owner, options) : [];
}

/** Explains the model's schema if it was checked, and otherwise the server's. */
function explainArguments(call: Call, { parameters, inputSchema }: CallChecks, shouldTryFix: boolean): ValueFinding[] {
  const { name, model, server, arguments: sent } = call;
  const [main, other] = parameters.state === 'unchecked' ? [inputSchema, parameters] : [parameters, inputSchema];
  const findings = explain(main, 'arguments', name, { otherSchemas: other.schema && [other.schema], shouldTryFix });
  if (main.state === 'passed' && other.state === 'passed') {
    const reported = new Set(findings.map(({ pointer }) => pointer));
    findings.push(...explain(other, 'arguments', name).filter(({ pointer }) => !reported.has(pointer)));
  }
  if (main.state === 'unchecked' && sent.node) findings.push(...explainNumbers(sent.node, 'arguments'));
  // With both hops in the input, the rules on hops can see whether the host really rounded a number.
  return model && server ? findings.filter(({ rule }) => rule !== 'arguments/unsafe-integer') : findings;
}

/** Arguments, outputs and answers that fail their schema, or that pass it with a likely mistake. */
export const invalidValues = defineRules({
  phase: 'value',
  rules: VALUE_RULES,
  check({ checks, answerChecks }) {
    const findings: ValueFinding[] = [];
    for (const [call, callChecks] of checks) {
      const { json, parameters, inputSchema, outputSchema } = callChecks;
      const shouldTryFix = findings.length < MAX_EAGER_FIXES;
      const shouldExplainArguments =
        needsExplanation(parameters) ||
        needsExplanation(inputSchema) ||
        passesWithUndeclaredKeys(parameters) ||
        passesWithUndeclaredKeys(inputSchema) ||
        (json.state === 'passed' && hasWideNumber(call.arguments));
      if (shouldExplainArguments)
        for (const finding of explainArguments(call, callChecks, shouldTryFix)) findings.push({ ...finding, call });
      if (needsExplanation(outputSchema))
        for (const finding of explain(outputSchema, 'output', call.name, { shouldTryFix }))
          findings.push({ ...finding, call });
    }
    for (const [answer, check] of answerChecks)
      for (const finding of explain(check, 'answer', answer.schema.field)) findings.push({ ...finding, answer });
    return findings;
  },
});
