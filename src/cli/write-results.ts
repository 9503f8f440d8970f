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

export interface WriteOptions {
  format: ResultsFormat;
  failOn: readonly FailOn[];
}

function maskShown(results: RunResults, { format }: WriteOptions, mask: TextMasker): RunResults {
  return maskResults(format === 'text' ? shownInText(results) : results, mask);
}

/** The texts that `writeResults` would mask. */
export function shownTexts(results: RunResults, options: WriteOptions): Set<string> {
  const texts = new Set<string>();
  maskShown(results, options, (text) => {
    texts.add(text);
    return text;
  });
  return texts;
}

/** Masks the results, and writes them in one format. */
export function writeResults(results: RunResults, options: WriteOptions, mask: TextMasker): string {
  return WRITERS[options.format](maskShown(results, options, mask), options.failOn);
}
