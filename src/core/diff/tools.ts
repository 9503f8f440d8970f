import { getOrCreate } from '../collections';
import type { Tool } from '../formats/events';
import type { JsonNode } from '../json/node';
import type { CheckedTraffic } from '../rules/checks';
import { toolKey } from '../run/catalog';
import { checkedCalls } from '../run/run';
import { asJsonSchema } from '../schema/gemini';
import type { Comparer } from './compare';
import { impactOf } from './impact';
import type { FilterScope } from './scope';
import { comparePart, singlePartEntry, toNode, type DiffEntry } from './entry';
import { pairByOccurrence } from './subsequence';

/** The fields of a tool that can be compared across formats. */
function commonFields({ description, input, output, strict }: Tool): JsonNode {
  const [parameters, outputSchema] = [input, output].map((schema) => schema && asJsonSchema(schema).exact);
  return toNode({ description, parameters, outputSchema, strict: strict || undefined });
}

const sideKey = (tool: Tool): string => `${tool.side} ${toolKey(tool)}`;

/** For each tool of `b`, its match in `a`: by name, preferably of the same server and side, and repeated definitions in order. */
function matchTools(a: Tool[], b: Tool[]): Map<Tool, Tool> {
  const matches = new Map<Tool, Tool>();
  for (const keyOf of [(tool: Tool) => `${tool.server} ${sideKey(tool)}`, sideKey, toolKey]) {
    const matched = new Set(matches.values());
    const [freeA, freeB] = [a.filter((tool) => !matched.has(tool)), b.filter((tool) => !matches.has(tool))];
    for (const [i, j] of pairByOccurrence(freeA.map(keyOf), freeB.map(keyOf))) matches.set(freeB[j]!, freeA[i]!);
  }
  return matches;
}

/** The arguments of the calls in both runs, by the name of each of their definitions. */
function argumentsByTool(...runs: CheckedTraffic[]): Map<string, JsonNode[]> {
  const byTool = new Map<string, JsonNode[]>();
  for (const { modelTool, serverTool, arguments: written, server } of runs.flatMap(checkedCalls)) {
    const received = (server?.invocation.arguments ?? written).node;
    if (modelTool && written.node) getOrCreate(byTool, sideKey(modelTool), () => []).push(written.node);
    if (serverTool && received) getOrCreate(byTool, sideKey(serverTool), () => []).push(received);
  }
  return byTool;
}

/** One entry for each tool definition. Definitions in different formats are compared by their common fields. */
export async function diffTools(
  a: CheckedTraffic,
  b: CheckedTraffic,
  comparer: Comparer,
  scope: FilterScope,
): Promise<DiffEntry[]> {
  function entryOf(tool: Tool, before: JsonNode | undefined, after: JsonNode | undefined): DiffEntry {
    const name = tool.side === 'server' ? 'mcpDefinition' : 'definition';
    return singlePartEntry('tool', toolKey(tool), comparePart(comparer, scope, tool.name, [name, before, after]));
  }

  const matches = matchTools(a.tools, b.tools);
  const sent = argumentsByTool(a, b);
  const entries: DiffEntry[] = [];
  for (const after of b.tools) {
    const before = matches.get(after);
    const entry =
      before && before.format !== after.format
        ? entryOf(after, commonFields(before), commonFields(after))
        : entryOf(after, before?.node, after.node);
    if (before && entry.status === 'changed')
      entry.impact = await impactOf(before, after, sent.get(sideKey(after)) ?? [], b.validator);
    entries.push(entry);
  }

  const matched = new Set(matches.values());
  const sidesInB = new Set(b.tools.map(({ side }) => side));
  const namesInB = new Set(b.tools.map(toolKey));
  for (const before of a.tools.filter((tool) => !matched.has(tool))) {
    const entry = entryOf(before, before.node, undefined);
    // If B has no tools on this side, its tool list may only be missing from the input.
    if (entry.status === 'removed' && sidesInB.has(before.side) && !namesInB.has(entry.name)) {
      entry.impact = { verdict: 'breaking', reasons: [] };
    }
    entries.push(entry);
  }
  return entries;
}
