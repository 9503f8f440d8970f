import { getOrCreate } from '../collections';
import type { CallStep, Listing, Tool } from '../formats/events';
import { equal } from '../json/exact';
import { byServerName, normalizeName } from './names';
import type { ToolSet } from './run';

/** How many earlier versions a definition is compared with, in case it changes in every request. */
const VERSIONS = 32;

interface Declaration {
  tool: Tool;
  moment: number;
}

/** A tool's key in an `Offer`. */
export function toolKey({ scope, name }: { scope?: string; name: string }): string {
  return scope === undefined ? name : `${scope}.${name}`;
}

/** Which definition of each tool held at each moment of a run. A moment is the count of events so far. */
export class Catalog {
  readonly tools: Tool[] = [];
  private readonly declarations = { model: new Map<string, Declaration[]>(), server: new Map<string, Declaration[]>() };
  private readonly listings = new Map<string, ToolSet>();

  /** Declares tools on top of `base`. A definition that repeats a known one becomes that one. */
  offer(tools: readonly Tool[], moment: number, isComplete: boolean, base?: ToolSet): ToolSet {
    const offered = new Map(base?.tools);
    for (const tool of tools) offered.set(toolKey(tool), this.declare(tool, moment));
    return { tools: offered, isComplete };
  }

  list({ channel, tools, continues, hasMore }: Listing, moment: number): void {
    this.listings.set(channel, this.offer(tools, moment, !hasMore, continues ? this.listing(channel) : undefined));
  }

  expire(channel: string): void {
    const listing = this.listing(channel);
    if (listing) this.listings.set(channel, { ...listing, isComplete: false });
  }

  listing(channel: string): ToolSet | undefined {
    return this.listings.get(channel);
  }

  /** The last definition before the moment, or else the first one after it. */
  modelTool({ name, scope, kind }: CallStep, moment: number): Tool | undefined {
    const history = this.declarations.model
      .get(name)
      ?.filter(({ tool }) => (tool.isHosted ?? false) === (kind === 'hosted'));
    const inScope = history?.filter(({ tool }) => tool.scope === scope);
    // Hosts drop a namespace on the way back. Two hosted servers may well share a name.
    return heldAt(inScope, moment) ?? (kind === 'hosted' ? undefined : heldAt(history, moment));
  }

  /** Like `modelTool`. A model's name for the tool may carry a host's prefix. */
  serverTool(name: string, moment: number, namedBy: 'model' | 'server'): Tool | undefined {
    const { server } = this.declarations;
    if (server.size === 0) return undefined;
    if (namedBy === 'model') return heldAt(byServerName(server, name), moment);
    return heldAt(
      server.get(normalizeName(name))?.filter(({ tool }) => tool.name === name),
      moment,
    );
  }

  private declare(declared: Tool, moment: number): Tool {
    const key = declared.side === 'server' ? normalizeName(declared.name) : declared.name;
    const history = getOrCreate(this.declarations[declared.side], key, () => []);
    const known = history
      .slice(-VERSIONS)
      .findLast(({ tool }) => tool.scope === declared.scope && equal(tool.node.exact, declared.node.exact));
    const tool = known?.tool ?? declared;
    if (!known) this.tools.push(tool);
    if (history.at(-1)?.tool !== tool) history.push({ tool, moment });
    return tool;
  }
}

function heldAt(history: Declaration[] | undefined, moment: number): Tool | undefined {
  return (history?.findLast((declaration) => declaration.moment <= moment) ?? history?.[0])?.tool;
}
