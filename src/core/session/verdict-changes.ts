import type { Analyzer } from '../analyzer';
import { equal } from '../json/exact';
import { InputError } from '../limits';
import { createPaneChecker, type CheckPaneName } from '../panes/check';
import type { Analysis } from '../rules/analysis';
import { count, list, quote, capitalize } from '../text';
import { isCall, targetsOf, verdictSignature } from './excerpt/target';
import type { Session } from './session';

/** Ignores an `InputError`, because text that cannot be analysed can still be shared. */
export function ifReadable<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: Error) => (error instanceof InputError ? undefined : Promise.reject(error)));
}

function describeRunChange(before: Analysis, after: Analysis): string | undefined {
  const [old, masked] = [targetsOf(before), targetsOf(after)];
  if (old.length !== masked.length) return `it reads as ${count(masked.length, 'call')}, not ${old.length}`;
  const signatures = masked.map((target) => verdictSignature(after, target));
  const changed = old.flatMap((target, row) => {
    if (verdictSignature(before, target) === signatures[row]) return [];
    return isCall(target) ? `call ${row + 1} (${quote(target.name)})` : 'the final answer';
  });
  if (changed.length > 0) return `the verdict on ${list(changed, 'and', 3)} is different`;
  const runRules = ({ findingsOf }: Analysis): string => String(findingsOf.get(undefined)?.map(({ rule }) => rule));
  return runRules(before) === runRules(after) ? undefined : 'the findings on the run itself are different';
}

async function paneVerdicts(
  analyzer: Analyzer,
  pane: CheckPaneName,
  { arguments: sent, result, view }: Session,
): Promise<string> {
  const texts = pane === 'arguments' ? [sent.value, sent.parameters, sent.inputSchema] : [result.value, result.schema];
  const { json, verdicts, findings } = await createPaneChecker(pane, analyzer.validator)(view, ...texts);
  return String([json, verdicts.map(({ state }) => state), findings.map(({ rule }) => rule)]);
}

/** A sentence for each verdict that masking changes. `shown` is the analysis of the masked run that is in view. */
export async function describeVerdictChanges(
  analyzer: Analyzer,
  original: Session,
  masked: Session,
  shown: Analysis | undefined,
): Promise<string[]> {
  const changes: string[] = [];
  for (const [index, { name, sources }] of masked.runs.entries()) {
    const unmasked = original.runs[index]?.sources;
    if (!unmasked || sources.every(({ text }, at) => text === unmasked[at]?.text)) continue;
    const after = index === masked.view.run ? shown : await ifReadable(analyzer.analyze(sources));
    const before = after && (await ifReadable(analyzer.analyze(unmasked)));
    const change = before && describeRunChange(before, after);
    if (change) changes.push(`Masking changes ${name}: ${change}.`);
  }
  for (const pane of ['arguments', 'result'] as const) {
    if (equal(original[pane], masked[pane])) continue;
    const [before, after] = await Promise.all(
      [original, masked].map((one) => ifReadable(paneVerdicts(analyzer, pane, one))),
    );
    if (before !== after) changes.push(`Masking changes the verdict in the ${capitalize(pane)} pane.`);
  }
  return changes;
}
