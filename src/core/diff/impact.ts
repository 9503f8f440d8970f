import type { Tool } from '../formats/events';
import { compareSchemas, type SchemaComparison, type SchemaSide } from '../schema/compare';
import type { Validator } from '../schema/validator';
import { shorten } from '../text';

/** Whether a change to a tool can break what worked before, and why. */
export interface Impact {
  verdict: 'breaking' | 'may break' | 'safe';
  reasons: string[];
}

/** The ways in which `side` is stricter. A property that only one schema declares is not a breaking change. */
function restrictions({ differences }: SchemaComparison, side: SchemaSide, prefix: string): Impact[] {
  return differences
    .filter(({ stricter, isUndeclared }) => stricter === side && !isUndeclared)
    .map(({ clause, example }) =>
      example === undefined
        ? { verdict: 'may break', reasons: [`${prefix} ${clause}, so it may reject what the other run accepts.`] }
        : { verdict: 'breaking', reasons: [`${prefix} ${clause}, so it rejects ${shorten(example, 100)}.`] },
    );
}

/** A change is breaking if the tool accepts less than before, or if it may return more. */
export async function impactOf(before: Tool, after: Tool, validator: Validator): Promise<Impact> {
  const impacts: Impact[] = [];
  if (before.input && after.input) {
    const comparison = await compareSchemas(before.input, after.input, validator);
    impacts.push(...restrictions(comparison, 'second', `B's ${after.input.field}`));
  } else if (after.input) impacts.push({ verdict: 'may break', reasons: [`Only B has ${after.input.field}.`] });
  if (before.output && after.output) {
    const comparison = await compareSchemas(before.output, after.output, validator);
    impacts.push(...restrictions(comparison, 'first', `B may return more: A's ${before.output.field}`));
  } else if (before.output && before.format === after.format) {
    impacts.push({ verdict: 'breaking', reasons: [`B no longer declares ${before.output.field}.`] });
  }
  const worst = impacts.find(({ verdict }) => verdict === 'breaking') ?? impacts[0];
  return { verdict: worst?.verdict ?? 'safe', reasons: impacts.flatMap(({ reasons }) => reasons) };
}
