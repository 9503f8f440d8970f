import type { Schema, Tool } from '../formats/events';
import { compareSchemas, type SchemaSide } from '../schema/compare';
import type { Validator } from '../schema/validator';
import { shorten } from '../text';

/** Whether a change to a tool can break what worked before, and why. */
export interface Impact {
  verdict: 'breaking' | 'may break' | 'safe';
  reasons: string[];
}

/** Where `side` refuses what the other accepts. A property that only one of them declares breaks nobody. */
async function refusals(
  before: Schema,
  after: Schema,
  validator: Validator,
  side: SchemaSide,
  lead: string,
): Promise<Impact[]> {
  const { differences } = await compareSchemas(before, after, validator);
  return differences
    .filter(({ stricter, isUndeclared }) => stricter === side && !isUndeclared)
    .map(({ clause, example }) =>
      example === undefined
        ? { verdict: 'may break', reasons: [`${lead} ${clause}, which may refuse what the other run's accepts.`] }
        : { verdict: 'breaking', reasons: [`${lead} ${clause}, so it refuses ${shorten(example, 100)}.`] },
    );
}

/** Callers break when a tool takes less than it did, and readers when it may return more. */
export async function impactOf(before: Tool, after: Tool, validator: Validator): Promise<Impact> {
  const found: Impact[] = [];
  if (before.input && after.input) {
    found.push(...(await refusals(before.input, after.input, validator, 'second', `B's ${after.input.field}`)));
  } else if (after.input) found.push({ verdict: 'may break', reasons: [`Only B has ${after.input.field}.`] });
  if (before.output && after.output) {
    found.push(
      ...(await refusals(
        before.output,
        after.output,
        validator,
        'first',
        `B may return more: A's ${before.output.field}`,
      )),
    );
  } else if (before.output && before.format === after.format) {
    found.push({ verdict: 'breaking', reasons: [`B no longer declares ${before.output.field}.`] });
  }
  const gravest = found.find(({ verdict }) => verdict === 'breaking') ?? found[0];
  return { verdict: gravest?.verdict ?? 'safe', reasons: found.flatMap(({ reasons }) => reasons) };
}
