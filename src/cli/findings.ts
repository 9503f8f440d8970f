import type { ReportedFinding } from '../core/report';
import { formatLocation } from '../core/reports/results';
import type { FaultKind } from '../core/summary/counts';
import { colorize, printable } from './terminal';

export const SEVERITY_LABELS: Record<FaultKind['severity'], string> = {
  error: colorize('red', 'error'),
  failed: colorize('red', 'failed'),
  warning: colorize('yellow', 'warning'),
  note: colorize('dim', 'note'),
};

export function formatFinding(finding: ReportedFinding): string {
  const { severity, message, rule } = finding;
  const footer = `${formatLocation(finding)}  ${rule}`.trimStart();
  return `    ${SEVERITY_LABELS[severity]}: ${printable(message)}\n      ${colorize('dim', printable(footer))}`;
}
