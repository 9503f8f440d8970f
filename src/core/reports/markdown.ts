import type { NonEmptyArray } from '../collections';
import { LIMITS } from '../limits';
import { inlineCode } from '../markdown';
import type { ReportedFinding } from '../report';
import { describeTotals } from '../rules/totals';
import { summaryAsMarkdown } from '../summary/markdown';
import { count, shorten } from '../text';
import { formatLocation, groupEqualFindings, type RunResults, type SourceResult } from './results';

const MAX_MESSAGE_LENGTH = 1000;
const MAX_PLACES = 3;

function sourceItem({ name, description, isUnreadable }: SourceResult): string {
  return `- ${isUnreadable ? '**Not read:** ' : ''}${inlineCode(name)}: ${inlineCode(description)}`;
}

function findingItem(equal: NonEmptyArray<ReportedFinding>): string {
  const [{ severity, rule, message }] = equal;
  const places = equal.slice(0, MAX_PLACES).map(formatLocation).filter(Boolean).map(inlineCode);
  const times = equal.length > 1 ? `, ${count(equal.length, 'time')}` : '';
  const at = places.length > 0 ? `, ${equal.length > MAX_PLACES ? 'first at' : 'at'} ${places.join(', ')}` : '';
  return `- **${severity}** ${inlineCode(rule)}${times}${at}\\\n  ${inlineCode(shorten(message, MAX_MESSAGE_LENGTH))}`;
}

function listSection<T>(title: string, items: T[], write: (item: T) => string): string[] {
  if (items.length === 0) return [];
  const listed = items.slice(0, LIMITS.markdownItems);
  const more = items.length > listed.length ? [`And ${count(items.length - listed.length, 'other')}.`] : [];
  return [`### ${title}`, listed.map(write).join('\n'), ...more];
}

/** The whole run as GitHub-flavoured Markdown. Text from the input is always in a code span. */
export function writeMarkdown({ sources, totals, findings, summary }: RunResults): string {
  const unreadableFirst = sources.toSorted((a, b) => Number(b.isUnreadable) - Number(a.isUnreadable));
  const parts = [
    `## Callbench: ${describeTotals(totals)}`,
    ...listSection('Findings', groupEqualFindings(findings), findingItem),
    summaryAsMarkdown(summary).trim(),
    ...listSection('Sources', unreadableFirst, sourceItem),
  ];
  return parts.filter(Boolean).join('\n\n');
}
