import { stringify } from '../../core/json/exact';
import type { Analysis } from '../../core/rules/analysis';
import { toReport } from '../../core/report';

export { copies, detail } from './detail';
export { adjacentFinding, fixes } from './findings';
export { filterRows } from './filter';
export { rowViews } from './list';
export { overview } from './overview';
export { isTraffic } from './paste';

/** The same JSON that `callbench check --json` prints. */
export function report(analysis: Analysis): string {
  return stringify(toReport(analysis));
}
