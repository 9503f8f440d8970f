import { InputError } from '../core/limits';
import { list, quote } from '../core/text';

export function parseChoice<T extends string>(flag: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw new InputError(`${flag} takes ${list(choices, 'or')}, not ${quote(value)}.`);
  return choice;
}

/** The values of an option that can be repeated, or given once with commas. */
export function splitValues(values: readonly string[] = []): string[] {
  return values.flatMap((value) => value.split(',')).map((value) => value.trim());
}

/** `--json` is short for `--format json`. */
export function formatName({ json, format }: { json: boolean; format?: string }): string {
  if (json && format !== undefined && format !== 'json') throw new InputError('Give --json or --format, not both.');
  return json ? 'json' : (format ?? 'text');
}
