import { formatJson } from '../json/format';
import type { Payload } from '../json/payload';
import { LIMITS } from '../limits';
import type { Analysis } from '../rules/analysis';
import type { Finding } from '../rules/finding';
import { describeTotals, totalsOf } from '../rules/totals';
import { count, shorten } from '../text';
import { isCall, targetsOf } from './excerpt/target';

/** These lengths keep a report within the 65,536 characters that a GitHub issue allows. */
const MAX_LENGTH = { message: 1000, value: 8000, rule: 1000, link: 30_000 };

function backticksFor(text: string, minLength: number): string {
  return '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length + 1), minLength),
  );
}

function codeBlock(text: string, language: string): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function inlineCode(text: string): string {
  const line = shorten(text, 200).replace(/\s+/g, ' ');
  const ticks = backticksFor(line, 1);
  return /^`|`$|^$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}

function describeFinding({ severity, rule, message, schemaRule }: Finding): string[] {
  const parts = [`**${severity}** ${inlineCode(rule)}`, codeBlock(shorten(message, MAX_LENGTH.message), 'text')];
  if (!schemaRule) return parts;
  const key = typeof schemaRule.key === 'string' ? `${JSON.stringify(schemaRule.key)}: ` : '';
  return [...parts, 'The schema rule:', codeBlock(shorten(key + formatJson(schemaRule.text), MAX_LENGTH.rule), 'json')];
}

function describeValue(title: string, value: Payload): string[] {
  const text = value.node ? formatJson(value.node.text) : value.passage.text;
  return [`${title}:`, codeBlock(shorten(text, MAX_LENGTH.value), value.node ? 'json' : 'text')];
}

/** Markdown about one row, or about the run. User text is always in code, so it is never rendered as Markdown. */
export function bugReport(analysis: Analysis, row: number, link: string | undefined): string {
  const target = targetsOf(analysis)[row];
  const findings = (target ? analysis.findingsOf.get(target) : analysis.findings) ?? [];
  const parts: string[] = [];
  if (!target) parts.push(`### ${describeTotals(totalsOf(analysis))}`);
  else parts.push(isCall(target) ? `### Tool call ${inlineCode(target.name)}` : '### Structured Output answer');

  parts.push(...findings.slice(0, LIMITS.bugReportFindings).flatMap(describeFinding));
  const omitted = findings.length - LIMITS.bugReportFindings;
  if (omitted > 0) parts.push(`And ${count(omitted, 'more finding')}.`);
  if (findings.length === 0) parts.push('No findings.');

  if (target && !isCall(target)) parts.push(...describeValue('The answer', target.text));
  else if (target) {
    parts.push(...describeValue('Arguments', target.arguments));
    const result = findings.some(({ part }) => part === 'result') && target.server?.result?.node;
    if (result) parts.push('Result:', codeBlock(shorten(formatJson(result.text), MAX_LENGTH.value), 'json'));
  }
  const hasLink = link !== undefined && link.length <= MAX_LENGTH.link;
  parts.push(hasLink ? `[Open in Callbench](<${link}>)` : 'Too long for a link: attach the Callbench session file.');
  return `${parts.join('\n\n')}\n`;
}
