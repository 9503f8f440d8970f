import { FORMATS } from '../../core/formats';
import type { Tool } from '../../core/formats/events';
import type { Analysis } from '../../core/rules/analysis';
import { areComparable, haveSameSchema } from '../../core/rules/definitions/drift';
import { acceptanceOf, TARGET_IDS, TARGETS, findToolIssues, type Acceptance } from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { toolFactsOf } from './facts';

export interface ToolRow {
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

export function catalog(analysis: Analysis): Catalog {
  const { pairs, usage, current, earlier } = toolFactsOf(analysis);
  const rows = analysis.tools.map((tool, index): ToolRow => {
    const pair = pairs.get(tool);
    const acceptanceBy = (id: TargetId): Acceptance => acceptanceOf(findToolIssues(tool, TARGETS[id]));
    const parameters = Object.keys(tool.input?.node.object('properties')?.value ?? {});
    return {
      index,
      name: tool.name,
      origin: formatLabelOf(tool),
      searchText: [tool.name, tool.description, parameters.join(' ')].join(' ').toLowerCase(),
      ...(usage.get(tool) ?? { calls: 0, failed: 0 }),
      hasDrift: pair !== undefined && areComparable(...pair) && !haveSameSchema(...pair),
      isCurrent: current.has(tool),
      isEarlier: earlier.has(tool),
      acceptance: hasCheckableSchema(tool) ? TARGET_IDS.map(acceptanceBy) : undefined,
    };
  });
  return { targets: TARGET_IDS.map((id) => ({ id, label: TARGETS[id].label })), rows };
}
