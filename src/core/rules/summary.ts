import type { SourceSummary } from '../run/run';
import { count, list, formatNumber } from '../text';
import type { Analysis } from './analysis';
import { verdictOf } from './checks';
import type { Severity } from './finding';
import { describeMissingPayloads } from './explain/wording';

export interface Totals {
  calls: number;
  errors: number;
  warnings: number;
  unchecked: number;
}

export function totalsOf({ checks, findings }: Analysis): Totals {
  const countOf = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const unchecked = [...checks].filter(([call, callChecks]) => verdictOf(call, callChecks) === 'unchecked').length;
  return { calls: checks.size, errors: countOf('error'), warnings: countOf('warning'), unchecked };
}

/** "14 calls · 2 errors · 1 warning · 3 not checked". */
export function describeTotals({ calls, errors, warnings, unchecked }: Totals): string {
  const parts = [count(calls, 'call'), errors > 0 ? count(errors, 'error') : 'no errors'];
  if (warnings > 0) parts.push(count(warnings, 'warning'));
  if (unchecked > 0) parts.push(`${formatNumber(unchecked)} not checked`);
  return parts.join(' · ');
}

/** What a source was read as. If nothing in it was recognised, what it contains and what to paste. */
export function describeSource({ readAs, syntaxes, unknownCount, issues, text }: SourceSummary): string {
  if (readAs.size > 0) {
    const kinds = [...readAs].map(([name, amount]) => (amount === 1 ? name : `${name} ×${formatNumber(amount)}`));
    return `${list(kinds)}, as ${list([...syntaxes])}`;
  }
  const noPayload = issues.find(({ kind }) => kind === 'no-payload');
  if (noPayload) return describeMissingPayloads(noPayload.detail);
  const contents = unknownCount > 0 ? count(unknownCount, 'JSON value') : 'text with no JSON';
  const found = /\S/.test(text) ? `Found ${contents}, but no tools, calls or results` : 'The text is empty';
  return `${found}. Paste a model's request and response, or MCP messages.`;
}
