import { stringify } from '../core/json/exact';
import type { Analysis } from '../core/rules/analysis';
import { toReport } from '../core/report';

/** The same JSON that `callbench check --json` prints. */
export function report(analysis: Analysis): string {
  return stringify(toReport(analysis));
}
