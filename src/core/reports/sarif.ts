import { version } from '../../../package.json';
import type { ReportedFinding } from '../report';
import { describeTotals } from '../rules/totals';
import { printable } from '../text';
import { exitStatus, type FailOn } from './fail-on';
import type { RunResults } from './results';

const SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';

/** SARIF reads `{0}` as a placeholder, and `[text](target)` as a link. */
function messageOf(text: string): { text: string } {
  const escaped = printable(text).replace(/[{}]/g, '$&$&');
  return { text: escaped.includes('](') ? escaped.replace(/[\\[\]]/g, '\\$&') : escaped };
}

/** A relative path stays relative, so that a code host can find the file in the repository. */
function uriOf(path: string): string {
  const [, drive = '', rest = ''] = /^([A-Za-z]:(?=[\\/]))?(.*)$/s.exec(path) ?? [];
  const encoded = rest.split(/[\\/]/).map(encodeURIComponent).join('/');
  if (drive) return `file:///${drive}${encoded}`;
  return encoded.startsWith('/') ? `file://${encoded}` : encoded.replace(/^\.\//, '');
}

function locationsOf({ source, line, column }: Pick<ReportedFinding, 'source' | 'line' | 'column'>): object[] {
  if (source === undefined) return [];
  const region = { startLine: line ?? 1, startColumn: column };
  return [{ physicalLocation: { artifactLocation: { uri: uriOf(source) }, region } }];
}

/** SARIF 2.1.0, as GitHub code scanning reads it. */
export function writeSarif({ sources, findings, totals }: RunResults, failOn: readonly FailOn[]): string {
  const ruleIds = [...new Set(findings.map(({ rule }) => rule))];
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ruleIds.indexOf(finding.rule),
    level: finding.severity,
    message: messageOf(finding.message),
    // GitHub rejects a result that has no location.
    locations: locationsOf({ ...finding, source: finding.source ?? sources[0]?.name }),
  }));
  const invocation = {
    executionSuccessful: totals.unreadable === 0,
    exitCode: exitStatus(totals, failOn),
    exitCodeDescription: describeTotals(totals),
    toolExecutionNotifications: sources
      .filter(({ isUnreadable }) => isUnreadable)
      .map(({ name, description }) => ({
        level: 'error',
        message: messageOf(description),
        locations: locationsOf({ source: name }),
      })),
  };
  const driver = { name: 'Callbench', version, rules: ruleIds.map((id) => ({ id })) };
  const run = { tool: { driver }, invocations: [invocation], columnKind: 'utf16CodeUnits', results };
  return JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] });
}
