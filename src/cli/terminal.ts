import { styleText } from 'node:util';
import { workerData } from 'node:worker_threads';

/** A thread has no terminal, so it is told by its host. */
export const hasColour: boolean =
  workerData?.hasColour ?? (process.stdout.isTTY && process.stdout.hasColors() && !process.env.NO_COLOR);

export function colorize(style: Parameters<typeof styleText>[0], text: string): string {
  return hasColour ? styleText(style, text, { validateStream: false }) : text;
}

/** Spells out control and direction characters as `\u` escapes, so that input cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
