import { getOrCreate } from '../collections';
import type { Tool } from '../formats/events';
import { equal } from '../json/exact';
import type { ToolSet } from './run';

/** How many earlier versions a definition is compared with. An older version that returns is listed again. */
const MAX_COMPARED_VERSIONS = 32;

interface Declaration {
  tool: Tool;
  eventIndex: number;
}

/** A tool's key in a `ToolSet`. */
export function toolKey({ scope, name }: { scope?: string; name: string }): string {
  return scope === undefined ? name : `${scope}.${name}`;
}

function isSameTool(a: Tool, b: Tool): boolean {
  return a.scope === b.scope && a.side === b.side && a.server === b.server && equal(a.node.exact, b.node.exact);
}

/** The definitions of each tool, with the events that declared them. */
export class Catalog {
  /** Each distinct definition once. */
  readonly tools: Tool[] = [];
  private readonly declarations = new Map<string, Declaration[]>();

  /** Declares tools in addition to those of `base`. */
  declareAll(tools: readonly Tool[], eventIndex: number, isComplete: boolean, base?: ToolSet): ToolSet {
    const declared = new Map(base?.tools);
    for (const tool of tools) declared.set(toolKey(tool), this.declare(tool, eventIndex));
    return { tools: declared, isComplete };
  }

  /** Returns the known definition if the new one repeats it. */
  declare(declared: Tool, eventIndex: number): Tool {
    const history = getOrCreate(this.declarations, declared.name, () => []);
    const latest = history.at(-1)?.tool;
    if (latest && isSameTool(latest, declared)) return latest;
    const known = history.slice(-MAX_COMPARED_VERSIONS, -1).findLast(({ tool }) => isSameTool(tool, declared));
    const tool = known?.tool ?? declared;
    if (!known) this.tools.push(tool);
    history.push({ tool, eventIndex });
    return tool;
  }

  /** The last definition before the event, or else the first one after it. */
  find(name: string, eventIndex: number, accepts?: (tool: Tool) => boolean): Tool | undefined {
    const all = this.declarations.get(name);
    const history = accepts ? all?.filter(({ tool }) => accepts(tool)) : all;
    return (history?.findLast((declaration) => declaration.eventIndex <= eventIndex) ?? history?.[0])?.tool;
  }
}
