import { getOrCreate } from '../../core/collections';
import type { Analysis } from '../../core/rules/analysis';
import type { Conversation } from '../../core/run/run';
import { buildTranscript } from '../../core/transcript/build';
import type { Entry, Transcript } from '../../core/transcript/transcript';
import { rowsOf, type Row } from '../calls/rows';

const transcripts = new WeakMap<Conversation, Transcript>();
const rowIndexes = new WeakMap<Analysis, Map<unknown, number>>();

export function transcriptOf({ conversations }: Analysis, index: number): Transcript {
  const conversation = conversations[index];
  if (!conversation) return { entries: [], turns: [] };
  return getOrCreate(transcripts, conversation, () => buildTranscript(conversation));
}

function subjectOf(row: Row): unknown {
  if ('call' in row) return row.call;
  return 'answer' in row ? row.answer.reply.steps.findLast(({ type }) => type === 'text') : row.result;
}

/** The row of the call list that an entry belongs to. */
export function rowOf(analysis: Analysis, entry: Entry): number | undefined {
  const indexes = getOrCreate(
    rowIndexes,
    analysis,
    () => new Map(rowsOf(analysis).rows.map((row, index) => [subjectOf(row), index])),
  );
  if (entry.type === 'text') return indexes.get(entry.step);
  if (entry.type === 'call') return indexes.get(entry.call);
  return entry.type === 'result' ? indexes.get(entry.call ?? entry.mcp) : undefined;
}
