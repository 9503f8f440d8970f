import { getDotPath, safeParse } from 'valibot';
import { isObject } from '../json/value';
import { InputError, assertRunSize } from '../limits';
import { sizeOf } from '../read/types';
import { shorten } from '../text';
import { sessionSchema } from './schema';
import { defaultRunName, type Session } from './session';

/** Where a session comes from. Error messages start with these words. */
export type SessionOrigin = 'This link' | 'This file' | 'The saved session';

const clampIndex = (index: number, length: number): number => Math.max(0, Math.min(index, length - 1));

/** Validates a session from a link, a file or storage. Adds defaults, drops unknown keys, or throws an `InputError`. */
export function restoreSession(data: unknown, origin: SessionOrigin): Session {
  if (isObject(data) && typeof data.version === 'number' && data.version > 1) {
    throw new InputError(
      `${origin} is from a newer version of Callbench (format ${data.version}; this one reads format 1). Update to open it.`,
    );
  }
  const result = safeParse(sessionSchema, data, { abortEarly: true });
  if (!result.success) {
    const [issue] = result.issues;
    const expected = issue.expected ?? 'an integer';
    const problem = issue.input === undefined ? 'is missing' : `is ${shorten(issue.received, 40)}, not ${expected}`;
    const path = getDotPath(issue) ?? 'its JSON';
    throw new InputError(`${origin} is damaged, or is not a Callbench session: ${path} ${problem}.`);
  }

  const session = result.output;
  const { runs, view, diff } = session;
  if (runs.length === 0) runs.push({ name: defaultRunName(0), sources: [] });
  view.run = clampIndex(view.run, runs.length);
  runs.forEach((run, position) => {
    assertRunSize(sizeOf(run.sources));
    run.name ||= defaultRunName(position);
    run.sources.forEach((source, index) => (source.name ||= `Paste ${index + 1}`));
    if (position === view.run) view.source = clampIndex(view.source, run.sources.length);
  });
  diff.runA = clampIndex(diff.runA, Math.max(runs.length, 2));
  diff.runB = clampIndex(diff.runB, Math.max(runs.length, 2));
  return session;
}
