import { getOrCreate } from '../../core/collections';
import { FORMATS } from '../../core/formats';
import type { Tool } from '../../core/formats/events';
import type { Analysis } from '../../core/rules/analysis';
import { hasDrift, schemaPairOf } from '../../core/rules/definitions/tool-pairs';
import { outcomeOf } from '../../core/rules/outcome';
import { toolKey } from '../../core/run/catalog';
import { labelsOf } from '../../core/run/labels';
import { checkedCalls } from '../../core/run/run';
import {
  acceptanceOf,
  hasCheckableSchema,
  TARGET_IDS,
  TARGETS,
  findToolIssues,
  type Acceptance,
} from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { count, list, shorten } from '../../core/text';
import { inventoryOf, type Inventory, type ToolState } from './inventory';

export interface ToolRow {
  /** The index in `Analysis.tools`. */
  index: number;
  /** Identifies it in the session. Unlike the index, it stays the same when other tools are added. */
  id: string;
  name: string;
  /** The label of the format that declares the tool. */
  origin: string;
  /** Its server or conversation, if the run has several that could be confused. */
  owner?: string;
  /** The name, owner, description and parameter names, in lower case. */
  searchText: string;
  calls: number;
  failed: number;
  hasDrift: boolean;
  state: ToolState;
  /** For a model's tool, the index of the MCP tool that it calls. */
  listedAs?: number;
  /** Whether "All tools" includes it: it is current, and has no matching MCP definition. */
  isInAll: boolean;
  /** One value for each of `Catalog.targets`. Undefined if the tool has no complete schema. */
  acceptance?: Acceptance[];
}

export interface ToolInventory {
  targets: { id: TargetId; label: string }[];
  rows: ToolRow[];
  /** What is missing from the rows, or was not compared. */
  notices: string[];
}

export const formatLabelOf = ({ format }: Tool): string => FORMATS.find(({ id }) => id === format)?.label ?? format;

/** Whether a model's tool has no match in a run that has a listing. */
export const isUnmatched = (tool: Tool, { servers, matches }: Inventory): boolean =>
  servers.length > 0 && tool.side === 'model' && tool.kind === 'function' && !tool.isHosted && !matches.has(tool);

function countCalls(analysis: Analysis, inventory: Inventory): Map<Tool, { calls: number; failed: number }> {
  const usage = new Map<Tool, { calls: number; failed: number }>();
  for (const call of checkedCalls(analysis)) {
    const hasFailed = outcomeOf(call) === 'failed' || analysis.findingsOf.get(call)?.[0]?.severity === 'error';
    for (const tool of [call.modelTool, call.serverTool]) {
      if (!tool) continue;
      const counts = getOrCreate(usage, inventory.distinct(tool), () => ({ calls: 0, failed: 0 }));
      counts.calls++;
      if (hasFailed) counts.failed++;
    }
  }
  return usage;
}

function noticesOf({ tools, exchanges }: Analysis, inventory: Inventory): string[] {
  const { servers } = inventory;
  const notices = servers.flatMap(({ label, latest: { missing } }) => {
    const subject = servers.length > 1 ? `The listing of ${label}` : 'The listing';
    const cause = missing === 'page' ? 'it has a next page that is not in the paste' : 'part of it is cut off';
    return missing ? `${subject} is incomplete: ${cause}, so tools may be missing.` : [];
  });
  if (exchanges.some(({ request }) => request?.tools?.[0]?.node.parent?.hasGap()))
    notices.push("A request's list of tools is incomplete: part of it is cut off, so tools may be missing.");
  const unmatched = [...new Set(tools.filter((tool) => isUnmatched(tool, inventory)).map(({ name }) => shorten(name)))];
  if (unmatched.length > 0)
    notices.push(
      `No listed MCP tool matches ${list(unmatched, 'or', 4)}, so ${unmatched.length === 1 ? 'it is' : 'they are'} not checked for drift.`,
    );
  return notices;
}

/** A function that names the server or the conversations of a tool, where that tells it from another. */
function ownerLabeler(analysis: Analysis, inventory: Inventory): (tool: Tool) => string | undefined {
  const versions = new Map<string, number>();
  for (const tool of analysis.tools.filter((one) => one.side === 'model' && inventory.stateOf(one) === 'current'))
    versions.set(toolKey(tool), (versions.get(toolKey(tool)) ?? 0) + 1);
  return (tool) => {
    if (tool.side === 'server') return inventory.servers.length > 1 ? inventory.serverOf.get(tool)?.label : undefined;
    if ((versions.get(toolKey(tool)) ?? 0) < 2) return tool.scope;
    const [first, ...others] = inventory.conversationsOf.get(tool) ?? [];
    if (others.length > 0) return count(others.length + 1, 'conversation');
    return first === undefined ? undefined : labelsOf(analysis)[first]?.label;
  };
}

export function catalog(analysis: Analysis): ToolInventory {
  const inventory = inventoryOf(analysis);
  const drifted = new Set(
    [...inventory.matches]
      .filter((pair) => [schemaPairOf(...pair)].some((schemas) => schemas && hasDrift(schemas)))
      .flat(),
  );
  const usage = countCalls(analysis, inventory);
  const ownerOf = ownerLabeler(analysis, inventory);
  const indexOf = new Map<Tool | undefined, number>(analysis.tools.map((tool, index) => [tool, index]));
  const occurrences = new Map<string, number>();
  const rows = analysis.tools.map((tool, index): ToolRow => {
    const key = `${tool.side}:${toolKey(tool)}`;
    occurrences.set(key, (occurrences.get(key) ?? 0) + 1);
    const acceptanceBy = (id: TargetId): Acceptance => acceptanceOf(findToolIssues(tool, TARGETS[id]));
    const parameters = Object.keys(tool.input?.node.object('properties')?.value ?? {});
    const [state, owner, match] = [inventory.stateOf(tool), ownerOf(tool), inventory.matches.get(tool)];
    return {
      index,
      id: `${key}:${occurrences.get(key)}`,
      name: tool.name,
      origin: formatLabelOf(tool),
      owner,
      searchText: [tool.name, owner, tool.description, parameters.join(' ')].join(' ').toLowerCase(),
      ...(usage.get(tool) ?? { calls: 0, failed: 0 }),
      hasDrift: drifted.has(tool),
      state,
      listedAs: indexOf.get(match),
      isInAll: state === 'current' && (!match || inventory.stateOf(match) === 'removed'),
      acceptance: hasCheckableSchema(tool) ? TARGET_IDS.map(acceptanceBy) : undefined,
    };
  });
  const targets = TARGET_IDS.map((id) => ({ id, label: TARGETS[id].label }));
  return { targets, rows, notices: noticesOf(analysis, inventory) };
}
