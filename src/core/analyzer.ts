import type { Diff } from './diff/entry';
import type { DiffInput, DiffOptions } from './diff/sources';
import type { OnProgress } from './progress';
import type { Source } from './read/types';
import { analyse, type Analysis, type AnalysisCache } from './rules/analysis';
import type { WatchdogLink } from './schema/time-limit';
import { Validator } from './schema/validator';

export interface AnalyzerOptions {
  /** Lets the host restart this thread when a pattern runs too long. Without it, patterns have no time limit. */
  watchdog?: WatchdogLink;
}

/** The entry point of the core. It caches compiled schemas, so create one for each thread and reuse it. */
export interface Analyzer {
  /** Reads the sources as one run, validates its calls and runs the rules. Throws an `InputError` past a limit. */
  analyze(sources: readonly Source[], onProgress?: OnProgress, cache?: AnalysisCache): Promise<Analysis>;
  /** Compares two inputs: as runs if both contain traffic, and otherwise as JSON values. */
  diff(a: DiffInput, b: DiffInput, options: DiffOptions): Promise<Diff>;
  /** For checks outside a run, such as those of the panes. An `Analysis` carries this same validator. */
  readonly validator: Validator;
}

export function createAnalyzer({ watchdog }: AnalyzerOptions = {}): Analyzer {
  const validator = new Validator(watchdog);
  return {
    validator,
    analyze: (sources, onProgress, cache) => analyse(sources, validator, onProgress, cache),
    // Imported on demand, so that a check does not load the diff code.
    diff: async (a, b, options) => (await import('./diff/sources')).diffSources(a, b, options, validator),
  };
}
