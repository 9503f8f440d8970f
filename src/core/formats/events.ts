import type { JsonNode, Place } from '../json/node';
import type { Passage } from '../json/passage';
import type { Payload } from '../json/payload';
import type { Envelope } from '../read/types';

export type FormatId =
  | 'openai-chat'
  | 'openai-responses'
  | 'anthropic'
  | 'gemini'
  | 'gemini-interactions'
  | 'bedrock'
  | 'ollama'
  | 'vercel-ai'
  | 'langchain'
  | 'pydantic-ai'
  | 'opentelemetry'
  | 'mcp';

export type ProviderId = 'openai' | 'anthropic' | 'gemini' | 'bedrock' | 'ollama';

/** The name of a call whose name is not in the input. */
export const UNNAMED = '(unnamed)';

/** An event or step that a reader is still building. Only this folder changes them, and only until the source ends. */
export type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

/** A schema as it was declared. */
export interface Schema {
  node: JsonNode;
  /** The format's name for the field, for messages: `parameters`, `input_schema`, `inputSchema`. */
  field: string;
  /** Set for Gemini's OpenAPI-style dialect; anything else is JSON Schema. */
  dialect?: 'gemini';
}

/** One tool definition. */
export interface Tool {
  format: FormatId;
  /** Whether it was sent to the model, or listed by an MCP server. */
  side: 'model' | 'server';
  /** `freeform` takes text that is not JSON. `builtin` has a schema that only the provider knows. */
  kind: 'function' | 'freeform' | 'builtin';
  name: string;
  /** The namespace or hosted server that the name belongs to. */
  scope?: string;
  /** The provider listed it from an MCP server, so it is not the request's own definition. */
  isHosted?: boolean;
  description?: string;
  input?: Schema;
  output?: Schema;
  /** Undefined if the definition does not say and the format has no fixed default. */
  strict?: boolean;
  annotations?: JsonNode;
  /** The complete definition. */
  node: JsonNode;
}

/** One streamed part of a call's arguments. */
export interface Fragment {
  text: string;
  /** The stream event that contains it. */
  event: Place;
}

/** A model's request to run a tool. */
export interface CallStep {
  type: 'call';
  /** `builtin` ran at the provider with no user schema. `hosted` is an MCP call that the provider made. */
  kind: 'function' | 'freeform' | 'builtin' | 'hosted';
  id?: string;
  name: string;
  scope?: string;
  arguments: Payload;
  /** For a streamed call, the fragments that `arguments` was joined from. */
  fragments?: Fragment[];
  /** Set if this call has the same stream index as an earlier call of the reply. */
  reusedIndex?: number;
  /** The provider allows its result to come in a later turn. */
  mayStayOpen?: boolean;
  /** The complete call, or the stream event that started it. */
  node: JsonNode;
}

/** A tool's result as it was sent to the model. */
export interface ResultStep {
  type: 'result';
  id?: string;
  /** Set in formats that pair by name. */
  name?: string;
  /** Text blocks joined, or the value itself. Undefined when there is neither. */
  content?: Payload;
  /** All blocks, if `content` omits one that is not text. */
  blocks?: JsonNode;
  /** Undefined if the format has no field for it. */
  isError?: boolean;
  /** More results for the same call may follow. */
  isInterim?: boolean;
  node: JsonNode;
}

export type Role = 'system' | 'user' | 'assistant' | 'reasoning';

export interface TextStep {
  type: 'text';
  role: Role;
  text: Passage;
  node: JsonNode;
}

/** A conversation is a flat list of steps, independent of how the format groups them into messages. */
export type Step = CallStep | ResultStep | TextStep;

export interface ToolChoice {
  mode: 'auto' | 'none' | 'required';
  /** The only tools that may be called. */
  names?: string[];
  /** A reply may have only one call. */
  single?: boolean;
  node: JsonNode;
}

/** A request to a model, or a part of one: `tools` or `messages` pasted alone are requests too. */
export interface ModelRequest {
  type: 'request';
  format: FormatId;
  node: JsonNode;
  envelope: Envelope;
  /** It is a complete body, so a call without a result at its end is an error. */
  isFullBody: boolean;
  model?: string;
  /** Undefined if the input does not show them. */
  tools?: Tool[];
  /** Some tools are declared elsewhere, so a name that is not in `tools` is not unknown. */
  hasUnlistedTools?: boolean;
  /** Includes the system prompt, even if the format has a separate field for it. */
  steps: Step[];
  /** The input omits part of the history, so a missing call or result is not an error. */
  hasGap?: boolean;
  /** Earlier turns are stored at the provider, so a result without its call is normal. */
  continuesStored?: boolean;
  toolChoice?: ToolChoice;
  answerSchema?: Schema;
  /** Sampling and other options, by names that are the same across formats: `temperature`, `max_tokens`. */
  settings: Map<string, JsonNode>;
}

