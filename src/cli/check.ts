import type { Analyzer } from '../core/analyzer';
import { stringify } from '../core/json/exact';
import type { Source } from '../core/read/types';
import { toReport } from '../core/report';
import { exitStatus } from '../core/reports/fail-on';
import { assertRuleIds, withoutRules } from '../core/reports/ignore-rules';
import { resultsOf } from '../core/reports/results';
import type { Analysis } from '../core/rules/analysis';
import { describeSource, isUnreadable } from '../core/rules/describe-source';
import { totalsOf } from '../core/rules/totals';
import { assertGrouping } from '../core/summary/groups';
import { printable } from '../core/text';
import type { CheckJob, JobResult } from './job';

/** `complete` also has the ignored findings, whose places show where secrets may be. */
async function writeReport(analysis: Analysis, complete: Analysis, job: CheckJob): Promise<string> {
  const { format, failOn, groupBy } = job;
  if (format === 'json') return printable(stringify(toReport(analysis, groupBy)));
  // Imported on demand, so that a JSON report does not load the code that finds secrets.
  const [{ writeResults }, { findingsContext, maskerFor }] = await Promise.all([
    import('./write-results'),
    import('../core/reports/masking'),
  ]);
  return writeResults(resultsOf(analysis, groupBy), { format, failOn }, maskerFor(findingsContext(complete)));
}

export async function check(analyzer: Analyzer, sources: Source[], job: CheckJob): Promise<JobResult> {
  assertRuleIds(job.ignoredRules);
  const complete = await analyzer.analyze(sources);
  if (job.groupBy !== undefined) assertGrouping(complete, job.groupBy);
  const analysis = withoutRules(complete, job.ignoredRules);
  const unreadable = analysis.sources.filter(isUnreadable);
  return {
    output: await writeReport(analysis, complete, job),
    status: exitStatus(totalsOf(analysis), job.failOn),
    inputError: unreadable.map((source) => `${source.name}: ${describeSource(source)}`).join(' '),
  };
}
