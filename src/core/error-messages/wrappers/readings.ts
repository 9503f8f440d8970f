import { slice } from '../../json/passage';
import { literalIn } from '../literals';
import type { MessageText, Reading, StatedProblem } from '../types';

/** A Python traceback has many frames between a log line and its exception. */
export const TRACEBACK_REACH = 5000;

/** For words inside another reader's fault, such as the class name in a Pydantic header. */
export const INSIDE_FAULT = { isAfterFault: true, reach: 0 } as const;

/** `available` is the list of names as the message prints it, with or without quotes. */
export function unknownTool(tool: string | undefined, available?: string): Partial<Reading> {
  const names = available?.match(/[\w:/-]+(?:\.[\w:/-]+)*/g) ?? undefined;
  return { tool, fault: { kind: 'unknown-tool', available: names } };
}

const MAX_QUOTE_LENGTH = 8000;

/**
 * A pattern for a wrapper that quotes a `text` or a `value` between `opening` and `closing`.
 * A quote cannot contain the next opening, so repeated openings do not read the same characters again.
 */
export function quoting(opening: RegExp, group: 'text' | 'value', closing: RegExp): RegExp {
  const character = `(?!${withoutGroups(opening)}).`;
  return new RegExp(
    `${opening.source}(?<${group}>(?:${character}){0,${MAX_QUOTE_LENGTH}}?)(?:${closing.source})`,
    'dg',
  );
}

const withoutGroups = ({ source }: RegExp): string => source.replace(/(?<!\\)\((?!\?)/g, '(?:');

/** The group `text` is what did not parse. The pattern needs the flag `d`. */
export function quotedText(match: RegExpExecArray, { lines }: MessageText): Partial<Reading> {
  const range = match.indices?.groups?.text;
  return { fault: { kind: 'invalid-json', text: range && slice(lines, ...range) } };
}

/** The group `value` is what was validated. The pattern needs the flag `d`. */
export function quotedValue(match: RegExpExecArray, text: MessageText): Partial<Reading> {
  const range = match.indices?.groups?.value;
  return { value: range && literalIn(text, ...range) };
}

export function stated(problem: StatedProblem, words: string): Partial<Reading> {
  return { fault: { kind: 'stated', problem, words } };
}

/** For a wrapper that may be pasted without the validator's words. `advice` says how to get them. */
export function failedSchema(advice: string): Partial<Reading> {
  return { fallback: { kind: 'unspecified', check: 'schema', advice } };
}

/** For a server that could not parse a call. `words` is its parser's reason. */
export function unparsedCall(words?: string): Partial<Reading> {
  return { subject: 'arguments', fallback: { kind: 'unspecified', check: 'call-syntax', words } };
}
