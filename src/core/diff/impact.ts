import type { Schema, Tool } from '../formats/events';
import type { JsonNode } from '../json/node';
import { brief } from '../json/wording';
import { findRestrictions, type SchemaDifference } from '../schema/compare';
import type { Validator } from '../schema/validator';
import { shorten } from '../text';

/** Whether a change to a tool can break what worked before, and why. */
export interface Impact {
  verdict: 'breaking' | 'may break' | 'safe';
  reasons: string[];
}

/** A property that only the stricter schema declares is no breaking change. A limit on all undeclared ones is. */
const isNewProperty = ({ isUndeclared, rule, pointer }: SchemaDifference): boolean =>
  isUndeclared && rule.value !== false && !/\/other_*(?:\/|$)/.test(pointer);

function toImpacts(differences: SchemaDifference[], prefix: string): Impact[] {
  return differences
    .filter((difference) => !isNewProperty(difference))
    .map(({ clause, example }) =>
      example === undefined
        ? { verdict: 'may break', reasons: [`${prefix} ${clause}, so it may reject what the other run accepts.`] }
        : { verdict: 'breaking', reasons: [`${prefix} ${clause}, so it rejects ${shorten(example, 100)}.`] },
    );
}

/** Real calls settle what the schemas leave open, such as a new property that the model already sent in another form. */
async function brokenCall(
  before: Schema,
  after: Schema,
  sent: readonly JsonNode[],
  validator: Validator,
): Promise<Impact[]> {
  for (const value of sent) {
    if ((await validator.bind(after).validate(value)).state !== 'failed') continue;
    if ((await validator.bind(before).validate(value)).state === 'passed')
      return [
        {
          verdict: 'breaking',
          reasons: [`B's ${after.field} rejects the arguments ${brief(value, 100)}, which A's accepts.`],
        },
      ];
  }
  return [];
}

/** A change is breaking if the tool accepts less than before, or if it may return more. `sent` has its calls' arguments. */
export async function impactOf(
  before: Tool,
  after: Tool,
  sent: readonly JsonNode[],
  validator: Validator,
): Promise<Impact> {
  const impacts: Impact[] = [];
  if (before.input && after.input) {
    const restrictions = await findRestrictions(before.input, after.input, validator);
    impacts.push(...toImpacts(restrictions, `B's ${after.input.field}`));
    if (restrictions.length > 0 && !impacts.some(({ verdict }) => verdict === 'breaking'))
      impacts.push(...(await brokenCall(before.input, after.input, sent, validator)));
  } else if (after.input) impacts.push({ verdict: 'may break', reasons: [`Only B has ${after.input.field}.`] });
  if (before.output && after.output) {
    const restrictions = await findRestrictions(after.output, before.output, validator);
    impacts.push(...toImpacts(restrictions, `B may return more: A's ${before.output.field}`));
  } else if (before.output && before.format === after.format) {
    impacts.push({ verdict: 'breaking', reasons: [`B no longer declares ${before.output.field}.`] });
  }
  const worst = impacts.find(({ verdict }) => verdict === 'breaking') ?? impacts[0];
  return { verdict: worst?.verdict ?? 'safe', reasons: impacts.flatMap(({ reasons }) => reasons) };
}
