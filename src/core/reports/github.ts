import { LIMITS } from '../limits';
import type { ReportedFinding } from '../report';
import { describeTotals } from '../rules/totals';
import { count, list, printable } from '../text';
import { failureReasons, type FailOn } from './fail-on';
import { bySeverity, type RunResults } from './results';

const COMMANDS = { error: 'error', warning: 'warning', note: 'notice' };

const escapeData = (text: string): string => printable(text).replaceAll('%', '%25');
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

function annotation({ severity, rule, message, source, line, column }: ReportedFinding): string {
  const properties = Object.entries({ file: source, line, col: column, title: rule }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${escapeProperty(String(value))}`,
  );
  return `::${COMMANDS[severity]} ${properties.join(',')}::${escapeData(message)}`;
}

/** Workflow commands, which GitHub Actions shows as annotations. The last line is the totals. */
export function writeGithub({ sources, findings, totals }: RunResults, failOn: readonly FailOn[]): string {
  const unreadable = sources
    .filter(({ isUnreadable }) => isUnreadable)
    .map(({ name, description }) =>
      annotation({ severity: 'error', rule: 'Not read', message: description, source: name }),
    );
  const listed = bySeverity(findings).slice(0, LIMITS.listedFindings);
  const omitted = findings.length - listed.length;
  // Without an error annotation, GitHub gives no reason for the failed step.
  const reasons = totals.errors > 0 ? [] : failureReasons(totals, failOn);
  return [
    ...unreadable,
    ...listed.map(annotation),
    ...(omitted > 0 ? [`And ${count(omitted, 'more finding')}.`] : []),
    ...(reasons.length > 0 ? [annotation({ severity: 'error', rule: '--fail-on', message: list(reasons) })] : []),
    describeTotals(totals),
  ].join('\n');
}