/** Why a reply ended. */
export interface Stop {
  /** `limit`: out of tokens. `cut`: filtered or aborted. `failed`: the provider rejected the output. */
  kind: 'finished' | 'limit' | 'cut' | 'failed' | 'refused';
  /** The format's field name and value, for messages: `finish_reason`, `length`. */
  field: string;
  reason: string;
  /** The provider's explanation, such as the call that it could not parse. */
  detail?: string;
  node: JsonNode;
}

/** What a model sent back: one response, one choice of several, or one complete stream. */
export interface ModelReply {
  type: 'reply';
  format: FormatId;
  node: JsonNode;
  id?: string;
  /** Which of a response's alternatives this is. Undefined for the first. */
  choice?: number;
  model?: string;
  steps: Step[];
  stop?: Stop;
  /** The capture of the stream ends before the stream did. */
  isIncomplete?: boolean;
  /** The input omits part of the reply, so a missing call is not an error. */
  hasGap?: boolean;
  /** For a stream, the joined fragments of each block, even if a later event replaced them. */
  streamed?: () => Passage[];
  /** It is a message or call that was copied without its response. */
  isExcerpt?: boolean;
  /** Definitions in the reply. They are added to those of its request. */
  tools?: Tool[];
  answerSchema?: Schema;
}

/** A place in the request, as an error names it: `tools.3.custom.name` has the keys tools, 3, custom and name. */
export interface ErrorPosition {
  path: string;
  keys: string[];
  /** The path leads to a tool definition, not to a message. */
  isDefinition: boolean;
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

/** A provider's error in place of a reply. */
export interface ProviderError {
  type: 'provider-error';
  /** The format and provider, if the error's shape or wording shows them. */
  format?: FormatId;
  provider?: ProviderId;
  message: string;
  problems: ReadonlySet<ProblemKind>;
  positions: ErrorPosition[];
  /** The tool that the message names. */
  toolName?: string;
  /** The model's output, if the provider rejected a call and quotes it. */
  generation?: string;
  place: Place;
}

/** One page of an MCP server's tools. */
export interface Listing {
  type: 'listing';
  /** Identifies the server, if a run has several. */
  channel: string;
  tools: Tool[];
  /** It adds to the previous page and does not start a new list. */
  continues: boolean;
  hasMore: boolean;
  node: JsonNode;
}

/** The server's tools changed, so its last listing no longer proves that a name is unknown. */
export interface ListingExpired {
  type: 'listing-expired';
  channel: string;
}

/** How a `tools/call` ended, or has ended so far. `node` is the result or the error object. */
export type McpResult =
  | { kind: 'result'; node: JsonNode; isError: boolean; text: string; structured?: JsonNode }
  | { kind: 'protocol-error'; node: JsonNode; code?: number; text: string }
  | { kind: 'input-required' | 'task' | 'cancelled'; node: JsonNode };

/** A `tools/call` request. */
export interface Invocation {
  type: 'invocation';
  channel: string;
  id?: string;
  name: string;
  arguments: Payload;
  /** It answers an `input_required` result, so it does not belong to a new call of the model. */
  isRetry: boolean;
  /** The JSON-RPC request, for the protocol rules. */
  message: RpcMessage;
  node: JsonNode;
}

/** A later result of the same invocation replaces an earlier one, for example when a task completes. */
export interface InvocationEnded {
  type: 'outcome';
  /** Undefined if the input has the result without its request. */
  invocation?: Invocation;
  result: McpResult;
}

/** Any JSON-RPC message, for the protocol rules. */
export interface RpcMessage {
  type: 'rpc';
  kind: 'request' | 'notification' | 'response';
  node: JsonNode;
  envelope: Envelope;
  sender: 'client' | 'server';
  /** For a response, the method of its request. */
  method?: string;
  /** For a response, the request that it answers. */
  request?: RpcMessage;
  /** Increases with each `initialize`, after which ids may be used again. */
  connection: number;
  /** The MCP revision in use, such as `2025-11-25`, if the input shows it. */
  revision?: string;
}

export type WireEvent =
  ModelRequest | ModelReply | ProviderError | Listing | ListingExpired | Invocation | InvocationEnded | RpcMessage;

export type Emit = (event: WireEvent) => void;
