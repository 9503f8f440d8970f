import { JsonNode } from '../json/node';
import { isSyntaxError } from '../json/scan';
import { InputError } from '../limits';
import type { Source } from '../read/types';
import { analyse } from '../rules/analysis';
import type { Validator } from '../schema/validator';
import type { Diff } from './entry';
import { diffRuns, diffValues, hasTraffic } from './index';
import { readValue } from './read-value';
import type { Filters } from './scope';

export interface DiffOptions extends Filters {
  /** Compare the texts as plain JSON values, even if they contain traffic. */
  asValues?: boolean;
}

export async function diffSources(a: Source, b: Source, options: DiffOptions, validator: Validator): Promise<Diff> {
  if (!options.asValues) {
    const [runA, runB] = [await analyse([a], validator), await analyse([b], validator)];
    const [isRunA, isRunB] = [hasTraffic(runA), hasTraffic(runB)];
    if (isRunA && isRunB) return diffRuns(runA, runB, options);
    const [run, other] = isRunA ? [a, b] : [b, a];
    if ((isRunA || isRunB) && isSyntaxError(JsonNode.parse(run.text))) {
      throw new InputError(
        `${run.name} is a run and ${other.name} is not: it has no tools, calls or results. To compare both as JSON, add --values.`,
      );
    }
  }
  return diffValues(readValue(a), readValue(b), options);
}
