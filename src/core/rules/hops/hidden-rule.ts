import { getOrCreate } from '../../collections';
import { decodedContainer } from '../../json/embedded';
import { equal } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import type { Call } from '../../run/run';
import type { Violation } from '../../schema/violation';
import { shorten } from '../../text';
import type { CallChecks } from '../checks';
import { serverOnlyViolations } from '../explain/server-only';
import type { ExplainContext } from '../explain/values/cause';
import { createExplainContext } from '../explain/values/context';
import { explainCheck } from '../explain/values/explain';
import { fixAll, validatedValueOf } from '../explain/values/fixes';
import { formatValue } from '../explain/values/wording';
import { defineRules, type Problem } from '../rule';
import { changedArguments, isBrokenByHost } from './changes';

type HiddenRule = Problem<'hops/hidden-rule'>;

/** What the model's schema has instead of the keyword that the server's schema has. */
function describeModelSchema(violation: Violation, { owner, nameOf, shapesAt }: ExplainContext): string {
  const { keyword, value, rule, property } = violation;
  const shapes = shapesAt(value);
  const where = nameOf(value);
  if (shapes.length === 0) return `${owner} does not describe ${where}`;
  if (property !== undefined) {
    if (shapes.some((shape) => shape.declares(property)))
      return keyword === 'required'
        ? `${owner} has ${shorten(property)} as optional`
        : `${owner} offers ${shorten(property)}`;
    if (keyword === 'required')
      return shapes.every(({ names }) => names.length === 0)
        ? `${owner} gives ${where} as a bare object, with no properties`
        : `${owner} does not mention ${shorten(property)}`;
  }
  if (value.value === null)
    return `${owner} allows null for ${where}, as a rewrite for strict mode does, so the host should drop the null`;
  const other = shapes.flatMap((shape) => shape.keywords(keyword)).find(({ exact }) => !equal(exact, rule.exact));
  return `${owner} has ${other ? `${keyword} ${formatValue(other.exact)}` : `no ${keyword}`} for ${where}`;
}

/** One problem for each difference between the two schemas, which can make several values fail. */
function explainViolations(
  call: Call,
  { parameters, inputSchema }: CallChecks,
  violations: readonly Violation[],
): HiddenRule[] {
  const validated = validatedValueOf(inputSchema);
  const [firstViolation] = violations;
  if (!validated || !parameters.schema || !firstViolation) return [];
  const { payload: value, root, schema } = validated;
  const { field } = parameters.schema;
  const context = createExplainContext(root, parameters.schema, field, 'the arguments');
  const byRule = new Map<JsonNode | undefined, Violation>();
  for (const violation of violations) getOrCreate(byRule, violation.rule, () => violation);
  const otherSchemas = parameters.state === 'failed' ? [parameters.schema] : [];
  const effects = explainCheck({ state: 'failed', violations, value, schema }, 'arguments', call.name, {
    otherSchemas,
  });
  const byCause = new Map<string, { first: HiddenRule; messages: Set<string> }>();
  for (const effect of effects) {
    if (effect.severity !== 'error') continue;
    const violation = byRule.get(effect.schemaRule) ?? firstViolation;
    const { keyword } = violation;
    const cause = `${keyword === 'false' ? 'rule' : `"${keyword}"`}: ${describeModelSchema(violation, context)}`;
    // Without the tools/call, the host may still have added the property or dropped the null.
    const mayBeFixedByHost = !call.server && (keyword === 'required' || effect.rule === 'arguments/null-optional');
    // If the value also fails `parameters`, a fix for all errors must include those.
    if (parameters.state === 'failed' && effect.fix) effect.fixAll = () => fixAll(validated);
    getOrCreate(byCause, cause, () => ({
      first: {
        ...effect,
        rule: 'hops/hidden-rule' as const,
        severity: mayBeFixedByHost ? ('warning' as const) : undefined,
        call,
      },
      messages: new Set<string>(),
    })).messages.add(effect.message);
  }
  const verdict = parameters.state === 'passed' ? `passes ${field} but fails` : 'also fails';
  return [...byCause].map(([cause, { first, messages }]) => {
    const retry = [...messages].join(' ');
    return {
      ...first,
      message: `The call ${verdict} ${schema.field}. ${retry} The model was never shown this ${cause}.`,
      retry,
    };
  });
}

/** Arguments that break a constraint which only the server's schema has. */
export const hiddenRules = defineRules({
  phase: 'hop',
  needs: 'mcp',
  rules: { 'hops/hidden-rule': { severity: 'error' } },
  async check({ checks }) {
    const problems: HiddenRule[] = [];
    for (const [call, callChecks] of checks) {
      if (callChecks.inputSchema.state !== 'failed') continue;
      const sent = changedArguments(call);
      if (sent && (decodedContainer(sent) || (await isBrokenByHost(call, callChecks)))) continue;
      for (const problem of explainViolations(call, callChecks, serverOnlyViolations(callChecks)))
        problems.push(problem);
    }
    return problems;
  },
});
