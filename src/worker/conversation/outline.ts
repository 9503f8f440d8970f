import { getOrCreate } from '../../core/collections';
import type { Analysis } from '../../core/rules/analysis';
import { labelsOf } from '../../core/run/labels';
import { recordKeys } from '../../core/run/records';
import type { Turn } from '../../core/transcript/transcript';
import { conversationAt, isConversationRow } from '../../core/session/row-id';
import { rowsOf } from '../calls/rows';
import { rowOf, transcriptOf } from './cache';

const MAX_BARS = 120;

/** A turn, as its heading and the chart show it. */
export interface TurnView extends Omit<Turn, 'stop'> {
  stop?: { reason: string; isNormal: boolean };
}

/** What the view needs before it loads any entry. */
export interface Outline {
  conversation: number;
  conversationCount: number;
  /** Undefined for the only conversation of a run, unless it is a subagent's. */
  label?: string;
  isSubagent: boolean;
  entryCount: number;
  turnCount: number;
  /** For the chart. With many turns, each bar is the turn with the largest value in its range. */
  context: TurnView[];
  time: TurnView[];
}

export function viewTurn({ stop, ...turn }: Turn): TurnView {
  const reason = stop?.field === 'refusal' ? stop.field : stop?.reason;
  return { ...turn, stop: reason === undefined ? undefined : { reason, isNormal: stop?.kind === 'finished' } };
}

function bars(turns: readonly Turn[], valueOf: (turn: Turn) => number | undefined): TurnView[] {
  if (turns.filter(valueOf).length < 2) return [];
  const largest = new Map<number, Turn>();
  turns.forEach((turn, index) => {
    const bar = Math.floor(index * Math.min(MAX_BARS / turns.length, 1));
    if ((valueOf(turn) ?? 0) > (valueOf(getOrCreate(largest, bar, () => turn)) ?? 0)) largest.set(bar, turn);
  });
  return [...largest.values()].map(viewTurn);
}

export function outline(analysis: Analysis, requested: number): Outline {
  const conversationCount = analysis.conversations.length;
  const conversation = Math.max(Math.min(requested, conversationCount - 1), 0);
  const { entries, turns } = transcriptOf(analysis, conversation);
  const origin = analysis.conversations[conversation]?.origin;
  const keys = origin && recordKeys(origin);
  const isSubagent = keys?.agent !== undefined && keys.session !== undefined;
  return {
    conversation,
    conversationCount,
    label: conversationCount > 1 || isSubagent ? labelsOf(analysis)[conversation]?.label : undefined,
    isSubagent,
    entryCount: entries.length,
    turnCount: turns.length,
    context: bars(turns, ({ usage }) => usage?.input),
    time: bars(turns, ({ durationMs }) => durationMs),
  };
}

/** The conversation and the entry of a row of the call list. */
export function locateRow(analysis: Analysis, id: number): { conversation: number; entry: number } | undefined {
  if (isConversationRow(id)) return { conversation: conversationAt(id), entry: 0 };
  const conversation = rowsOf(analysis).rows[id]?.conversation;
  if (conversation === undefined) return undefined;
  const entry = transcriptOf(analysis, conversation).entries.findIndex((one) => rowOf(analysis, one) === id);
  return { conversation, entry: Math.max(entry, 0) };
}
