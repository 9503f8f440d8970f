import type { ErrorCue } from '../formats/errors/message';
import type { ProviderError } from '../formats/events';
import type { JsonNode, Place } from '../json/node';
import type { Answer, Call } from '../run/run';

/** An error is certain, a warning is probable, and a note is worth knowing. */
export type Severity = 'error' | 'warning' | 'note';

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];

export const minSeverity = (a: Severity, b: Severity): Severity =>
  SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b) ? a : b;
export const maxSeverity = (a: Severity, b: Severity): Severity => (minSeverity(a, b) === a ? b : a);

/** A repair that was applied to a copy and validated. */
export interface Fix {
  /** An imperative, such as "Send 5 as a number". */
  title: string;
  /** The whole value's text, before and after. */
  before: string;
  after: string;
}

export interface Finding {
  rule: string;
  severity: Severity;
  /** Stands alone: it names the property, tool or call that it is about. */
  message: string;
  /** What to tell the model in a retry message, where `message` is for the developer alone. */
  retry?: string;
  /** Set by itself for a finding on a call. */
  tool?: string;
  call?: Call;
  /** Set in place of `call` for a finding on a Structured Output answer. */
  answer?: Answer;
  /** What a finding with no call or answer is about, such as a reply. `supersedes` applies within one scope. */
  scope?: object;
  /** Which of the call's values `pointer` counts in. */
  part?: 'arguments' | 'result';
  pointer?: string;
  /** What to underline in the source. */
  place?: Place;
  /** Where else the same fault stands, when many equal ones were grouped. */
  otherPlaces?: Place[];
  /** The keyword that was broken, in the schema as pasted. */
  schemaRule?: JsonNode;
  /** The error that this finding passes on. */
  providerError?: ProviderError;
  /** A word that a provider's error about the same fault would have in it. */
  cue?: ErrorCue;
  /** Worked out only when asked for, since most findings are never opened. */
  fix?: () => Promise<Fix | undefined>;
  /** Where several findings on one value have a fix: all of those at once. */
  fixAll?: () => Promise<Fix | undefined>;
}
