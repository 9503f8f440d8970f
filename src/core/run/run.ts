import type { SourceContents } from '../formats/dispatch';
import type {
  CallStep,
  Invocation,
  ModelReply,
  ModelRequest,
  McpResult,
  ProviderError,
  ResultStep,
  RpcMessage,
  Schema,
  Tool,
} from '../formats/events';
import type { Payload } from '../json/payload';
import type { Source } from '../read/types';

/** One trip to a model. Any part may be missing from the paste. */
export interface Exchange {
  request?: ModelRequest;
  /** The tools on offer when it was sent. */
  toolSet?: ToolSet;
  /** Several when the response has several choices. */
  replies: ModelReply[];
  error?: ProviderError;
}

/** The tools on offer at one point of a run, by name. */
export interface ToolSet {
  tools: ReadonlyMap<string, Tool>;
  /** The paste shows all of them, so any other name is unknown. */
  isComplete: boolean;
}

/** A call as the model made it. */
export interface ModelHop {
  step: CallStep;
  exchange: Exchange;
  /** Undefined when the call is only seen in a request's history. */
  reply?: ModelReply;
  toolSet?: ToolSet;
  /** What the model was given back. */
  result?: ResultStep;
}

/** A call as an MCP server got it. */
export interface ServerHop {
  invocation: Invocation;
  toolSet?: ToolSet;
  result?: McpResult;
}

/** One distinct call. It has at least one of its two hops. */
export interface Call {
  id?: string;
  name: string;
  /** As the model sent them; as the server got them where the model's side is not pasted. */
  arguments: Payload;
  model?: ModelHop;
  server?: ServerHop;
  /** The definition that the model was given. */
  modelTool?: Tool;
  /** The definition that the server listed. */
  serverTool?: Tool;
}

/** A final answer that was asked to follow a schema. */
export interface Answer {
  text: Payload;
  schema: Schema;
  reply: ModelReply;
}

/** A call and result that do not line up within one request's history. */
export type PairingError = { request: ModelRequest } & (
  | { kind: 'unanswered' | 'repeated-id'; call: Call; step: CallStep }
  | { kind: 'late-result' | 'second-result'; call: Call; step: ResultStep }
  | { kind: 'orphan'; step: ResultStep }
);

export interface SourceSummary extends Source, SourceContents {}

/** Everything that a list of sources says, paired up and with echoes dropped. It holds no verdict. */
export interface Run {
  sources: SourceSummary[];
  /** Each distinct definition once. */
  tools: Tool[];
  /** In order of first appearance. */
  calls: Call[];
  /** Calls of the provider's own tools, such as web search. */
  builtinCalls: Call[];
  answers: Answer[];
  exchanges: Exchange[];
  pairingErrors: PairingError[];
  /** MCP results whose request is not in the paste. */
  unpairedResults: McpResult[];
  messages: RpcMessage[];
}
