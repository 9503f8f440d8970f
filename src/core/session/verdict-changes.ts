import type { Analyzer } from '../analyzer';
import { equal } from '../json/exact';
import { InputError } from '../limits';
import { createPaneChecker, type CheckPaneName } from '../panes/check';
import type { Analysis } from '../rules/analysis';
import { count, list, quote, capitalize } from '../text';
import { isCall, targetsOf, verdictSignature, type ExcerptTarget } from './excerpt/target';
import { checkPaneTexts, type Session } from './session';

/** Ignores an `InputError`, because text that cannot be analysed can still be shared. */
export function ifReadable<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: Error) => (error instanceof InputError ? undefined : Promise.reject(error)));
}

/** A difference that masking causes. */
export interface VerdictChange {
  sentence: string;
  /** The values of the calls that changed. Empty if the change is not about a call. */
  values: string[];
}

function valuesOf(target: ExcerptTarget): string[] {
  if (!isCall(target)) return [target.text.passage.text];
  return [target.arguments.passage.text, target.server?.result?.node.text ?? ''];
}

function runChange(before: Analysis, after: Analysis): VerdictChange | undefined {
  const change = (sentence: string, values: string[] = []): VerdictChange => ({ sentence, values });
  if (before.conversations.length !== after.conversations.length) {
    return change(
      `it reads as ${count(after.conversations.length, 'conversation')}, not ${before.conversations.length}`,
    );
  }
  const [old, masked] = [targetsOf(before), targetsOf(after)];
  if (old.length !== masked.length) return change(`it reads as ${count(masked.length, 'call')}, not ${old.length}`);
  const signatures = masked.map((target) => verdictSignature(after, target));
  const changed = old.flatMap((target, row) => {
    if (verdictSignature(before, target) === signatures[row]) return [];
    return { target, label: isCall(target) ? `call ${row + 1} (${quote(target.name)})` : 'the final answer' };
  });
  if (changed.length > 0) {
    const labels = list(
      changed.map(({ label }) => label),
      'and',
      3,
    );
    return change(
      `the verdict on ${labels} is different`,
      changed.flatMap(({ target }) => valuesOf(target)),
    );
  }
  const runRules = ({ findingsOf }: Analysis): string => String(findingsOf.get(undefined)?.map(({ rule }) => rule));
  return runRules(before) === runRules(after) ? undefined : change('the findings on the run itself are different');
}

async function paneVerdicts(analyzer: Analyzer, pane: CheckPaneName, session: Session): Promise<string> {
  const check = createPaneChecker(pane, analyzer.validator);
  const { json, verdicts, findings } = await check(session.view, ...checkPaneTexts(session, pane));
  return String([json, verdicts.map(({ state }) => state), findings.map(({ rule }) => rule)]);
}

/** The verdicts that masking changes. */
export async function findVerdictChanges(
  analyzer: Analyzer,
  original: Session,
  masked: Session,
): Promise<VerdictChange[]> {
  const changes: VerdictChange[] = [];
  for (const [index, { name, sources }] of masked.runs.entries()) {
    const unmasked = original.runs[index]?.sources;
    if (!unmasked || sources.every(({ text }, at) => text === unmasked[at]?.text)) continue;
    const after = await ifReadable(analyzer.analyze(sources));
    const before = after && (await ifReadable(analyzer.analyze(unmasked)));
    const change = before && runChange(before, after);
    if (change) changes.push({ ...change, sentence: `Masking changes ${name}: ${change.sentence}.` });
  }
  for (const pane of ['arguments', 'result'] as const) {
    if (equal(original[pane], masked[pane])) continue;
    const [before, after] = await Promise.all(
      [original, masked].map((one) => ifReadable(paneVerdicts(analyzer, pane, one))),
    );
    if (before !== after)
      changes.push({
        sentence: `Masking changes the verdict in the ${capitalize(pane)} pane.`,
        values: Object.values(original[pane]),
      });
  }
  return changes;
}
