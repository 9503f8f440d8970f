import type { SourceSummary } from '../run/run';
import { count, list, formatNumber } from '../text';
import type { Analysis } from './analysis';
import { verdictOf } from './checks';
import type { Severity } from './finding';
import { describeMissingPayloads } from './sources/read-issues';

export interface Totals {
  calls: number;
  errors: number;
  warnings: number;
  unchecked: number;
}

export function totalsOf({ calls, checks, findings }: Analysis): Totals {
  const having = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  const unchecked = calls.filter((call) => verdictOf(call, checks.get(call)!) === 'unchecked').length;
  return { calls: calls.length, errors: having('error'), warnings: having('warning'), unchecked };
}

/** "14 calls · 2 errors · 1 warning · 3 not checked". */
export function describeTotals({ calls, errors, warnings, unchecked }: Totals): string {
  const parts = [count(calls, 'call'), errors > 0 ? count(errors, 'error') : 'no errors'];
  if (warnings > 0) parts.push(count(warnings, 'warning'));
  if (unchecked > 0) parts.push(`${formatNumber(unchecked)} not checked`);
  return parts.join(' · ');
}

/** What a source was read as. For one that holds nothing known, what it does hold and what to paste. */
export function describeSource({ readAs, syntaxes, unknownCount, issues, text }: SourceSummary): string {
  if (readAs.size > 0) {
    const things = [...readAs].map(([name, amount]) => (amount === 1 ? name : `${name} ×${formatNumber(amount)}`));
    return `${list(things)}, as ${list([...syntaxes])}`;
  }
  const silent = issues.find(({ kind }) => kind === 'no-payload');
  if (silent) return describeMissingPayloads(silent.detail);
  const held = unknownCount > 0 ? count(unknownCount, 'JSON value') : 'text with no JSON';
  const found = /\S/.test(text) ? `Found ${held}, but no tools, calls or results` : 'The text is empty';
  return `${found}. Paste a model's request and response, or MCP messages.`;
}
