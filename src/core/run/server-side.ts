import { getOrCreate } from '../collections';
import type { Invocation, McpEvent, McpSession, Tool } from '../formats/events';
import type { Located, Origin } from '../formats/origin';
import { Catalog } from './catalog';
import { emptyTraffic, type Call, type ServerHop, type ToolSet } from './run';

/** The traffic of one MCP session. */
export class ServerSide {
  readonly traffic = emptyTraffic();
  readonly catalog = new Catalog();
  /** The latest listing. */
  toolSet: ToolSet | undefined;
  private readonly hops = new Map<Invocation, ServerHop>();

  constructor(
    readonly session: McpSession,
    readonly origin: Origin,
  ) {
    this.traffic.tools = this.catalog.tools;
  }

  add(event: McpEvent, origin: Origin): void {
    switch (event.type) {
      case 'listing': {
        const base = event.continues ? this.toolSet : undefined;
        this.toolSet = this.catalog.declareAll(event.tools, origin.index, !event.hasMore, base);
        return;
      }
      case 'listing-expired':
        this.toolSet &&= { ...this.toolSet, isComplete: false };
        return;
      case 'invocation':
        return this.addCall(event, origin);
      case 'invocation-ended': {
        const hop = event.invocation && this.hops.get(event.invocation);
        if (hop) hop.result = event.result;
        else this.traffic.unpairedResults.push(event.result);
        return;
      }
      case 'rpc':
        this.traffic.messages.push(event);
    }
  }

  private addCall(invocation: Invocation, origin: Origin): void {
    const { id, name } = invocation;
    const server: ServerHop = { invocation, toolSet: this.toolSet };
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
