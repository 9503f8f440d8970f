import type { FailOn } from '../core/reports/fail-on';
import { writeGithub } from '../core/reports/github';
import { writeJunit } from '../core/reports/junit';
import { writeMarkdown } from '../core/reports/markdown';
import { maskResults, type TextMasker } from '../core/reports/masking';
import type { RunResults } from '../core/reports/results';
import { writeSarif } from '../core/reports/sarif';
import type { OutputFormat } from './job';
import { shownInText, writeText } from './text-report';

/** The formats that need only `RunResults`. */
export type ResultsFormat = Exclude<OutputFormat, 'json' | 'html'>;

const WRITERS: Record<ResultsFormat, (results: RunResults, failOn: readonly FailOn[]) => string> = {
  text: writeText,
  github: writeGithub,
  junit: writeJunit,
  sarif: writeSarif,
  markdown: writeMarkdown,
};

/** Masks the results, and writes them in one format. */
export function writeResults(
  results: RunResults,
  { format, failOn }: { format: ResultsFormat; failOn: readonly FailOn[] },
  mask: TextMasker,
): string {
  const shown = format === 'text' ? shownInText(results) : results;
  return WRITERS[format](maskResults(shown, mask), failOn);
}
