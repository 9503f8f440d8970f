import type { Analysis } from '../../core/rules/analysis';
import type { Finding, Fix } from '../../core/rules/finding';
import { computeFixes, viewFindings, type FindingView, type FixId } from '../findings';
import { findingsIn, rowsOf, RUN_ROW } from './rows';

/** A finding by its row and its index among that row's findings. */
export interface FindingId {
  row: number;
  index: number;
}

export function fixes(analysis: Analysis, row: number, id: FixId): Promise<Fix[]> {
  return computeFixes(findingsIn(analysis, row), id);
}

/** The next or previous error or warning. The search wraps around at both ends. */
export function adjacentFinding(
  analysis: Analysis,
  from: FindingId,
  direction: 1 | -1,
): (FindingId & FindingView) | undefined {
  const rowCount = rowsOf(analysis).rows.length - RUN_ROW;
  for (let step = 0; step <= rowCount; step++) {
    const row = ((from.row - RUN_ROW + direction * step + rowCount) % rowCount) + RUN_ROW;
    const findings = findingsIn(analysis, row);
    const matches = ({ severity }: Finding, index: number): boolean =>
      severity !== 'note' && (step > 0 || (index - from.index) * direction > 0);
    const index = direction === 1 ? findings.findIndex(matches) : findings.findLastIndex(matches);
    const [view] = index === -1 ? [] : viewFindings(findings.slice(index, index + 1)).findings;
    if (view) return { ...view, row, index };
  }
  return undefined;
}
