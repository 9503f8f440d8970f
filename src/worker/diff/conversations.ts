import type { ComparedPair } from '../../core/diff/entry';
import { getOrCreate } from '../../core/collections';
import { pairLabel } from '../../core/diff/summary';
import { LIMITS } from '../../core/limits';
import type { Analysis } from '../../core/rules/analysis';
import { labelsOf } from '../../core/run/labels';
import { factsOf } from '../../core/summary/facts';
import { diffOf, type DiffInputs } from './cache';

export interface PairView extends Pick<ComparedPair, 'a' | 'b' | 'status' | 'trend' | 'failure'> {
  label: string;
}

export interface ConversationOption {
  index: number;
  label: string;
  isFailing: boolean;
}

export interface ConversationOptions {
  total: number;
  options: ConversationOption[];
  /** A passing and a failing conversation if the run has both, and otherwise its first two. */
  suggested: [a: number, b: number];
}

export async function pairViews([start, end]: [number, number], ...inputs: DiffInputs): Promise<Map<number, PairView>> {
  const { pairs = [] } = await diffOf(...inputs);
  return new Map(
    pairs.slice(start, end).map((pair, offset) => {
      const { a, b, status, trend, failure } = pair;
      return [start + offset, { a, b, status, trend, failure, label: pairLabel(pair) }];
    }),
  );
}

const cache = new WeakMap<Analysis, ConversationOption[]>();

/** The first conversations whose label contains `text`, and the chosen one. */
export function conversationOptions(analysis: Analysis, text: string, chosen?: number): ConversationOptions {
  const all = getOrCreate(cache, analysis, () =>
    Array.from(factsOf(analysis), ({ index, counts }) => ({
      index,
      label: labelsOf(analysis)[index]?.label ?? '',
      isFailing: counts.failingConversations > 0,
    })),
  );
  const needle = text.trim().toLowerCase();
  const options = all.filter(({ label }) => label.toLowerCase().includes(needle)).slice(0, LIMITS.conversationOptions);
  const current = all[chosen ?? -1];
  if (current && !options.includes(current)) options.unshift(current);
  const [passing, failing] = [
    all.findIndex(({ isFailing }) => !isFailing),
    all.findIndex(({ isFailing }) => isFailing),
  ];
  return { total: all.length, options, suggested: passing === -1 || failing === -1 ? [0, 1] : [passing, failing] };
}
