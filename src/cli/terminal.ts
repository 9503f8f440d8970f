import { styleText } from 'node:util';
import { workerData } from 'node:worker_threads';

export { printable } from '../core/text';

/** The start of a command to a CI runner, which reads them from any output: `::` for GitHub, `##[` or `##vso[` for Azure. */
const CI_COMMAND = /:(?=:)(?<=^\s*:)|#(?=#(?:vso)?\[)/gm;

/** A thread has no terminal, so the host passes this value to it. */
export const hasColor: boolean =
  workerData?.hasColor ?? (process.stdout.isTTY && process.stdout.hasColors() && !process.env.NO_COLOR);

/** Joins the lines of each paragraph, with a blank line between paragraphs. Empty paragraphs are left out. */
export function joinParagraphs(paragraphs: string[][]): string {
  const text = paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
  return text.replace(CI_COMMAND, (found) => (found === ':' ? '\\u003a' : '\\u0023'));
}

export function colorize(style: Parameters<typeof styleText>[0], text: string): string {
  return hasColor ? styleText(style, text, { validateStream: false }) : text;
}
