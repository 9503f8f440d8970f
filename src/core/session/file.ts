import { isObject } from '../json/value';
import { InputError } from '../limits';
import { embeddedJson, isHtmlReport } from './html-file';
import { restoreSession } from './restore';
import type { Session } from './session';

const SESSION_FILE_START = /^\s*\{\s*"version"\s*:\s*\d+\s*,\s*"runs"\s*:\s*\[\s*\{\s*"(?:name|sources)"/;

/** The session in a JSON file or an HTML report, or else undefined. Throws an `InputError` if it is damaged. */
export function readSessionFile(text: string): Session | undefined {
  const isReport = isHtmlReport(text);
  let data: unknown;
  try {
    data = JSON.parse(isReport ? embeddedJson(text) : text);
  } catch {
    if (isReport) throw new InputError('This HTML report is cut short or damaged: its session cannot be read.');
    if (SESSION_FILE_START.test(text))
      throw new InputError('This session file is cut short or damaged: it is not JSON.');
    return undefined;
  }
  if (!isObject(data) || typeof data.version !== 'number' || !Array.isArray(data.runs)) return undefined;
  return data.runs.every((run) => isObject(run) && 'sources' in run) ? restoreSession(data, 'This file') : undefined;
}
