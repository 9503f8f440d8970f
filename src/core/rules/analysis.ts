import { getOrCreate } from '../collections';
import type { OnProgress } from '../progress';
import type { Source } from '../read/types';
import { readRun } from '../run';
import type { Answer, Call, Run } from '../run/run';
import type { Validator } from '../schema/validator';
import { checkRun, type CheckedRun } from './checks';
import { SEVERITIES, type Finding } from './finding';
import { runRules } from './registry';

/** A run with its checks and findings. */
export interface Analysis extends CheckedRun {
  /** Findings that have no call come first, then those of each call. Each group is sorted by severity, then by phase. */
  findings: Finding[];
  findingsOf: ReadonlyMap<Call | Answer | undefined, Finding[]>;
}

/** Reads the sources and analyses them. Throws an `InputError` for input past a limit. */
export async function analyse(
  sources: readonly Source[],
  validator: Validator,
  onProgress?: OnProgress,
): Promise<Analysis> {
  return analyzeRun(readRun(sources, onProgress), validator, onProgress);
}

/** Validates a run's calls and runs the rules. */
export async function analyzeRun(unchecked: Run, validator: Validator, onProgress?: OnProgress): Promise<Analysis> {
  const run = await checkRun(unchecked, validator, onProgress);
  const findingsOf = new Map<Call | Answer | undefined, Finding[]>();
  for (const finding of await runRules(run, onProgress))
    getOrCreate(findingsOf, finding.call ?? finding.answer, () => []).push(finding);
  for (const group of findingsOf.values()) {
    group.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  }
  const findings = [undefined, ...run.calls, ...run.answers, ...run.builtinCalls].flatMap(
    (owner) => findingsOf.get(owner) ?? [],
  );
  return { ...run, findings, findingsOf };
}
