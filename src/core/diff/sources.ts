import { JsonNode } from '../json/node';
import { isSyntaxError } from '../json/scan';
import { InputError } from '../limits';
import type { Source } from '../read/types';
import { analyse, type Analysis } from '../rules/analysis';
import { labelsOf } from '../run/labels';
import type { Validator } from '../schema/validator';
import { list, quote } from '../text';
import { compareRuns } from './choose';
import type { Diff } from './entry';
import { diffValues, hasTraffic } from './index';
import { readValue } from './read-value';
import type { Filters } from './scope';

export interface DiffOptions extends Filters {
  /** Compare the texts as plain JSON values, even if they contain traffic. */
  asValues?: boolean;
  /** The conversation to compare in A and in B, by its label or its number from 1. Without the second, A's pair is used. */
  conversations?: readonly string[];
}

/** One text, or the texts of one run. */
export type DiffInput = Source | readonly Source[];

const nameOf = (input: DiffInput): string =>
  list(
    [input].flat().map(({ name }) => name),
    'and',
    3,
  );

/** Several texts are compared as one array of their values, like the lines of JSONL. */
const asOneText = (input: DiffInput): Source => ({
  name: nameOf(input),
  text: [input]
    .flat()
    .map(({ text }) => text)
    .join('\n'),
});

function findConversation(analysis: Analysis, input: DiffInput, wanted: string | undefined): number | undefined {
  if (wanted === undefined) return undefined;
  const labels = labelsOf(analysis).map(({ label }) => label);
  if (labels.includes(wanted)) return labels.indexOf(wanted);
  if (/^[1-9]\d*$/.test(wanted) && Number(wanted) <= labels.length) return Number(wanted) - 1;
  const known = list(
    labels.map((label) => quote(label)),
    'and',
    5,
  );
  throw new InputError(`${nameOf(input)} has no conversation ${quote(wanted)}. It has ${known || 'none'}.`);
}

export async function diffSources(
  a: DiffInput,
  b: DiffInput,
  options: DiffOptions,
  validator: Validator,
): Promise<Diff> {
  if (!options.asValues) {
    const runA = await analyse([a].flat(), validator);
    const runB = a === b ? runA : await analyse([b].flat(), validator);
    const [isRunA, isRunB] = [hasTraffic(runA), hasTraffic(runB)];
    const [inA, inB] = options.conversations ?? [];
    const chosen = { conversationA: findConversation(runA, a, inA), conversationB: findConversation(runB, b, inB) };
    if (isRunA && isRunB) return compareRuns(runA, runB, { ...options, ...chosen });
    const [run, other] = [asOneText(isRunA ? a : b), asOneText(isRunA ? b : a)];
    if ((isRunA || isRunB) && isSyntaxError(JsonNode.parse(run.text))) {
      throw new InputError(
        `${run.name} is a run and ${other.name} is not: it has no tools, calls or results. To compare both as JSON, add --values.`,
      );
    }
  }
  return diffValues(readValue(asOneText(a)), readValue(asOneText(b)), options);
}
