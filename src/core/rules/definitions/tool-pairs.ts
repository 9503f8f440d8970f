import { getOrCreate, groupBy } from '../../collections';
import type { Schema, Tool } from '../../formats/events';
import { byServerName, normalizeName, plainSuffixesOf, prefixScore } from '../../run/names';
import { areRelatedTools } from '../../run/related';
import type { Call } from '../../run/run';
import { areEquivalent } from '../../schema/compare';

/** The two input schemas of one tool: the one that the model was given, and the one that the MCP server lists. */
export interface SchemaPair {
  /** The model's definition. */
  tool: Tool;
  model: Schema;
  server: Schema;
}

/** The latest definition from each server, by normalized name. */
type Listed = ReadonlyMap<string, Tool[]>;

interface MatchInput {
  tools: readonly Tool[];
  calls: readonly Pick<Call, 'modelTool' | 'serverTool'>[];
}

const hasSameDescription = (a: Tool, b: Tool): boolean => !!a.description && a.description === b.description;

/**
 * `github_search` may be the listed `search`, or another tool. It is the listed one if the prefix names the server, the
 * descriptions are equal, or the host gave the same prefix to several listed tools.
 */
function matchPlainPrefixes(
  tools: readonly Tool[],
  listed: Listed,
  modelNames: ReadonlySet<string>,
): Map<Tool, Tool[]> {
  const splits = tools.flatMap((tool) =>
    plainSuffixesOf(tool.name).flatMap((suffix) => {
      const candidates = modelNames.has(suffix) ? undefined : listed.get(normalizeName(suffix));
      return candidates ? { tool, candidates, prefix: tool.name.slice(0, -suffix.length) } : [];
    }),
  );
  const matches = new Map<Tool, Tool[]>();
  for (const group of groupBy(splits, ({ prefix }) => prefix).values()) {
    const isShared = group.some(({ tool }) => tool.name !== group[0].tool.name);
    for (const { tool, candidates } of group) {
      const likely = candidates.filter(
        (other) => isShared || prefixScore(tool.name, other) > 0 || hasSameDescription(tool, other),
      );
      if (likely.length > 0 && !matches.has(tool)) matches.set(tool, likely);
    }
  }
  return matches;
}

/** One of the tools that several servers list under one name, or undefined if nothing tells them apart. */
function chooseServer(tool: Tool, candidates: Tool[]): Tool | undefined {
  const scores: ((other: Tool) => number | boolean)[] = [
    (other) => prefixScore(tool.name, other),
    (other) => hasSameDescription(tool, other),
    (other) => [schemaPairOf(tool, other)].some((pair) => pair && !hasDrift(pair)),
    (other) => areRelatedTools(tool, other),
  ];
  let best = candidates;
  for (const score of scores) {
    if (best.length < 2) break;
    const byScore = groupBy(best, (other) => Number(score(other)));
    best = byScore.get(Math.max(...byScore.keys())) ?? best;
  }
  return best.length === 1 ? best[0] : undefined;
}

/** Maps each tool that a model was given to the MCP tool that it calls. */
export function matchServerTools(
  { tools, calls }: MatchInput,
  serverOf = (tool: Tool): unknown => tool.server,
): Map<Tool, Tool> {
  const matches = new Map<Tool, Tool>();
  const serverTools = tools.filter(({ side }) => side === 'server');
  if (serverTools.length > 0) {
    const listed = new Map<string, Tool[]>();
    for (const [name, group] of groupBy(serverTools, (tool) => normalizeName(tool.name)))
      listed.set(name, [...new Map(group.map((tool) => [serverOf(tool), tool])).values()]);
    const given = tools.filter(({ side, kind }) => side === 'model' && kind === 'function');
    const unmatched = given.filter(({ name }) => !byServerName(listed, name));
    const prefixed = matchPlainPrefixes(unmatched, listed, new Set(given.map(({ name }) => name)));
    const claims = new Map<Tool, Tool[]>();
    for (const tool of given) {
      const match = chooseServer(tool, byServerName(listed, tool.name) ?? prefixed.get(tool) ?? []);
      if (match) getOrCreate(claims, match, () => []).push(tool);
    }
    // If `mcp__github__search` names the server of a tool, `mcp__jira__search` belongs to a server that is not listed.
    for (const [match, claimants] of claims) {
      const named = claimants.filter(({ name }) => prefixScore(name, match) > 0);
      for (const tool of claimants)
        if (named.length === 0 || named.includes(tool) || tool.name === match.name) matches.set(tool, match);
    }
  }
  // If a tool was listed several times, a call shows which listing was current.
  for (const { modelTool, serverTool } of calls) if (modelTool && serverTool) matches.set(modelTool, serverTool);
  return matches;
}

/** Returns undefined if a schema is missing or incomplete. */
export function schemaPairOf(tool: Tool, { input: server }: Tool): SchemaPair | undefined {
  const model = tool.input;
  return model && server && !model.node.hasGap() && !server.node.hasGap() ? { tool, model, server } : undefined;
}

export function hasDrift({ tool, model, server }: SchemaPair): boolean {
  return !areEquivalent(model, server, tool.strict);
}
