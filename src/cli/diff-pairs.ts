import type { ComparedPair } from '../core/diff/entry';
import { formatChange, type ComparedRate } from '../core/diff/rates';
import { differs, pairLabel, TREND_LABELS } from '../core/diff/summary';
import { formatCell } from '../core/summary/tables';
import { count } from '../core/text';
import { alignColumns } from './tables';
import { colorize, printable } from './terminal';

const MAX_RATES = 40;
const MAX_PAIRS = 100;

const moreLine = (hidden: number): string[] =>
  hidden > 0 ? [`  and ${count(hidden, 'more row')}. --json lists all.`] : [];

export function formatRates(rates: ComparedRate[]): string[] {
  const rows = rates
    .slice(0, MAX_RATES)
    .map((rate) => [rate.name, formatCell(rate.before), formatCell(rate.after), formatChange(rate)]);
  return [
    colorize('bold', 'Rates'),
    ...alignColumns([['', 'A', 'B', 'Points'], ...rows], 1),
    ...moreLine(rates.length - rows.length),
  ];
}

/** One line for each pair that differs. */
export function formatPairs(pairs: ComparedPair[]): string[] {
  const differing = pairs.filter(differs);
  if (differing.length === 0) return [];
  const lines = differing.slice(0, MAX_PAIRS).map((pair) => {
    const { trend, status, failure } = pair;
    const word = (trend ? TREND_LABELS[trend] : status).padEnd(TREND_LABELS['newly-failing'].length);
    const mark = trend ? colorize(trend === 'fixed' ? 'green' : 'red', word) : word;
    return `  ${mark}  ${printable(pairLabel(pair))}${failure ? `  ${colorize('dim', printable(failure))}` : ''}`;
  });
  const hint = colorize('dim', '  Add --conversation LABEL, with its label in A, to see the differences of one pair.');
  return [colorize('bold', 'Conversations'), ...lines, ...moreLine(differing.length - lines.length), hint];
}
