import type { Analysis } from '../../core/rules/analysis';
import type { Finding, Fix } from '../../core/rules/finding';
import { computeFixes, viewFindings, type FindingView, type FixId } from '../findings';
import { RUN_ROW } from '../../core/session/row-id';
import { findingsIn, rowsOf } from './rows';

/** A finding by its row and its index among that row's findings. */
export interface FindingId {
  row: number;
  index: number;
}

export function fixes(analysis: Analysis, row: number, id: FixId): Promise<Fix[]> {
  return computeFixes(findingsIn(analysis, row), id);
}

/** The next or previous error or warning, in list order. The search wraps around at both ends. */
export function adjacentFinding(
  analysis: Analysis,
  from: FindingId,
  direction: 1 | -1,
): (FindingId & FindingView) | undefined {
  const ids = [RUN_ROW, ...rowsOf(analysis).order];
  const start = ids.indexOf(from.row);
  for (let step = 0; step <= ids.length; step++) {
    const row = ids.at((start + direction * step) % ids.length) ?? RUN_ROW;
    const findings = findingsIn(analysis, row);
    const matches = ({ severity }: Finding, index: number): boolean =>
      severity !== 'note' && (step > 0 || (index - from.index) * direction > 0);
    const index = direction === 1 ? findings.findIndex(matches) : findings.findLastIndex(matches);
    const [view] = index === -1 ? [] : viewFindings(findings.slice(index, index + 1)).findings;
    if (view) return { ...view, row, index };
  }
  return undefined;
}
