import { printable, printableLines } from './text';

// The user's text is always written as code, because escapes alone do not stop links and mentions.

function backticksFor(text: string, minLength: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((longest, { length }) => Math.max(longest, length + 1), minLength));
}

export function codeBlock(text: string, language: string): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${printableLines(text)}\n${fence}`;
}

export function inlineCode(text: string): string {
  const line = printable(text.replace(/[\t\r\n]+/g, ' '));
  const ticks = backticksFor(line, 1);
  return /^`|`$|^$/.test(line) ? `${ticks} ${line} ${ticks}` : ticks + line + ticks;
}
