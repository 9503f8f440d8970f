import type { Counts } from '../summary/counts';
import type { SummaryReport } from '../summary/report';
import { causesTable, measureCell, MEASURES, type Cell } from '../summary/tables';

/** One number of the summary, in both runs. */
export interface ComparedRate {
  name: string;
  before: Cell;
  after: Cell;
}

const COMPARED: (keyof Counts)[] = [
  'conversations',
  'failingConversations',
  'calls',
  'callsWithError',
  'failedAtTool',
  'unchecked',
  'repliesWithNoCall',
  'inputTokens',
  'outputTokens',
];

const NONE: Cell = { count: 0 };
const withoutSelector = ({ count, of }: Cell = NONE): Cell => ({ count, of });
const rateOf = ({ count, of }: Cell): number => (of ? count / of : 0);
const increase = ({ before, after }: ComparedRate): number => rateOf(after) - rateOf(before);

function causeCells(report: SummaryReport): Map<string, Cell | undefined> {
  return new Map(causesTable(report).rows.map(({ names, cells }) => [names.join(' · '), cells[0]]));
}

/** The totals, and then each tool and cause, with the largest increase first. */
export function compareRates(a: SummaryReport, b: SummaryReport): ComparedRate[] {
  const totals = COMPARED.filter((measure) => a[measure] + b[measure] > 0).map((measure) => ({
    name: MEASURES[measure].title,
    before: withoutSelector(measureCell(a, measure)),
    after: withoutSelector(measureCell(b, measure)),
  }));
  const [inA, inB] = [causeCells(a), causeCells(b)];
  const causes = [...new Set([...inB.keys(), ...inA.keys()])].map((name) => ({
    name,
    before: withoutSelector(inA.get(name)),
    after: withoutSelector(inB.get(name)),
  }));
  return [...totals, ...causes.sort((first, second) => increase(second) - increase(first))];
}

/** "+6.3" in percentage points. Empty for a plain count, and for no change. */
export function formatChange(rate: ComparedRate): string {
  const points = Math.round(1000 * increase(rate)) / 10;
  if (points === 0) return '';
  return points > 0 ? `+${points}` : `−${-points}`;
}
