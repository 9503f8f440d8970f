import { getOrCreate } from '../collections';
import type { Tool } from '../formats/events';
import { LIMITS } from '../limits';
import { byServerName, normalizeName } from './names';
import { isCallOf } from './related';
import type { Call } from './run';
import type { ServerSide } from './server-side';

interface Listed {
  side: ServerSide;
  name: string;
}

/** Whether a session has only definitions. They then serve every call that has none of its own. */
export const hasOnlyDefinitions = ({ traffic }: ServerSide): boolean => traffic.calls.length === 0;

function isSameServer({ session: a, origin }: ServerSide, other: ServerSide): boolean {
  const b = other.session;
  if (a.address !== undefined && b.address !== undefined) return a.address === b.address;
  if (a.name !== undefined && b.name !== undefined) return a.name === b.name;
  return hasOnlyDefinitions(other) || (a.address === b.address && origin.source === other.origin.source);
}

/** Finds the MCP definition for a call whose own session has none, or that has no session. */
export class Listings {
  private readonly byName = new Map<string, Listed[]>();

  constructor(sides: Iterable<ServerSide>) {
    for (const side of sides)
      for (const name of new Set(side.traffic.tools.map((tool) => tool.name)))
        getOrCreate(this.byName, normalizeName(name), () => []).push({ side, name });
  }

  /** For a `tools/call`: from its own session, or from another session with the same server. */
  forServerCall(call: Call, own: ServerSide): Tool | undefined {
    const tool = own.catalog.find(call.name, call.origin?.index ?? 0);
    const listed = tool ? [] : (this.byName.get(normalizeName(call.name)) ?? []).slice(-LIMITS.listingCandidates);
    return (
      tool ??
      latest(
        call,
        definitions(
          call,
          listed.filter(({ side, name }) => name === call.name && isSameServer(own, side)),
        ),
      )?.tool
    );
  }

  /** For a model's call with no `tools/call`. `own` are the sessions that execute other calls of its conversation. */
  forModelCall(call: Call, own: ReadonlySet<ServerSide> | undefined): { tool: Tool; side: ServerSide } | undefined {
    const listed = this.byName.size > 0 ? byServerName(this.byName, call.name) : undefined;
    if (!listed) return undefined;
    const candidates = definitions(call, listed.slice(-LIMITS.listingCandidates));
    const usable = candidates.filter(
      ({ side, tool }) => own?.has(side) || hasOnlyDefinitions(side) || isCallOf(call, tool),
    );
    const prefix = normalizeName(call.name).toLowerCase();
    const preferences: ((candidate: Definition) => boolean | undefined)[] = [
      // A host puts the server's name before the tool's.
      ({ side: { session } }) =>
        [session.name, session.address].some((name) => name && prefix.includes(normalizeName(name).toLowerCase())),
      ({ side }) => own?.has(side),
      ({ tool }) => isCallOf(call, tool),
    ];
    return latest(
      call,
      preferences.reduce((left, test) => (left.length > 1 && left.some(test) ? left.filter(test) : left), usable),
    );
  }
}

interface Definition {
  tool: Tool;
  side: ServerSide;
}

function definitions(call: Call, listed: readonly Listed[]): Definition[] {
  return listed.flatMap(({ side, name }) => {
    const tool = side.catalog.find(name, call.origin?.index ?? 0);
    return tool ? { tool, side } : [];
  });
}

/** From the last session before the call, or else from the first one after it. */
function latest({ origin }: Call, candidates: readonly Definition[]): Definition | undefined {
  return candidates.findLast(({ side }) => origin && side.origin.index <= origin.index) ?? candidates[0];
}
