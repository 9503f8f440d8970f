import { getOrCreate } from '../../core/collections';
import type { Tool } from '../../core/formats/events';
import { matchServerTools } from '../../core/rules/definitions/tool-pairs';
import { Catalog, toolKey } from '../../core/run/catalog';
import { areRelatedTools } from '../../core/run/related';
import { checkedCalls, type Run } from '../../core/run/run';
import { groupByServer, type Server } from './servers';

/** `earlier`: a later definition replaces it. `removed`: the latest complete listing of its server does not have it. */
export type ToolState = 'current' | 'earlier' | 'removed';

/** How the definitions of a run relate to each other. Every tool in it is one of `Run.tools`. */
export class Inventory {
  readonly servers: Server[];
  /** The conversations that have each tool. Undefined stands for the definitions that were pasted alone. */
  readonly conversationsOf = new Map<Tool, Set<number | undefined>>();
  readonly serverOf = new Map<Tool, Server>();
  /** For a model's tool, the MCP tool that it calls. */
  readonly matches: ReadonlyMap<Tool, Tool>;
  private readonly distinctTools = new Map<Tool, Tool>();
  private readonly states = new Map<Tool, ToolState>();

  constructor(run: Run) {
    // The same steps in the same order made `run.tools`, so they give the same objects.
    const catalog = new Catalog();
    [run.shared, ...run.conversations].forEach(({ tools, exchanges }, index) => {
      for (const tool of tools) {
        const distinct = catalog.declare(tool, 0);
        this.distinctTools.set(tool, distinct);
        getOrCreate(this.conversationsOf, distinct, () => new Set()).add(index === 0 ? undefined : index - 1);
      }
      const given = [...tools, ...exchanges.flatMap(({ toolSet }) => [...(toolSet?.tools.values() ?? [])])];
      this.markLatest(given.filter(({ side }) => side === 'model'));
    });
    this.servers = groupByServer(run.toolLists);
    for (const server of this.servers) this.addServer(server);
    this.matches = this.match(run);
  }

  /** The one of `Run.tools` that equals a conversation's tool. */
  distinct(tool: Tool): Tool {
    return this.distinctTools.get(tool) ?? tool;
  }

  stateOf(tool: Tool): ToolState {
    return this.states.get(tool) ?? 'earlier';
  }

  private markLatest(tools: readonly Tool[], state: (tool: Tool) => ToolState = () => 'current'): void {
    for (const tool of new Map(tools.map((one) => [toolKey(one), this.distinct(one)])).values())
      if (this.stateOf(tool) !== 'current') this.states.set(tool, state(tool));
  }

  private addServer(server: Server): void {
    const tools = server.lists.flatMap(({ toolSet }) => [...toolSet.tools.values()]);
    for (const tool of tools) this.serverOf.set(this.distinct(tool), server);
    const { isComplete, tools: listed } = server.latest.toolSet;
    this.markLatest(tools, ({ name }) => (isComplete && !listed.has(name) ? 'removed' : 'current'));
  }

  private match(run: Run): Map<Tool, Tool> {
    const calls = checkedCalls(run).flatMap(({ modelTool, serverTool }) =>
      modelTool && serverTool ? { modelTool: this.distinct(modelTool), serverTool: this.distinct(serverTool) } : [],
    );
    // The last definition of a name is the one that is matched.
    const isCurrent = (tool: Tool): number => Number(this.stateOf(tool) === 'current');
    const tools = run.tools.toSorted((a, b) => isCurrent(a) - isCurrent(b));
    const matches = matchServerTools({ tools, calls }, (tool) => this.serverOf.get(tool));
    const called = new Set(calls.map(({ modelTool }) => modelTool));
    return new Map([...matches].filter(([model, listed]) => called.has(model) || this.canMatch(model, listed)));
  }

  /** Between two conversations an equal name is not enough. */
  private canMatch(model: Tool, listed: Tool): boolean {
    const [a, b] = [this.conversationsOf.get(model), this.conversationsOf.get(listed)];
    return (
      areRelatedTools(model, listed) ||
      [...(b ?? [])].some((index) => index === undefined || a?.has(index) || a?.has(undefined))
    );
  }
}

const cache = new WeakMap<Run, Inventory>();

export const inventoryOf = (run: Run): Inventory => getOrCreate(cache, run, () => new Inventory(run));
