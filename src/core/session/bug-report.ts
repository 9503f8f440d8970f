import { formatJson } from '../json/format';
import type { Payload } from '../json/payload';
import type { Analysis } from '../rules/analysis';
import type { Finding } from '../rules/finding';
import { describeTotals, totalsOf } from '../rules/summary';
import { count, shorten } from '../text';
import { isCall, subjectsOf } from './excerpt/subject';

/** With these, a report stays within the 65,536 characters of a GitHub issue. */
const MOST = { findings: 10, message: 1000, value: 8000, rule: 1000, link: 30_000 };

function ticksFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least));
}

function fenced(text: string, language: string): string {
  const fence = ticksFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function code(text: string): string {
  const line = shorten(text, 200).replace(/\s+/g, ' ');
  const ticks = ticksFor(line, 1);
  return /^`|`$|^$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

function describeFinding({ severity, rule, message, schemaRule }: Finding): string[] {
  const said = [`**${severity}** ${code(rule)}`, fenced(shorten(message, MOST.message), 'text')];
  if (!schemaRule) return said;
  const key = typeof schemaRule.key === 'string' ? `${JSON.stringify(schemaRule.key)}: ` : '';
  return [...said, 'The schema rule:', fenced(shorten(key + formatJson(schemaRule.text), MOST.rule), 'json')];
}

function describeValue(title: string, value: Payload): string[] {
  const text = value.node ? formatJson(value.node.text) : value.passage.text;
  return [`${title}:`, fenced(shorten(text, MOST.value), value.node ? 'json' : 'text')];
}

/** Markdown on one row of a run, or on the run as a whole. The user's text stands only inside code. */
export function bugReport(analysis: Analysis, row: number, link: string | undefined): string {
  const subject = subjectsOf(analysis)[row];
  const findings = (subject ? analysis.findingsOf.get(subject) : analysis.findings) ?? [];
  const parts: string[] = [];
  if (!subject) parts.push(`### ${describeTotals(totalsOf(analysis))}`);
  else parts.push(isCall(subject) ? `### Tool call ${code(subject.name)}` : '### Structured Output answer');

  parts.push(...findings.slice(0, MOST.findings).flatMap(describeFinding));
  if (findings.length > MOST.findings) parts.push(`And ${count(findings.length - MOST.findings, 'more finding')}.`);
  if (findings.length === 0) parts.push('No findings.');

  if (subject && !isCall(subject)) parts.push(...describeValue('The answer', subject.text));
  else if (subject) {
    parts.push(...describeValue('Arguments', subject.arguments));
    const result = findings.some(({ part }) => part === 'result') && subject.server?.result?.node;
    if (result) parts.push('Result:', fenced(shorten(formatJson(result.text), MOST.value), 'json'));
  }
  const hasLink = link !== undefined && link.length <= MOST.link;
  parts.push(hasLink ? `[Open in Callbench](<${link}>)` : 'Too long for a link: attach the Callbench session file.');
  return `${parts.join('\n\n')}\n`;
}
