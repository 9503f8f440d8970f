import { getOrCreate } from '../../core/collections';
import { FORMATS } from '../../core/formats';
import type { Tool } from '../../core/formats/events';
import type { Analysis } from '../../core/rules/analysis';
import { outcomeOf } from '../../core/rules/outcome';
import { hasDrift, matchServerTools, schemaPairOf } from '../../core/rules/definitions/tool-pairs';
import { toolKey } from '../../core/run/catalog';
import { acceptanceOf, TARGET_IDS, TARGETS, findToolIssues, type Acceptance } from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';

export interface ToolRow {
  /** The index in `Analysis.tools`. */
  index: number;
  name: string;
  /** The label of the format that declares the tool. */
  origin: string;
  /** The name, description and parameter names, in lower case. */
  searchText: string;
  calls: number;
  failed: number;
  hasDrift: boolean;
  /** Whether "All tools" includes it: there is no later definition, and no matching MCP definition. */
  isCurrent: boolean;
  /** Whether a later definition on the same side replaces it. */
  isEarlier: boolean;
  /** One value for each of `Catalog.targets`. Undefined if the tool has no complete schema. */
  acceptance?: Acceptance[];
}

export interface Catalog {
  targets: { id: TargetId; label: string }[];
  rows: ToolRow[];
}

export const formatLabelOf = ({ format }: Tool): string => FORMATS.find(({ id }) => id === format)?.label ?? format;

export const hasCheckableSchema = ({ kind, node }: Tool): boolean => kind === 'function' && !node.hasGap();

function latestDefinitions(tools: readonly Tool[]): Set<Tool> {
  return new Set(new Map(tools.map((tool) => [`${tool.side} ${toolKey(tool)}`, tool])).values());
}

function countCalls({ calls, findingsOf }: Analysis): Map<Tool, { calls: number; failed: number }> {
  const usage = new Map<Tool, { calls: number; failed: number }>();
  for (const call of calls) {
    const hasFailed = outcomeOf(call) === 'failed' || findingsOf.get(call)?.[0]?.severity === 'error';
    for (const tool of [call.modelTool, call.serverTool]) {
      if (!tool) continue;
      const counts = getOrCreate(usage, tool, () => ({ calls: 0, failed: 0 }));
      counts.calls++;
      if (hasFailed) counts.failed++;
    }
  }
  return usage;
}

export function catalog(analysis: Analysis): Catalog {
  const serverTools = matchServerTools(analysis);
  const pairs = new Map([...serverTools].flatMap((pair) => pair.map((tool) => [tool, pair] as const)));
  const latest = latestDefinitions(analysis.tools);
  const current = latestDefinitions(analysis.tools.filter((tool) => !serverTools.has(tool)));
  const usage = countCalls(analysis);
  const rows = analysis.tools.map((tool, index): ToolRow => {
    const pair = pairs.get(tool);
    const schemas = pair && schemaPairOf(...pair);
    const acceptanceBy = (id: TargetId): Acceptance => acceptanceOf(findToolIssues(tool, TARGETS[id]));
    const parameters = Object.keys(tool.input?.node.object('properties')?.value ?? {});
    return {
      index,
      name: tool.name,
      origin: formatLabelOf(tool),
      searchText: [tool.name, tool.description, parameters.join(' ')].join(' ').toLowerCase(),
      ...(usage.get(tool) ?? { calls: 0, failed: 0 }),
      hasDrift: schemas !== undefined && hasDrift(schemas),
      isCurrent: current.has(tool),
      isEarlier: !latest.has(tool),
      acceptance: hasCheckableSchema(tool) ? TARGET_IDS.map(acceptanceBy) : undefined,
    };
  });
  return { targets: TARGET_IDS.map((id) => ({ id, label: TARGETS[id].label })), rows };
}
