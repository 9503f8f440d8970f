import type { Tool } from '../../formats/events';
import type { Analysis } from '../../rules/analysis';
import { describeIssues, groupByRule } from '../../rules/definitions/target-rules';
import { acceptanceOf, findToolIssues, hasCheckableSchema, TARGET_IDS, TARGETS } from '../../schema/targets';
import type { TargetId } from '../../schema/targets/target';
import { count, shorten } from '../../text';
import type { Session } from '../session';
import { code, firstItems, jsonBlocks, messageBlock, type PaneReport } from './parts';

const VERDICTS = {
  rejected: 'rejected',
  uncertain: 'may be rejected',
  ignored: 'partly ignored',
  accepted: 'accepted',
};

function acceptanceBlocks(title: string, tool: Tool, target: TargetId): string[] {
  if (!hasCheckableSchema(tool)) return [`${title}: not checked`];
  const issues = findToolIssues(tool, TARGETS[target]);
  const verdict = `${title}: ${VERDICTS[acceptanceOf(issues)]}`;
  return issues.length > 0 ? [verdict, messageBlock(groupByRule(issues).map(describeIssues).join('\n'))] : [verdict];
}

function toolReport(tool: Tool): PaneReport {
  const verdicts = TARGET_IDS.flatMap((id) => acceptanceBlocks(`**${TARGETS[id].label}**`, tool, id));
  return {
    subject: `the tool ${shorten(tool.name)}`,
    blocks: [`### Tool ${code(tool.name)}`, ...verdicts, ...jsonBlocks('Definition', tool.node.text)],
  };
}

/** The selected tool, or else the tools that the chosen provider may not accept. */
export function toolsReport({ tools }: Analysis, { view, tools: { target } }: Session): PaneReport | undefined {
  const selected = tools[view.tools?.selected ?? -1];
  if (selected) return toolReport(selected);
  if (tools.length === 0) return undefined;
  const others = tools.filter((tool) => !hasCheckableSchema(tool) || findToolIssues(tool, TARGETS[target]).length > 0);
  const subject = `${count(tools.length, 'tool')} for ${TARGETS[target].label}`;
  return {
    subject,
    blocks: [
      `### ${subject}: ${tools.length - others.length} accepted`,
      ...firstItems(others, 'tool', (tool) => acceptanceBlocks(code(tool.name), tool, target)),
    ],
  };
}
