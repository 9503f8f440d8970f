import type { ProviderError } from './errors/provider-error';
import type { ModelReply, ModelRequest } from './events';
import type { McpEvent } from './mcp/mcp-events';

/** Events never change after their source has been read, so they can be shared and cached. */
export type WireEvent = ModelRequest | ModelReply | ProviderError | McpEvent;

export type Emit = (event: WireEvent) => void;
