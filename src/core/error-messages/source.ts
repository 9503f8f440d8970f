import type { SourceContents } from '../formats/dispatch';
import { slice, type Passage } from '../json/passage';
import { LIMITS } from '../limits';
import type { ReadIssue } from '../read/types';
import { findErrorMessages } from './index';
import type { ErrorMessage } from './types';

export interface SourceErrors {
  /** The error messages in the text that no format read. */
  errorMessages?: ErrorMessage[];
  /** The source has more of them than `LIMITS.errorMessages`. */
  hasMoreErrorMessages?: boolean;
}

/** The rule on stray output explains these together with the log lines that report the same. */
function toStrayOutput({ fault, place }: ErrorMessage): ReadIssue {
  const { text, excerpt } = fault.kind === 'invalid-json' ? fault : { text: undefined, excerpt: undefined };
  const shortened = excerpt?.start === undefined ? '' : `${excerpt.start}…${excerpt.end ?? ''}`;
  return { kind: 'stray', detail: text?.text ?? shortened, span: place.span() };
}

/** Reads the error messages in the skipped parts of a source, and counts them among what the source was read as. */
export function addErrorMessages(source: Passage, contents: SourceContents): SourceContents & SourceErrors {
  const errorMessages: ErrorMessage[] = [];
  let total = 0;
  for (const { start, end } of contents.skipped) {
    for (const message of findErrorMessages(slice(source, start, end))) {
      if (++total > LIMITS.errorMessages) return { ...contents, errorMessages, hasMoreErrorMessages: true };
      if (message.subject === 'stdout') contents.issues.push(toStrayOutput(message));
      else errorMessages.push(message);
      const kind = `${message.library} error`;
      contents.readAs.set(kind, (contents.readAs.get(kind) ?? 0) + 1);
      contents.syntaxes.add('text');
    }
  }
  return { ...contents, errorMessages };
}
