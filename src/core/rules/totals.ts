import { count, formatNumber } from '../text';
import type { Analysis } from './analysis';
import { isUnreadable } from './describe-source';
import type { Severity } from './finding';

export interface Totals {
  conversations: number;
  calls: number;
  /** Structured Output answers. */
  answers: number;
  errors: number;
  warnings: number;
  /** Calls whose outcome is `failed`. They are not errors. */
  failed: number;
  /** Calls and answers that have no verdict. */
  unchecked: number;
  /** Sources in which nothing was recognised. */
  unreadable: number;
}

/** The worst fact about a run. `passed` is the only status that may be shown in green. */
export type RunStatus = 'error' | 'failed' | 'warning' | 'unchecked' | 'passed';

export function totalsOf(analysis: Analysis): Totals {
  const { conversations, checks, answerChecks, findings, sources, failedCalls } = analysis;
  const countOf = (severity: Severity): number => findings.filter((finding) => finding.severity === severity).length;
  let unchecked = analysis.uncheckedCalls;
  for (const { state } of answerChecks.values()) if (state === 'unchecked') unchecked++;
  return {
    conversations: conversations.length,
    calls: checks.size,
    answers: answerChecks.size,
    errors: countOf('error'),
    warnings: countOf('warning'),
    failed: failedCalls.size,
    unchecked,
    unreadable: sources.filter(isUnreadable).length,
  };
}

/** Whether something was checked and nothing failed. Only such a run is described as having no errors. */
export function isPassed({ calls, answers, errors, failed, unchecked, unreadable }: Totals): boolean {
  return calls + answers > unchecked && errors + failed + unreadable === 0;
}

export function statusOf(totals: Totals): RunStatus {
  if (totals.errors > 0) return 'error';
  if (totals.failed > 0) return 'failed';
  if (totals.warnings + totals.unreadable > 0) return 'warning';
  return isPassed(totals) && totals.unchecked === 0 ? 'passed' : 'unchecked';
}

/** "200 conversations · 1,164 calls · 6 errors · 73 failed at the tool". */
export function describeTotals(totals: Totals): string {
  const { conversations, calls, answers, errors, warnings, failed, unchecked, unreadable } = totals;
  const parts = [
    conversations > 1 && count(conversations, 'conversation'),
    count(calls, 'call'),
    answers > 0 && count(answers, 'structured answer'),
    isPassed(totals) && 'no errors',
    errors > 0 && count(errors, 'error'),
    failed > 0 && `${formatNumber(failed)} failed at the tool`,
    warnings > 0 && count(warnings, 'warning'),
    unchecked > 0 && `${formatNumber(unchecked)} not checked`,
    unreadable > 0 && `${count(unreadable, 'source')} not read`,
  ];
  return parts.filter(Boolean).join(' · ');
}
