import { styleText } from 'node:util';
import { workerData } from 'node:worker_threads';

/** A thread has no terminal, so the host passes this value to it. */
export const hasColor: boolean =
  workerData?.hasColor ?? (process.stdout.isTTY && process.stdout.hasColors() && !process.env.NO_COLOR);

/** Joins the lines of each paragraph, with a blank line between paragraphs. Empty paragraphs are left out. */
export function joinParagraphs(paragraphs: string[][]): string {
  return paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

export function colorize(style: Parameters<typeof styleText>[0], text: string): string {
  return hasColor ? styleText(style, text, { validateStream: false }) : text;
}

/** Writes control and text-direction characters as `\u` escapes, so that input cannot control the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
