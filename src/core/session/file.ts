import { isObject } from '../json/value';
import { InputError } from '../limits';
import { restoreSession } from './restore';
import type { Session } from './session';

const SESSION_FILE_START = /^\s*\{\s*"version"\s*:\s*\d+\s*,\s*"runs"\s*:\s*\[\s*\{\s*"(?:name|sources)"/;

/** The session in a file, or undefined if it is not a session file. Throws an `InputError` if it is damaged. */
export function readSessionFile(text: string): Session | undefined {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    if (SESSION_FILE_START.test(text))
      throw new InputError('This session file is cut short or damaged: it is not JSON.');
    return undefined;
  }
  if (!isObject(data) || typeof data.version !== 'number' || !Array.isArray(data.runs)) return undefined;
  return data.runs.every((run) => isObject(run) && 'sources' in run) ? restoreSession(data, 'This file') : undefined;
}
