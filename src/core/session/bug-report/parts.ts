import { formatJson } from '../../json/format';
import type { Payload } from '../../json/payload';
import { LIMITS } from '../../limits';
import { codeBlock, inlineCode } from '../../markdown';
import type { Finding } from '../../rules/finding';
import { count, shorten } from '../../text';

/** What one pane shows. The user's text is always in code, so it is never rendered as Markdown. */
export interface PaneReport {
  /** A plain phrase that names it, for the Share dialog. */
  subject: string;
  /** Blocks of Markdown, the heading first. */
  blocks: string[];
}

const MAX_LENGTH = { name: 200, message: 1000, value: 8000 };

export const code = (name: string): string => inlineCode(shorten(name, MAX_LENGTH.name));

export const messageBlock = (text: string, language = 'text'): string =>
  codeBlock(shorten(text, MAX_LENGTH.message), language);

export const textBlocks = (title: string, text: string, language = 'text'): string[] => [
  `${title}:`,
  codeBlock(shorten(text, MAX_LENGTH.value), language),
];

export const jsonBlocks = (title: string, json: string): string[] => textBlocks(title, formatJson(json), 'json');

export function valueBlocks(title: string, { node, passage }: Payload): string[] {
  return node ? jsonBlocks(title, node.text) : textBlocks(title, passage.text);
}

/** Writes the first items, and counts the others. */
export function firstItems<T>(items: readonly T[], noun: string, write: (item: T) => string | string[]): string[] {
  const omitted = items.length - LIMITS.bugReportFindings;
  const blocks = items.slice(0, LIMITS.bugReportFindings).flatMap(write);
  return omitted > 0 ? [...blocks, `And ${count(omitted, `more ${noun}`)}.`] : blocks;
}

function describeFinding({ severity, rule, message, schemaRule }: Finding): string[] {
  const blocks = [`**${severity}** ${code(rule)}`, messageBlock(message)];
  if (!schemaRule) return blocks;
  const key = typeof schemaRule.key === 'string' ? `${JSON.stringify(schemaRule.key)}: ` : '';
  return [...blocks, 'The schema rule:', messageBlock(key + formatJson(schemaRule.text), 'json')];
}

export function findingBlocks(findings: readonly Finding[]): string[] {
  return findings.length > 0 ? firstItems(findings, 'finding', describeFinding) : ['No findings.'];
}
