import type { Analyzer } from '../core/analyzer';
import type { Source } from '../core/read/types';
import { writeHtml } from '../core/reports/html';
import { withoutRules } from '../core/reports/ignore-rules';
import { maskForSharing } from '../core/session/masked-session';
import { defaultRunName, emptySession } from '../core/session/session';
import type { CheckJob } from './job';

/** The report contains the sources, so they are masked first and then analyzed again. */
export async function writeHtmlReport(analyzer: Analyzer, sources: Source[], job: CheckJob): Promise<string> {
  const empty = emptySession();
  const runs = [{ name: defaultRunName(0), sources: sources.map(({ name, text }) => ({ name, text })) }];
  const original = { ...empty, runs, view: { ...empty.view, groupBy: job.groupBy } };
  const { session, shown } = await maskForSharing(analyzer, original, { unmasked: [], added: [] });
  const analysis = shown ?? (await analyzer.analyze(session.runs.flatMap((run) => run.sources)));
  return writeHtml(session, withoutRules(analysis, job.ignoredRules));
}
