import { serialize } from 'node:v8';
import type { Analyzer } from '../../core/analyzer';
import { groupBy } from '../../core/collections';
import { toReportedCalls, toReportedFindings, type ReportedFinding } from '../../core/report';
import { withoutRules } from '../../core/reports/ignore-rules';
import { callResults } from '../../core/reports/results';
import type { Analysis } from '../../core/rules/analysis';
import { describeSource } from '../../core/rules/describe-source';
import { totalsOf } from '../../core/rules/totals';
import { labelsOf } from '../../core/run/labels';
import { findTies } from '../../core/run/ties';
import { secretsInLargeRun } from '../../core/session/masks/large-run';
import { summarize } from '../../core/summary';
import { groupingsOf } from '../../core/summary/groups';
import type { CheckJob } from '../job';
import type { StreamedFile } from './chunks';
import { writeItems } from './json-items';
import type { PartAnswer, PartResults, PartTask, Section } from './part';
import { quotesOf } from './quotes';
import { readPart } from './read-part';

function sectionOf({ call, severity }: ReportedFinding, hasOwner: boolean): Section {
  if (!hasOwner) return severity;
  return call === undefined ? 'others' : 'onCalls';
}

function writeSections(analysis: Analysis, findings: readonly ReportedFinding[]): PartAnswer['sections'] {
  const { calls, textCalls } = toReportedCalls(analysis);
  const sections: PartAnswer['sections'] = {
    conversations: writeItems(labelsOf(analysis)),
    calls: writeItems(calls),
    textCalls: writeItems(textCalls),
  };
  const ownerless = new Set(findings.slice(0, analysis.findingsOf.get(undefined)?.length));
  const inConversations = findings.filter(({ conversation }) => conversation !== undefined);
  for (const [section, items] of groupBy(inConversations, (finding) => sectionOf(finding, !ownerless.has(finding))))
    sections[section] = writeItems(items);
  return sections;
}

/** Checks the parts that one thread is given. */
export function createPartChecker(
  analyzer: Analyzer,
  files: readonly StreamedFile[],
  { format, groupBy: field, ignoredRules }: CheckJob,
): (task: PartTask) => Promise<PartAnswer> {
  const listsAll = format !== 'json' && format !== 'text';
  return async ({ segments, isChunk }) => {
    const complete = await analyzer.analyze(readPart(files, segments));
    const analysis = withoutRules(complete, ignoredRules);
    // The text shows the findings in conversations through the summary alone.
    const shown = analysis.findings.filter(({ conversation }) => format !== 'text' || conversation === undefined);
    const findings = toReportedFindings({ ...analysis, findings: shown });
    const results: PartResults = {
      totals: totalsOf(analysis),
      textCallCount: analysis.textCalls.length,
      toolNames: [...new Set(analysis.tools.map(({ name }) => name))],
      summary: summarize(analysis, field),
      general: findings.filter(({ conversation }) => conversation === undefined),
      findings: listsAll ? findings.filter(({ conversation }) => conversation !== undefined) : [],
      conversations: listsAll ? labelsOf(analysis) : [],
      calls: listsAll ? callResults(analysis, true) : [],
    };
    const [source] = complete.sources;
    return {
      results: serialize(results),
      quotes: serialize(format === 'json' ? { texts: [], spans: [] } : quotesOf(complete, results)),
      secrets: serialize(format === 'json' ? [] : secretsInLargeRun(complete.sources, complete)),
      sections: format === 'json' ? writeSections(analysis, findings) : {},
      ties: isChunk ? findTies(complete) : undefined,
      readAs: source?.readAs ?? new Map(),
      syntaxes: source?.syntaxes ?? new Set(),
      description: source ? describeSource(source) : '',
      groupings: isChunk && field !== undefined ? groupingsOf(complete) : undefined,
    };
  };
}
