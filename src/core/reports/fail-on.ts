import type { Totals } from '../rules/totals';
import { count } from '../text';

export const FAIL_ON = ['error', 'warning', 'failed', 'unchecked'] as const;

/** What makes a check fail. An error always does. */
export type FailOn = (typeof FAIL_ON)[number];

/** Why a run fails, such as "2 errors". Empty if it passes. */
export function failureReasons(totals: Totals, failOn: readonly FailOn[]): string[] {
  const { calls, answers, errors, warnings, failed, unchecked } = totals;
  const reasons = [
    errors > 0 && count(errors, 'error'),
    failOn.includes('warning') && warnings > 0 && count(warnings, 'warning'),
    failOn.includes('failed') && failed > 0 && `${count(failed, 'call')} failed at the tool`,
    failOn.includes('unchecked') && unchecked > 0 && `${count(unchecked, 'value')} not checked`,
    failOn.includes('unchecked') && calls + answers === 0 && 'no call to check',
  ];
  return reasons.filter((reason) => reason !== false);
}

export function exitStatus(totals: Totals, failOn: readonly FailOn[]): 0 | 1 | 2 {
  if (totals.unreadable > 0) return 2;
  return failureReasons(totals, failOn).length > 0 ? 1 : 0;
}
