import type { JsonNode } from '../../json/node';
import type { Payload } from '../../json/payload';
import type { Envelope } from '../../read/types';
import type { Tool } from '../events';

/** The traffic between one client and one MCP server. All its events share this object. */
export interface McpSession {
  /** The server's URL, or its name in the client's log. */
  readonly address?: string;
  /** The `Mcp-Session-Id`. */
  id?: string;
  /** The name that the server gives itself. */
  name?: string;
}

/** One page of an MCP server's tools. */
export interface Listing {
  readonly type: 'listing';
  readonly session: McpSession;
  readonly tools: readonly Tool[];
  /** It adds to the previous page and does not start a new list. */
  readonly continues: boolean;
  readonly hasMore: boolean;
  readonly node: JsonNode;
}

/** The server's tools changed, so its last listing no longer proves that a name is unknown. */
export interface ListingExpired {
  readonly type: 'listing-expired';
  readonly session: McpSession;
}

/** How a `tools/call` ended, or has ended so far. `node` is the result or the error object. `isWire`: it is not a dump or a copied part. */
export type McpResult =
  | Readonly<{
      kind: 'result';
      node: JsonNode;
      isWire?: boolean;
      isError: boolean;
      text: string;
      structured?: JsonNode;
    }>
  | Readonly<{ kind: 'protocol-error'; node: JsonNode; code?: number; text: string }>
  | Readonly<{ kind: 'task-failed'; node: JsonNode; text: string }>
  | Readonly<{ kind: 'input-required' | 'task' | 'cancelled'; node: JsonNode }>;

/** A `tools/call` request. */
export interface Invocation {
  readonly type: 'invocation';
  readonly session: McpSession;
  readonly id?: string;
  readonly name: string;
  readonly arguments: Payload;
  /** It answers an `input_required` result, so it does not belong to a new call of the model. */
  readonly isRetry: boolean;
  /** The JSON-RPC request, for the protocol rules. */
  readonly message: RpcMessage;
  readonly node: JsonNode;
}

/** A later result of the same invocation replaces an earlier one, for example when a task completes. */
export interface InvocationEnded {
  readonly type: 'invocation-ended';
  readonly session: McpSession;
  /** Undefined if the input has the result without its request. */
  readonly invocation?: Invocation;
  readonly result: McpResult;
}

/** Any JSON-RPC message, for the protocol rules. */
export interface RpcMessage {
  readonly type: 'rpc';
  readonly kind: 'request' | 'notification' | 'response';
  readonly node: JsonNode;
  readonly envelope: Envelope;
  readonly sender: 'client' | 'server';
  /** For a response, the method of its request. */
  readonly method?: string;
  /** For a response, the request that it answers. */
  readonly request?: RpcMessage;
  readonly session: McpSession;
  /** Differs for each session, and after each `initialize`. Request ids are unique only within one connection. */
  readonly connection: number;
  /** The MCP revision in use, such as `2025-11-25`, if the input shows it. */
  readonly revision?: string;
}

export type McpEvent = Listing | ListingExpired | Invocation | InvocationEnded | RpcMessage;
