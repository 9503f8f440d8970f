import type { Span } from '../../core/json/passage';
import type { Analysis } from '../../core/rules/analysis';
import type { Finding, Fix, Severity } from '../../core/rules/finding';
import { findingsIn, rowsOf, RUN_ROW } from './rows';

/** A finding by its row and its index among that row's findings. */
export interface FindingId {
  row: number;
  index: number;
}

export interface FindingView extends FindingId {
  rule: string;
  severity: Severity;
  message: string;
  span?: Span;
  schemaSpan?: Span;
}

export function viewFinding({ rule, severity, message, place, schemaRule }: Finding, id: FindingId): FindingView {
  return { ...id, rule, severity, message, span: place?.span(), schemaSpan: schemaRule?.keySpan() };
}

export async function fixFor(analysis: Analysis, { row, index }: FindingId): Promise<Fix | undefined> {
  return findingsIn(analysis, row)[index]?.fix?.();
}

/** For each of a row's values, its arguments and its result, all the fixes at once. */
export async function joinedFixes(analysis: Analysis, row: number): Promise<Fix[]> {
  const joinable = findingsIn(analysis, row).filter(({ fixAll }) => fixAll);
  const lastOfPart = new Map(joinable.map(({ part, fixAll }) => [part, fixAll!]));
  const fixes = await Promise.all([...lastOfPart.values()].map((fixAll) => fixAll()));
  return fixes.filter((fix) => fix !== undefined);
}

/** The next or previous error or warning, going round at the ends. */
export function findingBeside(analysis: Analysis, from: FindingId, direction: 1 | -1): FindingView | undefined {
  const rowCount = rowsOf(analysis).rows.length - RUN_ROW;
  for (let step = 0; step <= rowCount; step++) {
    const row = ((from.row - RUN_ROW + direction * step + rowCount) % rowCount) + RUN_ROW;
    const findings = findingsIn(analysis, row);
    const fits = ({ severity }: Finding, index: number): boolean =>
      severity !== 'note' && (step > 0 || (index - from.index) * direction > 0);
    const index = direction === 1 ? findings.findIndex(fits) : findings.findLastIndex(fits);
    if (index !== -1) return viewFinding(findings[index]!, { row, index });
  }
  return undefined;
}
