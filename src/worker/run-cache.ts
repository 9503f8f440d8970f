import { appendText } from '../core/long-text';
import type { Source } from '../core/read/types';
import { AnalysisCache, type Analysis } from '../core/rules/analysis';
import { analyzer } from './analyzer';
import { postProgress } from './progress';

/** Refers to a run in a question's arguments, so that each text is sent to the worker only once. */
export interface RunReference {
  runSlot: number;
  /** Set only when the run has changed. Each text is that of the previous source at index `start`, and then `added`. */
  sources?: { name: string; start?: number; added: string }[];
}

const runs = new Map<number, { sources: Source[]; analysis: Promise<Analysis>; cache: AnalysisCache }>();

export function isRunReference(value: unknown): value is RunReference {
  return typeof value === 'object' && value !== null && 'runSlot' in value;
}

export function analysisOf({ runSlot, sources: changed }: RunReference): Promise<Analysis> {
  if (changed) {
    const { sources: before = [], cache: earlierCache } = runs.get(runSlot) ?? {};
    const sources = changed.map(({ name, start = -1, added }) => ({
      name,
      text: appendText(before[start]?.text ?? '', added),
    }));
    // If no text is kept, the old analysis is released first, so that two large ones are never in memory together.
    const keepsText = changed.some(({ start }, index) => start === index);
    const cache = (keepsText && earlierCache) || new AnalysisCache();
    runs.delete(runSlot);
    runs.set(runSlot, { sources, cache, analysis: analyzer.analyze(sources, postProgress, cache) });
  }
  return runs.get(runSlot)!.analysis;
}
