import type { Filters } from '../core/diff/scope';
import type { Heartbeat } from '../core/schema/time-limit';

export interface DiffOptions extends Filters {
  asJson: boolean;
  /** Compare the files as plain values, even if they hold traffic. */
  asValues: boolean;
}

/** The bytes are shared with the thread, so that a restart needs no second copy of a large file. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** What the command asks of its thread. */
export type Job = { command: 'check'; asJson: boolean } | ({ command: 'diff' } & DiffOptions);

export interface JobResult {
  output: string;
  status: number;
  /** Why the input was of no use, to say after the output. */
  inputError?: string;
}

/** What the thread sends back. */
export type ThreadMessage = { beat: Heartbeat } | { outcome: JobResult };
