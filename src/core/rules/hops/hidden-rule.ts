import { entry } from '../../collections';
import { equal } from '../../json/exact';
import type { JsonNode } from '../../json/node';
import type { Call } from '../../run/run';
import type { Violation } from '../../schema/violation';
import { shorten } from '../../words';
import type { CallChecks } from '../checks';
import type { Finding } from '../finding';
import { explainCheck } from '../values';
import type { Setting } from '../values/cause';
import { settingOf } from '../values/causes';
import { shown } from '../values/wording';

/** What the model's schema says in place of the keyword that the server's has. */
function whatWasShown({ keyword, value, rule, property }: Violation, { who, nameOf, shapesAt }: Setting): string {
  const shapes = shapesAt(value);
  const where = nameOf(value);
  if (shapes.length === 0) return `${who} does not describe ${where}`;
  const isDeclared = property !== undefined && shapes.some((shape) => shape.declares(property));
  if (keyword === 'required') {
    if (isDeclared) return `${who} has ${shorten(property)} as optional`;
    if (shapes.every(({ names }) => names.length === 0))
      return `${who} gives ${where} as a bare object, with no properties`;
    return `${who} does not mention ${shorten(property!)}`;
  }
  if (isDeclared) return `${who} offers ${shorten(property)}`;
  if (value.value === null)
    return `${who} allows null for ${where}, as a rewrite for strict mode does, so the host should drop the null`;
  const other = shapes.flatMap((shape) => shape.keywords(keyword)).find(({ exact }) => !equal(exact, rule.exact));
  return other ? `${who} has ${keyword} ${shown(other.exact)} for ${where}` : `${who} has no ${keyword} for ${where}`;
}

/** For arguments that pass `parameters` and fail `inputSchema`: the fault lies with whoever made one from the other. */
export function hiddenRules({ name, server }: Call, { parameters, inputSchema }: CallChecks): Finding[] {
  if (inputSchema.state !== 'failed') return [];
  const { violations, value, schema } = inputSchema;
  const { field } = parameters.schema!;
  const setting = settingOf(value!.node!, parameters.schema, field, 'the arguments');
  const byRule = new Map<JsonNode | undefined, Violation>();
  for (const violation of violations) entry(byRule, violation.rule, () => violation);
  // One thing that the model was not shown can make several values fail.
  const byCause = new Map<string, Finding[]>();
  for (const finding of explainCheck(inputSchema, 'arguments', name)) {
    if (finding.severity !== 'error') continue;
    const violation = byRule.get(finding.schemaRule) ?? violations[0]!;
    const { keyword } = violation;
    const cause = `${keyword === 'false' ? 'rule' : `"${keyword}"`}: ${whatWasShown(violation, setting)}`;
    // With no tools/call to show otherwise, the host may fill in what the model was not asked for.
    entry(byCause, cause, () => []).push({
      ...finding,
      severity: !server && keyword === 'required' ? 'warning' : 'error',
    });
  }
  return [...byCause].map(([cause, findings]) => {
    const told = [...new Set(findings.flatMap(({ message }) => message.split(/(?<=\.) (?=It )/)))].join(' ');
    return {
      ...findings[0]!,
      rule: 'hops/hidden-rule',
      message: `The call passes ${field} but fails ${schema!.field}. ${told} The model was never shown this ${cause}.`,
      retry: findings.map(({ retry, message }) => retry ?? message).join(' '),
    };
  });
}
