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
  | 'openai-agents'
  | 'spring-ai'
  | 'claude-code'
  | 'codex'
  | 'gemini-cli'
  | 'harmony'
  | 'atif'
  | 'inspect'
  | 'langfuse'
  | 'langsmith'
  | 'model-text'
  | 'mcp';

export type ProviderId = 'openai' | 'anthropic' | 'gemini' | 'bedrock' | 'ollama';

/** The name of a call whose name is not in the input. */
export const UNNAMED = '(unnamed)';

/** An event or step that a reader is still building. Only this folder changes them, and only until the source ends. */
export type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

/** A schema as it was declared. */
export interface Schema {
  readonly node: JsonNode;
  /** The format's name for the field, for messages: `parameters`, `input_schema`, `inputSchema`. */
  readonly field: string;
  /** Set for Gemini's OpenAPI-style dialect; anything else is JSON Schema. */
  readonly dialect?: 'gemini';
}

/** One tool definition. */
export interface Tool {
  readonly format: FormatId;
  /** Whether it was sent to the model, or listed by an MCP server. */
  readonly side: 'model' | 'server';
  /** `freeform` takes text that is not JSON. `builtin` has a schema that only the provider knows. */
  readonly kind: 'function' | 'freeform' | 'builtin';
  readonly name: string;
  /** The namespace or hosted server that the name belongs to. */
  readonly scope?: string;
  /** The address or name of the MCP server that listed it, if the input shows one. */
  readonly server?: string;
  /** The provider listed it from an MCP server, so it is not the request's own definition. */
  readonly isHosted?: boolean;
  readonly description?: string;
  readonly input?: Schema;
  readonly output?: Schema;
  /** Undefined if the definition does not set it and the format has no fixed default. */
  readonly strict?: boolean;
  readonly annotations?: JsonNode;
  /** The complete definition. */
  readonly node: JsonNode;
}

/** One streamed part of a call's arguments. */
export interface Fragment {
  readonly text: string;
  /** The stream event that contains it. */
  readonly event: Place;
}

/** A model's request to run a tool. */
export interface CallStep {
  readonly type: 'call';
  /** `builtin` ran at the provider with no user schema. `hosted` is an MCP call that the provider made. */
  readonly kind: 'function' | 'freeform' | 'builtin' | 'hosted';
  readonly id?: string;
  readonly name: string;
  readonly scope?: string;
  readonly arguments: Payload;
  /** For a streamed call, the fragments that `arguments` was joined from. */
  readonly fragments?: readonly Fragment[];
  /** Set if this call has the same stream index as an earlier call of the reply. */
  readonly reusedIndex?: number;
  /** The provider allows its result to come in a later turn. */
  readonly mayStayOpen?: boolean;
  /** The complete call, or the stream event that started it. */
  readonly node: JsonNode;
}

/** A tool's result as it was sent to the model. */
export interface ResultStep {
  readonly type: 'result';
  readonly id?: string;
  /** Set in formats that pair by name. */
  readonly name?: string;
  /** Text blocks joined, or the value itself. Undefined when there is neither. */
  readonly content?: Payload;
  /** All blocks, if `content` omits one that is not text. */
  readonly blocks?: JsonNode;
  /** Undefined if the format has no field for it. */
  readonly isError?: boolean;
  /** More results for the same call may follow. */
  readonly isInterim?: boolean;
  readonly node: JsonNode;
}

export type Role = 'system' | 'user' | 'assistant' | 'reasoning';

export interface TextStep {
  readonly type: 'text';
  readonly role: Role;
  readonly text: Passage;
  readonly node: JsonNode;
}

/** A conversation is a flat list of steps, independent of how the format groups them into messages. */
export type Step = CallStep | ResultStep | TextStep;

export interface ToolChoice {
  readonly mode: 'auto' | 'none' | 'required';
  /** The only tools that may be called. */
  readonly names?: readonly string[];
  /** A reply may have only one call. */
  readonly single?: boolean;
  readonly node: JsonNode;
}

/** A request to a model, or a part of one: `tools` or `messages` pasted alone are requests too. */
export interface ModelRequest {
  readonly type: 'request';
  readonly format: FormatId;
  readonly node: JsonNode;
  readonly envelope: Envelope;
  /** It is a complete body, so a call without a result at its end is an error. */
  readonly isFullBody: boolean;
  readonly model?: string;
  /** Undefined if the input does not show them. */
  readonly tools?: readonly Tool[];
  /** Some tools are declared elsewhere, so a name that is not in `tools` is not unknown. */
  readonly hasUnlistedTools?: boolean;
  /** Includes the system prompt, even if the format has a separate field for it. */
  readonly steps: readonly Step[];
  /** The input omits part of the history, so a missing call or result is not an error. */
  readonly hasGap?: boolean;
  /** Earlier turns are stored at the provider, so a result without its call is normal. */
  readonly continuesStored?: boolean;
  /** The id of the stored reply that it continues. */
  readonly previousReplyId?: string;
  /** It is one message, copied out of its history. */
  readonly isExcerpt?: boolean;
  readonly toolChoice?: ToolChoice;
  readonly answerSchema?: Schema;
  /** Sampling and other options, by names that are the same across formats: `temperature`, `max_tokens`. */
  readonly settings: ReadonlyMap<string, JsonNode>;
}

/** Why a reply ended. */
export interface Stop {
  /** `limit`: out of tokens. `cut`: filtered or aborted. `failed`: the provider rejected the output. */
  readonly kind: 'finished' | 'limit' | 'cut' | 'failed' | 'refused';
  /** The format's field name and value, for messages: `finish_reason`, `length`. */
  readonly field: string;
  readonly reason: string;
  /** The provider's explanation, such as the call that it could not parse. */
  readonly detail?: string;
  readonly node: JsonNode;
}

/** Token counts, with the same meaning for every provider. */
export interface Usage {
  /** All tokens of the prompt, including those that were read from a cache or written to it. */
  readonly input?: number;
  /** Includes reasoning tokens. */
  readonly output?: number;
  /** The part of `input` that was read from a cache. */
  readonly cached?: number;
}

/** What a model sent back: one response, one choice of several, or one complete stream. */
export interface ModelReply {
  readonly type: 'reply';
  readonly format: FormatId;
  readonly node: JsonNode;
  readonly id?: string;
  /** Which of a response's alternatives this is. Undefined for the first. */
  readonly choice?: number;
  readonly model?: string;
  readonly steps: readonly Step[];
  readonly stop?: Stop;
  /** Of the complete response, so only the first of several choices has it. */
  readonly usage?: Usage;
  /** The capture of the stream ends before the stream did. */
  readonly isIncomplete?: boolean;
  /** The input omits part of the reply, so a missing call is not an error. */
  readonly hasGap?: boolean;
  /** For a stream, the joined fragments of each block, even if a later event replaced them. */
  readonly streamed?: () => Passage[];
  /** It is a message or call that was copied without its response. */
  readonly isExcerpt?: boolean;
  /** Definitions in the reply. They are added to those of its request. */
  readonly tools?: readonly Tool[];
  readonly answerSchema?: Schema;
}
