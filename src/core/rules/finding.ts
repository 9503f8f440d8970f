import type { ErrorFilter } from '../formats/errors/message';
import type { ProviderError, RequestCause } from '../formats/errors/provider-error';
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
  /** The text of the complete value, before and after. */
  before: string;
  after: string;
}

export interface Finding {
  rule: string;
  severity: Severity;
  /** Names the property, tool or call that it is about, because it is also shown without context. */
  message: string;
  /** The finding's line in a retry message. Undefined if the model cannot fix the problem. */
  retry?: string;
  /** Not needed when `call` is set. */
  tool?: string;
  call?: Call;
  /** An index into `Run.conversations`, which the analysis sets. Undefined for a source or shared definitions. */
  conversation?: number;
  /** Set in place of `call` for a finding on a Structured Output answer. */
  answer?: Answer;
  /** What a finding with no call or answer is about, such as a reply. `supersedes` applies within one scope. */
  scope?: object;
  /** Which of the call's values `pointer` refers to. */
  part?: 'arguments' | 'result';
  pointer?: string;
  /** The required property that the object at `pointer` does not have. */
  missingKey?: string;
  /** What to underline in the source. */
  place?: Place;
  /** The other places with the same problem, when equal findings were grouped. */
  otherPlaces?: Place[];
  /** The keyword that was violated, in the schema as pasted. */
  schemaRule?: JsonNode;
  /** The calls that fail in an official MCP client for this reason. */
  rejectedCalls?: readonly Call[];
  /** The provider's error that this finding reports. */
  providerError?: ProviderError;
  /** What a provider's error about the same problem would mention. */
  errorFilter?: ErrorFilter;
  /** Why a provider would reject the request. An error that states this cause confirms the finding. */
  cause?: RequestCause;
  /** Whether a library's error message is the source of the finding, or agrees with our own check. */
  errorMessageRole?: 'source' | 'confirmation';
  /** Computed on demand, because most findings are never opened. */
  fix?: () => Promise<Fix | undefined>;
  /** Applies the fixes of all findings on this value, if there are several. */
  fixAll?: () => Promise<Fix | undefined>;
}
