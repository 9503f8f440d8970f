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

/** The name of a call whose name is not in the paste. */
export const UNNAMED = '(unnamed)';

/** A schema as it was declared. */
export interface Schema {
  node: JsonNode;
  /** The wire's name for it, for messages: `parameters`, `input_schema`, `inputSchema`. */
  field: string;
  /** Set for Gemini's OpenAPI-style dialect; anything else is JSON Schema. */
  dialect?: 'gemini';
}

/** One tool definition. */
export interface Tool {
  format: FormatId;
  /** Whether the model was shown it, or an MCP server listed it. */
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
  /** Undefined where the wire does not say. */
  strict?: boolean;
  annotations?: JsonNode;
  /** The whole definition. */
  node: JsonNode;
}

/** One streamed piece of a call's arguments. */
export interface Fragment {
  text: string;
  /** The event that brought it. */
  event: Place;
}

/** A model asking for a tool. */
export interface CallStep {
  type: 'call';
  /** `builtin` ran at the provider with no user schema. `hosted` is an MCP call that the provider made. */
  kind: 'function' | 'freeform' | 'builtin' | 'hosted';
  id?: string;
  name: string;
  scope?: string;
  arguments: Payload;
  /** For a streamed call, the pieces that `arguments` was joined from. */
  fragments?: Fragment[];
  /** The stream index that this call took over from an earlier call of the same reply. */
  reusedIndex?: number;
  /** The provider allows its result to come in a later turn. */
  mayStayOpen?: boolean;
  /** The whole call, or the event that opened it. */
  node: JsonNode;
}

/** A tool's result as the model was given it. */
export interface ResultStep {
  type: 'result';
  id?: string;
  /** Where the wire pairs by name. */
  name?: string;
  /** Text blocks joined, or the value itself. Undefined when there is neither. */
  content?: Payload;
  /** The whole list of blocks, where `content` leaves out one that is not text. */
  blocks?: JsonNode;
  /** Undefined where the wire has no way to say it. */
  isError?: boolean;
  /** More results for the same call may follow. */
  isInterim?: boolean;
  node: JsonNode;
}

export interface TextStep {
  type: 'text';
  role: 'system' | 'user' | 'assistant' | 'reasoning';
  text: Passage;
  node: JsonNode;
}

/** A conversation is a flat list of steps, whatever messages and blocks the wire packs them in. */
export type Step = CallStep | ResultStep | TextStep;

export interface ToolChoice {
  mode: 'auto' | 'none' | 'required';
  /** The only tools that may be called. */
  names?: string[];
  /** At most one call a reply. */
  single?: boolean;
  node: JsonNode;
}

/** What a model was sent, or as much of that as was pasted: bare `tools` or `messages` are requests too. */
export interface ModelRequest {
  type: 'request';
  format: FormatId;
  node: JsonNode;
  envelope: Envelope;
  /** A body as it would be sent, so that a call left open at its end is a fault. */
  isFullBody: boolean;
  model?: string;
  /** Undefined when the paste does not show them. */
  tools?: Tool[];
  /** Some tools are declared elsewhere, so a name that is not in `tools` is not unknown. */
  hasUnlistedTools?: boolean;
  /** The system prompt is a step like any other, wherever the wire puts it. */
  steps: Step[];
  /** The paste leaves part of the history out, so a call or result that is not there proves nothing. */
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
  /** `limit`: out of tokens. `cut`: filtered or aborted. `failed`: the provider gave up on the output. */
  kind: 'finished' | 'limit' | 'cut' | 'failed' | 'refused';
  /** The wire's own field and value, for messages: `finish_reason`, `length`. */
  field: string;
  reason: string;
  /** What the provider adds in words, such as the call that it could not parse. */
  detail?: string;
  node: JsonNode;
}

/** What a model sent back: one response, one choice of several, or one whole stream. */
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
  /** A stream whose capture ends before the provider did. */
  isIncomplete?: boolean;
  /** The paste leaves part of it out, so a call that is not there proves nothing. */
  hasGap?: boolean;
  /** For a stream, each text that came in pieces, joined, even where a later event replaced it. */
  streamed?: () => Passage[];
  /** A message or call cut out of its response. */
  isExcerpt?: boolean;
  /** Definitions that the reply repeats or brings: they add to those of its request. */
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
  /** Where the error's shape or wording shows it. */
  format?: FormatId;
  provider?: ProviderId;
  message: string;
  problems: ReadonlySet<ProblemKind>;
  positions: ErrorPosition[];
  /** The tool that the message names. */
  toolName?: string;
  /** What the model wrote, where the provider refused its call and says so. */
  generation?: string;
  place: Place;
}

/** One page of an MCP server's tools. */
export interface Listing {
  type: 'listing';
  /** Which server, where a run has several. */
  channel: string;
  tools: Tool[];
  /** Adds to the page before it, rather than starting afresh. */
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
  /** Answers an `input_required` result, so it carries out no new call of the model's. */
  isRetry: boolean;
  /** The request as the protocol's own rules see it. */
  message: RpcMessage;
  node: JsonNode;
}

/** A later outcome of the same invocation replaces an earlier one, as when a task completes. */
export interface InvocationEnded {
  type: 'outcome';
  /** Undefined when the paste holds the result without its request. */
  invocation?: Invocation;
  result: McpResult;
}

/** Any JSON-RPC message, for the protocol's own rules. */
export interface RpcMessage {
  type: 'rpc';
  kind: 'request' | 'notification' | 'response';
  node: JsonNode;
  envelope: Envelope;
  sender: 'client' | 'server';
  /** For a response, that of its request. */
  method?: string;
  /** For a response, the request that it answers. */
  request?: RpcMessage;
  /** Counts up with each new id space. */
  connection: number;
  /** The MCP revision in use, such as `2025-11-25`, where the paste shows it. */
  revision?: string;
}

export type WireEvent =
  ModelRequest | ModelReply | ProviderError | Listing | ListingExpired | Invocation | InvocationEnded | RpcMessage;

export type Emit = (event: WireEvent) => void;
