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

/** `complete` also has the ignored findings. */
async function writeReport(analyzer: Analyzer, analysis: Analysis, complete: Analysis, job: CheckJob): Promise<string> {
  const { format, failOn, groupBy } = job;
  if (format === 'json') return printable(stringify(toReport(analysis, groupBy)));
  // Imported on demand, so that a JSON report does not load the code that finds secrets.
  if (format === 'html') return (await import('./html-report')).writeHtmlReport(analyzer, analysis.sources, job);
  const [{ writeResults }, { secretsInResults, maskerFor }] = await Promise.all([
    import('./write-results'),
    import('../core/reports/masking'),
  ]);
  const results = resultsOf(analysis, groupBy);
  return writeResults(
    results,
    { format, failOn },
    maskerFor(() => secretsInResults(complete, results.summary)),
  );
}

export async function check(analyzer: Analyzer, sources: Source[], job: CheckJob): Promise<JobResult> {
  assertRuleIds(job.ignoredRules);
  const complete = await analyzer.analyze(sources);
  const analysis = withoutRules(complete, job.ignoredRules);
  if (job.groupBy !== undefined) assertGrouping(analysis, job.groupBy);
  const unreadable = analysis.sources.filter(isUnreadable);
  return {
    output: await writeReport(analyzer, analysis, complete, job),
    status: exitStatus(totalsOf(analysis), job.failOn),
    inputError: unreadable.map((source) => `${source.name}: ${describeSource(source)}`).join(' '),
  };
}
