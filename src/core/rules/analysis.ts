import { getOrCreate } from '../collections';
import type { OnProgress } from '../progress';
import type { Source } from '../read/types';
import { readRun } from '../run';
import { checkedCalls, type Answer, type Call, type Run, type Traffic } from '../run/run';
import type { Validator } from '../schema/validator';
import { checkTraffic, type CallChecks, type Check, type CheckedTraffic } from './checks';
import { addMessageFindings } from './error-messages';
import { SEVERITIES, type Finding } from './finding';
import { conversationRules, sourceRules } from './registry';

/** A run with its checks and findings. */
export interface Analysis extends Run, CheckedTraffic {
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

/** Validates a run's calls and runs the rules, for each conversation separately. */
export async function analyzeRun(run: Run, validator: Validator, onProgress?: OnProgress): Promise<Analysis> {
  const findingsOf = new Map<Call | Answer | undefined, Finding[]>([[undefined, await sourceRules.run(run)]]);
  const unordered = new Map<Call, CallChecks>();
  const answerChecks = new Map<Answer, Check>();
  const { conversations, shared } = run;

  async function analyzePart(traffic: Traffic, conversation: number | undefined, onStep?: OnProgress): Promise<void> {
    const checked = await checkTraffic(traffic, validator, onStep);
    for (const [call, callChecks] of checked.checks) unordered.set(call, callChecks);
    for (const [answer, check] of checked.answerChecks) answerChecks.set(answer, check);
    for (const finding of await conversationRules.run(checked, onStep)) {
      finding.conversation = conversation;
      getOrCreate(findingsOf, finding.call ?? finding.answer, () => []).push(finding);
    }
  }

  if (shared.exchanges.length + shared.tools.length + shared.messages.length > 0) await analyzePart(shared, undefined);
  for (const [index, conversation] of conversations.entries()) {
    if (conversations.length > 1) onProgress?.('Checking', () => index / conversations.length);
    await analyzePart(conversation, index, conversations.length > 1 ? undefined : onProgress);
  }

  const checks = new Map<Call, CallChecks>();
  for (const call of checkedCalls(run)) {
    const callChecks = unordered.get(call);
    if (callChecks) checks.set(call, callChecks);
  }
  await addMessageFindings(run, checks, findingsOf, validator);
  for (const group of findingsOf.values())
    group.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const findings = [undefined, ...checkedCalls(run), ...run.answers, ...run.builtinCalls].flatMap(
    (owner) => findingsOf.get(owner) ?? [],
  );
  return { ...run, validator, checks, answerChecks, findings, findingsOf };
}
