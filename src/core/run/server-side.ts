import { getOrCreate } from '../collections';
import type { Tool } from '../formats/events';
import type { Invocation, Listing, McpEvent, McpSession } from '../formats/mcp/mcp-events';
import type { Located, Origin } from '../formats/origin';
import { hasNextPage } from '../formats/mcp/shapes';
import { Catalog } from './catalog';
import { emptyTraffic, type Call, type ServerHop, type ToolList, type ToolSet } from './run';

/** The traffic of one MCP session. */
export class ServerSide {
  readonly traffic = emptyTraffic();
  readonly catalog = new Catalog();
  /** The latest listing. */
  toolSet: ToolSet | undefined;
  private expired: ToolList | undefined;
  private readonly hops = new Map<Invocation, ServerHop>();

  constructor(
    readonly session: McpSession,
    readonly origin: Origin,
  ) {
    this.traffic.tools = this.catalog.tools;
  }

  add(event: McpEvent, origin: Origin): void {
    switch (event.type) {
      case 'listing':
        return this.addListing(event, origin);
      case 'listing-expired':
        this.toolSet &&= { ...this.toolSet, isComplete: false };
        this.expired = this.traffic.toolLists.at(-1);
        return;
      case 'invocation':
        return this.addCall(event, origin);
      case 'invocation-ended': {
        const hop = event.invocation && this.hops.get(event.invocation);
        if (hop) [hop.result, hop.resultOrigin] = [event.result, origin];
        else this.traffic.unpairedResults.push(event.result);
        return;
      }
      case 'rpc':
        this.traffic.messages.push(event);
    }
  }

  private addListing({ tools, continues, hasMore, node }: Listing, origin: Origin): void {
    const toolSet = this.catalog.declareAll(tools, origin.index, !hasMore, continues ? this.toolSet : undefined);
    const previous = continues ? this.traffic.toolLists.pop() : undefined;
    const list: ToolList = {
      server: this.session.address ?? this.session.name,
      toolSet,
      replaces: previous?.replaces ?? this.expired,
      origin,
    };
    if (node.hasGap() || previous?.missing === 'text') list.missing = 'text';
    else if (hasNextPage(node)) list.missing = 'page';
    this.traffic.toolLists.push(list);
    this.toolSet = toolSet;
    this.expired = undefined;
  }

  private addCall(invocation: Invocation, origin: Origin): void {
    const { id, name } = invocation;
    const server: ServerHop = { invocation, toolSet: this.toolSet, origin };
    const serverTool: Tool | undefined = this.toolSet?.tools.get(name);
    const call: Call = { id, name, arguments: invocation.arguments, server, serverTool, conversation: 0, origin };
    this.hops.set(invocation, server);
    this.traffic.calls.push(call);
  }
}

/** One `ServerSide` for each session, in order of first appearance. */
export function readServerSides(events: readonly Located<McpEvent>[]): Map<McpSession, ServerSide> {
  const sides = new Map<McpSession, ServerSide>();
  for (const { event, origin } of events)
    getOrCreate(sides, event.session, () => new ServerSide(event.session, origin)).add(event, origin);
  return sides;
}
