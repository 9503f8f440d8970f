import type { ReportedFinding } from '../core/report';
import type { Location } from '../core/run/locator';
import type { FaultKind } from '../core/summary/counts';
import { colorize, printable } from './terminal';

export const SEVERITY_LABELS: Record<FaultKind['severity'], string> = {
  error: colorize('red', 'error'),
  failed: colorize('red', 'failed'),
  warning: colorize('yellow', 'warning'),
  note: colorize('dim', 'note'),
};

/** "mcp.log:10:124", or an empty string if there is no place. */
export function formatLocation({ source, line, column }: Partial<Location>): string {
  return source === undefined ? '' : `${source}:${line}:${column}`;
}

export function formatFinding(finding: ReportedFinding): string {
  const { severity, message, rule } = finding;
  const footer = `${formatLocation(finding)}  ${rule}`.trimStart();
  return `    ${SEVERITY_LABELS[severity]}: ${printable(message)}\n      ${colorize('dim', printable(footer))}`;
}
