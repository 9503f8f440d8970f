import { flatMap, getOrCreate } from '../collections';
import { addErrorMessages } from '../error-messages/source';
import { sourcePassage } from '../json/passage';
import type { OnProgress } from '../progress';
import type { Source } from '../read/types';
import { readRun } from '../run';
import { RunCache } from '../run/cache';
import { checkedCalls, type Answer, type Call, type Run, type Traffic } from '../run/run';
import type { Validator } from '../schema/validator';
import { checkTraffic, verdictOf, type CallChecks, type Check, type CheckedTraffic } from './checks';
import { withSourceMessages, withTrafficMessages } from './error-messages';
import { SEVERITIES, type Finding } from './finding';
import { outcomeOf } from './outcome';
import { conversationRules, sourceRules } from './registry';
import type { Need } from './rule';

/** A run with its checks and findings. */
export interface Analysis extends Run, CheckedTraffic {
  /** Findings that have no call come first, then those of each call. Each group is sorted by severity, then by phase. */
  findings: Finding[];
  findingsOf: ReadonlyMap<Call | Answer | undefined, Finding[]>;
  /** The checked calls whose outcome is `failed`. */
  failedCalls: ReadonlySet<Call>;
  /** How many of the checked calls have no verdict. */
  uncheckedCalls: number;
}

const NONE: readonly never[] = [];

interface TrafficResults extends Pick<CheckedTraffic, 'checks' | 'answerChecks'> {
  findings: readonly Finding[];
  failedCalls: Call[];
  uncheckedCalls: number;
}

/** Give one to every analysis of a run that changes. Only what has changed is then read and checked again. */
export class AnalysisCache extends RunCache {
  readonly results = new WeakMap<Traffic, TrafficResults>();
}

function contentsOf(traffic: Traffic): Record<Need, boolean> {
  const { messages, unpairedResults, tools, exchanges, answers } = traffic;
  return {
    mcp:
      messages.length + unpairedResults.length > 0 ||
      tools.some(({ side }) => side === 'server') ||
      checkedCalls(traffic).some(({ server, serverTool }) => server ?? serverTool),
    replies: answers.length > 0 || exchanges.some(({ replies }) => replies.length > 0),
  };
}

/** Reads the sources and analyses them. Throws an `InputError` for input past a limit. */
export async function analyse(
  sources: readonly Source[],
  validator: Validator,
  onProgress?: OnProgress,
  cache?: AnalysisCache,
): Promise<Analysis> {
  const run = readRun(sources, onProgress, cache);
  const summaries = run.sources.map((source, index) => addErrorMessages(sourcePassage(source.text, index), source));
  return analyzeRun({ ...run, sources: await Promise.all(summaries) }, validator, onProgress, cache);
}

/** Validates a run's calls and runs the rules, for each conversation separately. */
export async function analyzeRun(
  run: Run,
  validator: Validator,
  onProgress?: OnProgress,
  cache?: AnalysisCache,
): Promise<Analysis> {
  const found = await sourceRules.run(run);
  const answerChecks = new Map<Answer, Check>();
  const { conversations, shared } = run;
  const parts: TrafficResults[] = [];

  async function analyzePart(traffic: Traffic, onStep?: OnProgress): Promise<TrafficResults> {
    const checked = await checkTraffic(traffic, validator, onStep);
    const merged = withTrafficMessages(await conversationRules.run(checked, onStep, contentsOf(traffic)), checked);
    const findings = merged instanceof Promise ? await merged : merged;
    const { checks, answerChecks } = checked;
    const results: TrafficResults = { checks, answerChecks, findings, failedCalls: [], uncheckedCalls: 0 };
    for (const [call, callChecks] of checks) {
      if (outcomeOf(call) === 'failed') results.failedCalls.push(call);
      if (verdictOf(call, callChecks) === 'unchecked') results.uncheckedCalls++;
    }
    cache?.results.set(traffic, results);
    return results;
  }

  function addFindings({ findings }: TrafficResults, conversation?: number): void {
    // A copy, because the original is cached, and a message in a source may confirm it.
    for (const finding of findings) found.push({ conversation, ...finding });
  }

  if (shared.exchanges.length + shared.tools.length + shared.messages.length > 0)
    addFindings(await analyzePart(shared));
  const isOne = conversations.length === 1;
  for (const [index, conversation] of conversations.entries()) {
    if (!isOne) onProgress?.('Checking', () => index / conversations.length);
    const results =
      cache?.results.get(conversation) ?? (await analyzePart(conversation, isOne ? onProgress : undefined));
    parts.push(results);
    addFindings(results, index);
    for (const [answer, check] of results.answerChecks) answerChecks.set(answer, check);
  }

  const checks = isOne && parts[0] ? parts[0].checks : mergeChecks(run, parts);
  const findingsOf = new Map<Call | Answer | undefined, Finding[]>([[undefined, []]]);
  for (const finding of await withSourceMessages(found, run, { checks, validator })) {
    finding.conversation ??= finding.call?.conversation;
    getOrCreate(findingsOf, finding.call ?? finding.answer, () => []).push(finding);
  }
  for (const group of findingsOf.values())
    group.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const owners = [[undefined], checkedCalls(run), run.answers, run.builtinCalls];
  const findings = owners.flatMap((some) =>
    flatMap<Call | Answer | undefined, Finding>(some, (one) => findingsOf.get(one) ?? NONE),
  );
  const failedCalls = new Set(flatMap(parts, (part) => part.failedCalls));
  const uncheckedCalls = parts.reduce((sum, part) => sum + part.uncheckedCalls, 0);
  return { ...run, validator, checks, answerChecks, findings, findingsOf, failedCalls, uncheckedCalls };
}

/** In the order of the run's calls. */
function mergeChecks(run: Run, parts: readonly TrafficResults[]): Map<Call, CallChecks> {
  const checks = new Map<Call, CallChecks>();
  for (const call of checkedCalls(run)) {
    const callChecks = parts[call.conversation]?.checks.get(call);
    if (callChecks) checks.set(call, callChecks);
  }
  return checks;
}
