import type { Source } from '../core/read/types';
import type { Analysis } from '../core/rules/analysis';
import { analyzer } from './analyzer';
import { postProgress } from './progress';

/** Refers to a run in a question's arguments, so that each text is sent to the worker only once. */
export interface RunReference {
  runSlot: number;
  /** Set only when the run has changed. A number as `text` is the index of the same text in the previous sources. */
  sources?: { name: string; text: string | number }[];
}

const runs = new Map<number, { sources: Source[]; analysis: Promise<Analysis> }>();

export function isRunReference(value: unknown): value is RunReference {
  return typeof value === 'object' && value !== null && 'runSlot' in value;
}

export function analysisOf({ runSlot, sources: changed }: RunReference): Promise<Analysis> {
  if (changed) {
    const before = runs.get(runSlot)?.sources ?? [];
    const sources = changed.map(({ name, text }) => ({
      name,
      text: typeof text === 'number' ? before[text]!.text : text,
    }));
    // Release the old analysis first, so that two large ones are never in memory together.
    runs.delete(runSlot);
    runs.set(runSlot, { sources, analysis: analyzer.analyze(sources, postProgress) });
  }
  return runs.get(runSlot)!.analysis;
}
