import { getOrCreate } from '../../core/collections';
import { serverLabel } from '../../core/run/names';
import type { ToolList } from '../../core/run/run';

/** One MCP server, with its listings in order. */
export interface Server {
  label: string;
  lists: ToolList[];
  latest: ToolList;
}

/** Whether more than half of the names of the shorter listing are in the other. */
function overlaps({ toolSet: a }: ToolList, { toolSet: b }: ToolList): boolean {
  const [few, many] = a.tools.size < b.tools.size ? [a.tools, b.tools] : [b.tools, a.tools];
  return 2 * [...few.keys()].filter((name) => many.has(name)).length > few.size;
}

/**
 * Groups listings by server. If the input names no server, a listing updates an earlier one only if the server announced
 * a change or most names repeat, because users paste the listings of several servers one after another.
 */
export function groupByServer(lists: readonly ToolList[]): Server[] {
  const servers: Server[] = [];
  const named = new Map<string, Server>();
  const byToolName = new Map<string, Server>();
  const byList = new Map<ToolList | undefined, Server>();
  for (const list of lists.toSorted((a, b) => a.origin.index - b.origin.index)) {
    const { server: name, toolSet, replaces } = list;
    const create = (): Server => {
      const created = {
        label: name === undefined ? `server ${servers.length + 1}` : serverLabel(name),
        lists: [],
        latest: list,
      };
      servers.push(created);
      return created;
    };
    const findUnnamed = (): Server | undefined =>
      byList.get(replaces) ??
      [...new Set([...toolSet.tools.keys()].flatMap((key) => byToolName.get(key) ?? []))].find(({ latest }) =>
        overlaps(latest, list),
      );
    const server = name === undefined ? (findUnnamed() ?? create()) : getOrCreate(named, name, create);
    server.lists.push(list);
    server.latest = list;
    byList.set(list, server);
    if (name === undefined) for (const key of toolSet.tools.keys()) byToolName.set(key, server);
  }
  return servers;
}
