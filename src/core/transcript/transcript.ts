import type { ResultStep, Stop, TextStep, Usage } from '../formats/events';
import type { ProviderError } from '../formats/errors/provider-error';
import type { McpResult } from '../formats/mcp/mcp-events';
import type { Call } from '../run/run';

/** One reply of the model, with the facts that the input has about it. */
export interface Turn {
  /** Counts from 1. */
  number: number;
  /** The index of its heading in `Transcript.entries`. */
  entry: number;
  /** Which of a response's alternatives this is. Undefined for the first. */
  choice?: number;
  model?: string;
  stop?: Stop;
  usage?: Usage;
  durationMs?: number;
}

/** One item of a transcript. A `turn` is the heading of the model's entries after it. */
export type Entry =
  | { type: 'turn'; turn: Turn }
  | { type: 'text'; step: TextStep }
  | { type: 'call'; call: Call; turn?: Turn }
  | { type: 'result'; call?: Call; turn?: Turn; step?: ResultStep; mcp?: McpResult }
  | { type: 'error'; error: ProviderError };

/** A conversation in reading order. Each message is in it once, and each result is directly after its call. */
export interface Transcript {
  entries: readonly Entry[];
  turns: readonly Turn[];
}
