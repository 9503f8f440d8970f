import type { Analysis } from '../rules/analysis';
import type { Diff } from './entry';
import { diffRuns } from './index';
import { describeLeftOut, hasSameTexts, UNCOMPARED } from './left-out';
import { diffPaired, onlyConversation } from './paired';
import { pairConversations } from './pairing';
import type { Filters } from './scope';
import { diffTotals } from './summary';

export interface RunDiffOptions extends Filters {
  /** The conversation to compare, or -1 for none. If only one side is given, the other is its pair. */
  conversationA?: number;
  conversationB?: number;
}

function chosenPart(analysis: Analysis, chosen: number | undefined): Analysis {
  const index = chosen ?? (analysis.conversations.length === 1 ? 0 : undefined);
  const part = onlyConversation(analysis, index);
  const tools = part.conversations.length > 0 ? [...new Set([...analysis.shared.tools, ...part.tools])] : [];
  const findings = analysis.findings.filter(({ conversation }) => conversation === undefined || conversation === index);
  return { ...part, tools, findings };
}

/** An index from an older link or before an edit may no longer exist. */
function ifExists({ conversations }: Analysis, index: number | undefined): number | undefined {
  return index !== undefined && index < conversations.length ? index : undefined;
}

/** Compares two chosen conversations, or two runs of many pair by pair, or else the runs as a whole. */
function compareChosen(
  a: Analysis,
  b: Analysis,
  inA: number | undefined,
  inB: number | undefined,
  filters: Filters,
): Promise<Diff> {
  const sizes = [a, b].map(({ conversations }) => conversations.length);
  if (inA !== undefined && inB !== undefined) return diffRuns(chosenPart(a, inA), chosenPart(b, inB), filters);
  if (Math.max(...sizes) < 2) return diffRuns(a, b, filters);
  const pairs = pairConversations(a, b);
  if (inA !== undefined || inB !== undefined) {
    const pair = pairs.find((candidate) => (inA === undefined ? candidate.b === inB : candidate.a === inA));
    return diffRuns(chosenPart(a, pair?.a), chosenPart(b, pair?.b), filters);
  }
  const isPaired = Math.min(...sizes) > 1 || pairs.some(({ pairedBy }) => pairedBy);
  return isPaired ? diffPaired(a, b, pairs, filters) : diffRuns(a, b, filters);
}

/** Compares runs or their chosen conversations. If it finds no difference, it says what it left out. */
export async function compareRuns(a: Analysis, b: Analysis, options: RunDiffOptions): Promise<Diff> {
  const [inA, inB] = [ifExists(a, options.conversationA), ifExists(b, options.conversationB)];
  const diff = await compareChosen(a, b, inA, inB, options);
  const { changes, hidden } = diffTotals(diff);
  if (changes + hidden > 0) return diff;
  if ((inA ?? inB) === undefined) return { ...diff, leftOut: describeLeftOut(a.sources, b.sources) };
  const isSameConversation = (inA ?? inB) === (inB ?? inA) && hasSameTexts(a.sources, b.sources);
  return isSameConversation ? diff : { ...diff, leftOut: UNCOMPARED };
}
