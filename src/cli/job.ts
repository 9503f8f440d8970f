import type { DiffOptions } from '../core/diff/sources';
import type { Source } from '../core/read/types';
import type { FailOn } from '../core/reports/fail-on';

/** The bytes are shared with the thread, so that a restart needs no second copy of a large file. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** The texts of each run: one run for `check`, and A and B for `diff`. The library passes text that is already decoded. */
export type JobInputs = (InputFile | Source)[][];

/** The work that the command gives to its thread. */
export type Job = CheckJob | DiffJob;

export const OUTPUT_FORMATS = ['text', 'json', 'github', 'junit', 'sarif', 'markdown', 'html'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface CheckJob {
  command: 'check';
  format: OutputFormat;
  failOn: readonly FailOn[];
  ignoredRules: readonly string[];
  groupBy?: string;
}

export type DiffJob = { command: 'diff'; asJson: boolean } & DiffOptions;

export interface JobResult {
  output: string;
  status: number;
  /** Why the input could not be used. It is printed after the output. */
  inputError?: string;
}
