import { writeReplay, type Replay, type ReplayOptions } from '../core/replay';
import type { Analysis } from '../core/rules/analysis';
import { rowsOf } from './calls/rows';

export async function replay(analysis: Analysis, index: number, options: ReplayOptions): Promise<Replay> {
  const row = rowsOf(analysis).rows[index];
  if (row?.kind !== 'call') throw new Error('The selected row is not a call.');
  return writeReplay(analysis, row.call, options);
}
