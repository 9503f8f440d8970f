import type { ProviderError } from '../formats/errors/provider-error';
import type { JsonNode, Place } from '../json/node';
import type { Passage, Range } from '../json/passage';
import type { Json, Key } from '../json/value';

/** One keyword that a value fails, as a validator's message states it. */
export interface Issue {
  /** The path of the failing value. For a missing or forbidden property, of its object. Undefined if not stated. */
  path?: readonly Key[];
  /** The path is only the end of the real path, or leaves out array indexes. */
  isPathPartial?: boolean;
  /** A JSON Schema keyword. Undefined for a check that JSON Schema does not have. */
  keyword?: string;
  /** The keyword's value, such as `"array"` for `type`. */
  expected?: Json;
  /** The property that is missing (`required`) or forbidden (`additionalProperties`). */
  property?: string;
  /** The value at `path`, if the message has all of it. */
  value?: JsonNode;
  /** The value of a forbidden `property`. */
  propertyValue?: JsonNode;
  /** The JSON type of the value at `path`. */
  valueType?: string;
  /** The start and the end of a string that the message shortens. */
  excerpt?: QuotedText;
  /** Paths of members that a shortened object still shows. */
  visiblePaths?: readonly (readonly Key[])[];
  /** The properties that the object's schema declares, if the message lists them. */
  declared?: readonly string[];
  /** The validator's own words. */
  words: string;
}

export interface QuotedText {
  start?: string;
  end?: string;
}

/** What a JSON parser complains about, in the same terms for all parsers. */
export type Symptom =
  | 'empty'
  | 'unexpected-end'
  | 'empty-or-unexpected-end'
  | 'extra-data'
  | 'expected-key'
  | 'expected-value'
  | 'expected-comma'
  | 'expected-colon'
  | 'trailing-comma'
  | 'control-character'
  | 'bad-escape'
  | 'unexpected-token';

export interface InvalidValue {
  kind: 'invalid-value';
  issues: readonly Issue[];
}

export interface InvalidJson {
  kind: 'invalid-json';
  /** The complete text that did not parse. */
  text?: Passage;
  /** The part of the text that the message shows. */
  excerpt?: QuotedText;
  symptom?: Symptom;
  /** The character or word at which the parser stopped. */
  token?: string;
  /** The offset at which the parser stopped. */
  offset?: number;
}

/** A wrapper says that a check failed, and the paste does not have the validator's or the parser's own words. */
export interface Unspecified {
  kind: 'unspecified';
  check: 'schema' | 'retries' | 'call-syntax';
  /** The reason, in words that no reader knows. */
  words?: string;
  advice?: string;
}

/** A problem with a message, a session or a definition, which the words of an error prove. */
export type StatedProblem =
  | 'session'
  | 'accept-header'
  | 'envelope'
  | 'call-without-id'
  | 'unsupported-schema'
  | 'connection-closed'
  | 'no-tools-capability'
  | 'initialized-notification'
  | 'timeout'
  | 'zod-version'
  | 'command-not-found'
  | 'protocol-version'
  | 'unopened-call'
  | 'tool-exception';

/** What went wrong. `rules/error-messages/explain.ts` passes each kind to the rules that explain it. */
export type Fault =
  | InvalidValue
  | InvalidJson
  | Unspecified
  | { kind: 'unknown-tool'; available?: readonly string[] }
  | { kind: 'no-structured-content' }
  | { kind: 'stated'; problem: StatedProblem; words: string }
  | { kind: 'rejected-request'; error: ProviderError };

/**
 * What was being checked, and so whose fault it is. `stdout` is a line from a stdio server, `result` is an MCP result
 * as a whole, and `request` is a message that the host built. A message about something `unrelated` is not reported.
 */
export type CheckedPart =
  'arguments' | 'output' | 'answer' | 'definition' | 'request' | 'result' | 'stdout' | 'unrelated';

/** What a message, or the text around it, says about a fault. */
export interface Context {
  tool?: string;
  subject?: CheckedPart;
  /** The name of the class or schema that rejected the value. */
  schemaName?: string;
  /** A sentence on when the wrapper's library reports this. */
  remark?: string;
  /** Any program may print these words, so they count only if a wrapper or a call shows that they are about a tool. */
  needsContext?: boolean;
  /** The complete value that was validated. */
  value?: JsonNode;
}

/** The part of a text that one reader recognised. Without a `fault`, it gives its context to the next fault. */
export interface Reading extends Range, Context {
  fault?: Fault;
  /** Its fault, if no reading in the same block of text has one. */
  fallback?: Fault;
  /** It gives its context to the fault before it, as a JavaScript stack frame does. */
  isAfterFault?: boolean;
  /** How many characters may be between it and its fault. A traceback needs more than the default. */
  reach?: number;
}

/** Unwrapped text in which each line break is one space, so that line wrapping cannot break a pattern. */
export interface MessageText extends Passage {
  /** The same text, at the same offsets, with its line breaks. */
  readonly lines: Passage;
}

/** Reads the messages of one library: a validator, a JSON parser, or a framework that wraps their errors. */
export interface Reader {
  /** The name that findings use. */
  library: string;
  read(text: MessageText): Iterable<Reading>;
}

/** One fault with its context. */
export interface ErrorMessage extends Context {
  library: string;
  fault: Fault;
  place: Place;
}
