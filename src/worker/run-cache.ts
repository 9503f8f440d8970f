import type { Source } from '../core/read/types';
import type { Analysis } from '../core/rules/analysis';
import { analyzer } from './analyzer';
import { postProgress } from './progress';

/** Stands for a run among a question's arguments. Text crosses to the worker once, however often it is asked about. */
export interface RunReference {
  runSlot: number;
  /** Only when the run has changed. A number in place of a text is the index that the same text had before. */
  sources?: { name: string; text: string | number }[];
}

const held = new Map<number, { sources: Source[]; analysis: Promise<Analysis> }>();

export function isRunReference(value: unknown): value is RunReference {
  return typeof value === 'object' && value !== null && 'runSlot' in value;
}

export function analysisOf({ runSlot, sources: changed }: RunReference): Promise<Analysis> {
  if (changed) {
    const before = held.get(runSlot)?.sources ?? [];
    const sources = changed.map(({ name, text }) => ({
      name,
      text: typeof text === 'number' ? before[text]!.text : text,
    }));
    // Let go of the old analysis first, so that two large ones are never in memory together.
    held.delete(runSlot);
    held.set(runSlot, { sources, analysis: analyzer.analyze(sources, postProgress) });
  }
  return held.get(runSlot)!.analysis;
}
