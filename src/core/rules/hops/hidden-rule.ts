import { getOrCreate } from '../../collections';
import { equal } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import type { Call } from '../../run/run';
import type { Violation } from '../../schema/violation';
import { shorten } from '../../text';
import type { CallChecks } from '../checks';
import type { Finding } from '../finding';
import { explainCheck } from '../explain/values/explain';
import type { ExplainContext } from '../explain/values/cause';
import { createExplainContext } from '../explain/values/context';
import { fixAll } from '../explain/values/fixes';
import { formatValue } from '../explain/values/wording';

/** What the model's schema says in place of the keyword that the server's has. */
function whatWasShown(
  { keyword, value, rule, property }: Violation,
  { owner, nameOf, shapesAt }: ExplainContext,
): string {
  const shapes = shapesAt(value);
  const where = nameOf(value);
  if (shapes.length === 0) return `${owner} does not describe ${where}`;
  const isDeclared = property !== undefined && shapes.some((shape) => shape.declares(property));
  if (keyword === 'required') {
    if (isDeclared) return `${owner} has ${shorten(property)} as optional`;
    if (shapes.every(({ names }) => names.length === 0))
      return `${owner} gives ${where} as a bare object, with no properties`;
    return `${owner} does not mention ${shorten(property!)}`;
  }
  if (isDeclared) return `${owner} offers ${shorten(property)}`;
  if (value.value === null)
    return `${owner} allows null for ${where}, as a rewrite for strict mode does, so the host should drop the null`;
  const other = shapes.flatMap((shape) => shape.keywords(keyword)).find(({ exact }) => !equal(exact, rule.exact));
  return other
    ? `${owner} has ${keyword} ${formatValue(other.exact)} for ${where}`
    : `${owner} has no ${keyword} for ${where}`;
}

/** The violations of `inputSchema` at places of which `parameters` has nothing to say. */
export function serverOnlyViolations({ parameters, inputSchema }: CallChecks): readonly Violation[] {
  if (inputSchema.state !== 'failed' || parameters.state === 'unchecked') return [];
  if (parameters.state === 'passed') return inputSchema.violations;
  const [written, sent] = [parameters.value!, inputSchema.value!];
  if (!written.equals(sent)) return [];
  const faulty = new Set(parameters.violations.map(({ value }) => value.pointerIn(written.node!)));
  return inputSchema.violations.filter(({ value }) => !faulty.has(value.pointerIn(sent.node!)));
}

/** What only `inputSchema` has against the arguments: the fault lies with whoever made one schema from the other. */
export function hiddenRules({ name, server }: Call, checks: CallChecks): Finding[] {
  const violations = serverOnlyViolations(checks);
  if (violations.length === 0) return [];
  const { parameters, inputSchema } = checks;
  const { value, schema } = inputSchema;
  const { field } = parameters.schema!;
  const setting = createExplainContext(value!.node!, parameters.schema, field, 'the arguments');
  const byRule = new Map<JsonNode | undefined, Violation>();
  for (const violation of violations) getOrCreate(byRule, violation.rule, () => violation);
  const others = parameters.state === 'failed' ? [parameters.schema!] : [];
  // One thing that the model was not shown can make several values fail.
  const byCause = new Map<string, Finding[]>();
  for (const finding of explainCheck({ state: 'failed', violations, value, schema }, 'arguments', name, {
    otherSchemas: others,
  })) {
    if (finding.severity !== 'error') continue;
    const violation = byRule.get(finding.schemaRule) ?? violations[0]!;
    const { keyword } = violation;
    const cause = `${keyword === 'false' ? 'rule' : `"${keyword}"`}: ${whatWasShown(violation, setting)}`;
    // With no tools/call to show otherwise, the host may fill in what the model was not asked for, or drop a null.
    const isHostsToMend = keyword === 'required' || finding.rule === 'arguments/null-optional';
    getOrCreate(byCause, cause, () => []).push({
      ...finding,
      // The value also has the errors against `parameters`, and a fix for all must include those.
      fixAll: parameters.state === 'failed' && finding.fix ? () => fixAll(inputSchema) : finding.fixAll,
      severity: !server && isHostsToMend ? 'warning' : 'error',
    });
  }
  const verdict = parameters.state === 'passed' ? `passes ${field} but fails` : 'also fails';
  return [...byCause].map(([cause, findings]) => {
    const told = [...new Set(findings.flatMap(({ message }) => message.split(/(?<=\.) (?=It )/)))].join(' ');
    return {
      ...findings[0]!,
      rule: 'hops/hidden-rule',
      message: `The call ${verdict} ${schema!.field}. ${told} The model was never shown this ${cause}.`,
      retry: findings.map(({ retry, message }) => retry ?? message).join(' '),
    };
  });
}
