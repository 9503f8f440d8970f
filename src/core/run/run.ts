import type { SourceErrors } from '../error-messages/source';
import type { SourceContents } from '../formats/source-contents';
import type { CallStep, ModelReply, ModelRequest, ResultStep, Schema, Tool } from '../formats/events';
import type { ProviderError } from '../formats/errors/provider-error';
import type { Invocation, McpResult, RpcMessage } from '../formats/mcp/mcp-events';
import type { WrittenCall } from '../formats/model-text/written-call';
import type { Origin } from '../formats/origin';
import type { Payload } from '../json/payload';
import type { Source } from '../read/types';

/** One request to a model, and the response. Any part may be missing from the paste. */
export interface Exchange {
  request?: ModelRequest;
  /** The tools that the model had when the request was sent. */
  toolSet?: ToolSet;
  /** Several when the response has several choices. */
  replies: ModelReply[];
  error?: ProviderError;
  /** Where the request was read, or else the response. */
  origin?: Origin;
  /** Where the first reply was read. */
  replyOrigin?: Origin;
  /** Concurrent requests that the response may belong to instead. */
  otherRequests?: readonly ModelRequest[];
}

/** The tools that are available at one point of a conversation, by `toolKey`. */
export interface ToolSet {
  tools: ReadonlyMap<string, Tool>;
  /** The paste shows all of them, so any other name is unknown. */
  isComplete: boolean;
}

/** What an MCP server listed at one time, with all its pages. */
export interface ToolList {
  /** As `Tool.server`. */
  server?: string;
  toolSet: ToolSet;
  /** What the input lacks: a further page, or a part of the text. */
  missing?: 'page' | 'text';
  /** The list that the server had said was outdated. */
  replaces?: ToolList;
  origin: Origin;
}

/** A call as the model made it. */
export interface ModelHop {
  step: CallStep;
  exchange: Exchange;
  /** Undefined when the call is only seen in a request's history. */
  reply?: ModelReply;
  toolSet?: ToolSet;
  /** The result that the model was given. */
  result?: ResultStep;
  /** The first copy of the call in a later request whose arguments differ from those in the reply. */
  changedEcho?: CallStep;
  /** For a call in the model's text, how it was written. */
  written?: WrittenCall;
}

/** A call as an MCP server received it. */
export interface ServerHop {
  invocation: Invocation;
  toolSet?: ToolSet;
  result?: McpResult;
  /** Where the request and its result were read. */
  origin?: Origin;
  resultOrigin?: Origin;
}

/** One distinct call. It has at least one of its two hops. */
export interface Call {
  id?: string;
  name: string;
  /** As the model sent them, or as the server received them if the model's side is not pasted. */
  arguments: Payload;
  /** The model wrote it into its text, so it is in `textCalls`. */
  isText?: boolean;
  model?: ModelHop;
  server?: ServerHop;
  /** The definition that the model was given. */
  modelTool?: Tool;
  /** The definition that the server listed. */
  serverTool?: Tool;
  /** An index into `Run.conversations`. */
  conversation: number;
  /** Where it first appears. */
  origin?: Origin;
}

/** A final answer that was asked to follow a schema. */
export interface Answer {
  text: Payload;
  schema: Schema;
  reply: ModelReply;
  /** An index into `Run.conversations`. */
  conversation: number;
}

/** A call and a result that do not match within one request's history. */
export type PairingError = { request: ModelRequest } & (
  | { kind: 'unanswered' | 'repeated-id'; call: Call; step: CallStep }
  | { kind: 'late-result' | 'second-result'; call: Call; step: ResultStep }
  | { kind: 'orphan'; step: ResultStep }
);

export interface SourceSummary extends Source, SourceContents, SourceErrors {}

/** Calls with their results and definitions, each once. It contains no verdict. */
export interface Traffic {
  /** Each distinct definition once. */
  tools: Tool[];
  toolLists: ToolList[];
  /** In order of first appearance. */
  calls: Call[];
  /** Calls that a model wrote into its text. They are checked like `calls`. */
  textCalls: Call[];
  /** Calls of the provider's own tools, such as web search. */
  builtinCalls: Call[];
  answers: Answer[];
  exchanges: Exchange[];
  pairingErrors: PairingError[];
  /** MCP results whose request is not in the paste. */
  unpairedResults: McpResult[];
  messages: RpcMessage[];
}

/** One history with a model and the MCP traffic that serves it, or MCP traffic alone. */
export interface Conversation extends Traffic {
  /** Its id, or the name of its MCP server, where the input has one. */
  key?: string;
  /** It is one row of a dataset, so no other record can continue it. */
  isComplete?: boolean;
  /** Where it first appears. Undefined for a run that a pane made from its slots. */
  origin?: Origin;
}

/** Everything that a list of sources contains. Its lists are those of all its conversations together. */
export interface Run extends Traffic {
  sources: SourceSummary[];
  /** In order of first appearance. */
  conversations: Conversation[];
  /** Definitions that were pasted alone and serve several conversations, or none. */
  shared: Traffic;
}

export function emptyTraffic(): Traffic {
  return {
    tools: [],
    toolLists: [],
    calls: [],
    textCalls: [],
    builtinCalls: [],
    answers: [],
    exchanges: [],
    pairingErrors: [],
    unpairedResults: [],
    messages: [],
  };
}

/** The calls that are checked: `calls`, and then `textCalls`. */
export function checkedCalls({ calls, textCalls }: Traffic): readonly Call[] {
  return textCalls.length === 0 ? calls : [...calls, ...textCalls];
}

/** Appends each list of `part` to that of `target`. */
export function addTraffic(target: Traffic, part: Partial<Traffic>): void {
  for (const name of TRAFFIC_LISTS) for (const item of part[name] ?? []) (target[name] as unknown[]).push(item);
}

const TRAFFIC_LISTS = Object.keys(emptyTraffic()) as (keyof Traffic)[];
