import type { Place } from '../../json/node';
import type { FormatId, ProviderId } from '../events';

/** A place in the request, as an error names it: `tools.3.custom.name` has the keys tools, 3, custom and name. */
export interface ErrorPosition {
  readonly path: string;
  readonly keys: readonly string[];
  /** The path leads to a tool definition, not to a message. */
  readonly isDefinition: boolean;
}

/** What a provider's error is about. One message can match several kinds. */
export type ProblemKind =
  | 'tools' // Tools or schemas in any way.
  | 'definition' // A tool definition in any way.
  | 'json-schema-field' // The field for JSON Schema, where the API also has one for its own dialect.
  | 'unexplained' // The request is invalid, and the error gives no reason.
  | 'missing-result'
  | 'orphan-result'
  | 'duplicate'
  | 'invalid-name'
  | 'invalid-schema'
  | 'invalid-property-name'
  | 'missing-schema'
  | 'missing-parameter'
  | 'optional-property'
  | 'invalid-arguments'
  | 'unknown-tool'
  | 'tool-choice';

/** A cause of rejection that is not in a tool definition. */
export type RequestCause =
  | 'missing-result'
  | 'orphan-result'
  | 'second-result'
  | 'repeated-id'
  | 'missing-result-id'
  | 'invalid-id'
  | 'turn-order'
  | 'mixed-turn'
  | 'missing-reasoning'
  | 'empty-content'
  | 'history-arguments'
  | 'invalid-call'
  | 'invalid-result'
  | 'missing-tools'
  | 'empty-tools'
  | 'choice-without-tools'
  | 'invalid-role'
  | 'unknown-tool-field'
  | 'tool-choice'
  | 'tools-unsupported'
  | 'unknown-tool'
  | 'unparsed-call'
  | 'no-tool-role'
  | 'unknown-history-field'
  | 'too-many-tools'
  | 'repeated-name'
  | 'invalid-schema'
  | 'no-reason';

/** A provider's rule for definitions, by its ids in `schema/targets`. */
export interface DefinitionCause {
  readonly target: 'openai' | 'openai-strict' | 'anthropic' | 'anthropic-strict' | 'gemini' | 'gemini-json' | 'bedrock';
  readonly rule: string;
}

/** A cause that an error states, and the line of the message that states it. */
export interface StatedCause {
  readonly cause: RequestCause | DefinitionCause;
  readonly line: string;
}

/** A provider's error in place of a reply. */
export interface ProviderError {
  readonly type: 'provider-error';
  /** The format and provider, if the error's shape or wording shows them. */
  readonly format?: FormatId;
  readonly provider?: ProviderId;
  readonly message: string;
  readonly problems: ReadonlySet<ProblemKind>;
  /** Each distinct cause that the message states in known words. */
  readonly causes: readonly StatedCause[];
  readonly positions: readonly ErrorPosition[];
  /** The tool that the message names. */
  readonly toolName?: string;
  /** The model's output, if the provider rejected a call and quotes it. */
  readonly generation?: string;
  readonly place: Place;
}
