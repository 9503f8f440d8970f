import type { Job } from '../cli/job';
import { runInThread } from '../cli/run-in-thread';
import type { DiffReport } from '../core/diff/report';
import { assertRunSize, InputError } from '../core/limits';
import { sizeOf, type Source } from '../core/read/types';
import type { Report, ReportedFinding } from '../core/report';

export { InputError };
export type { DiffReport, Report, ReportedFinding as Finding, Source };

/** One text, or the texts of one run in order. */
export type Input = Source | readonly Source[];

export interface CheckOptions {
  /** Counts the summary by `model`, by `source`, or by a field of the records. */
  groupBy?: string;
  /** The ids of the rules whose findings are left out. */
  ignoreRules?: readonly string[];
}

export interface DiffOptions {
  /** Paths to leave out, such as `/search/result/took`. */
  ignore?: readonly string[];
  /** Paths of arrays whose order does not matter. */
  unordered?: readonly string[];
  /** Compares the texts as plain JSON values, even if they contain traffic. */
  values?: boolean;
  /** The label of one conversation in A, and optionally of one in B. */
  conversations?: readonly [a: string, b?: string];
}

function toSources(input: Input): Source[] {
  const sources = [input].flat();
  const isSource = (source?: Source): boolean => typeof source?.name === 'string' && typeof source.text === 'string';
  if (sources.length === 0 || !sources.every(isSource))
    throw new TypeError('Pass one or more sources as { name: string, text: string }.');
  assertRunSize(sizeOf(sources));
  return sources.map(({ name, text }) => ({ name, text }));
}

async function run<T>(job: Job, inputs: Input[]): Promise<T> {
  const { output, inputError } = await runInThread(job, Promise.resolve(inputs.map(toSources)));
  if (inputError) throw new InputError(inputError);
  return JSON.parse(output) as T;
}

/** The report of `callbench check --json`. Rejects with an `InputError` where the command exits with 2. */
export function check(input: Input, { groupBy, ignoreRules = [] }: CheckOptions = {}): Promise<Report> {
  return run({ command: 'check', format: 'json', failOn: [], ignoredRules: ignoreRules, groupBy }, [input]);
}

/** The report of `callbench diff --json`. Rejects with an `InputError` where the command exits with 2. */
export function diff(a: Input, b: Input, options: DiffOptions = {}): Promise<DiffReport> {
  const { ignore = [], unordered = [], values: asValues } = options;
  const conversations = options.conversations?.filter((label) => label !== undefined);
  return run(
    { command: 'diff', asJson: true, asValues, ignored: [...ignore], unordered: [...unordered], conversations },
    [a, b],
  );
}
