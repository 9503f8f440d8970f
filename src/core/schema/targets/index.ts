import type { Schema, Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { anthropic, anthropicStrict } from './anthropic';
import { bedrock } from './bedrock';
import { gemini, geminiJson } from './gemini';
import { mcp } from './mcp';
import { openAi, openAiStrict } from './openai';
import { outlineOf } from '../outline';
import type { TargetIssue, Condition, TargetRule, Target, TargetId } from './target';

export const TARGETS: Record<TargetId, Target> = {
  mcp,
  openai: openAi,
  'openai-strict': openAiStrict,
  anthropic,
  'anthropic-strict': anthropicStrict,
  'gemini-json': geminiJson,
  gemini,
  bedrock,
};

export const TARGET_IDS = Object.keys(TARGETS) as TargetId[];

/** What a target would do with a definition. `uncertain` means that rejection is possible but not certain. */
export const hasCheckableSchema = ({ kind, node }: Tool): boolean => kind === 'function' && !node.hasGap();

export type Acceptance = 'rejected' | 'uncertain' | 'ignored' | 'accepted';

export function acceptanceOf(issues: readonly Pick<TargetIssue, 'rule'>[]): Acceptance {
  if (issues.some(({ rule }) => !rule.effect && rule.confidence === 'high')) return 'rejected';
  if (issues.some(({ rule }) => rule.effect !== 'ignored')) return 'uncertain';
  return issues.length > 0 ? 'ignored' : 'accepted';
}

/** Applies rules in order. A problem is reported once, and nothing is reported inside a covered keyword. */
function apply<Input>(
  rules: readonly TargetRule<Input>[] = [],
  input: Input,
  conditions: readonly Condition[] = [],
): TargetIssue[] {
  const issues: TargetIssue[] = [];
  const covered = new Set<JsonNode>();
  const reported = new Set<string>();
  const isCovered = (node: JsonNode | undefined): boolean =>
    node !== undefined && (covered.has(node) || isCovered(node.parent));
  for (const rule of rules) {
    if (rule.only && !conditions.includes(rule.only)) continue;
    for (const [node, problem] of rule.find(input)) {
      if (reported.has(problem) || isCovered(node)) continue;
      reported.add(problem);
      if (rule.coversChildren) covered.add(node);
      issues.push({ rule, node, problem });
    }
  }
  return issues;
}

/** A target's issues with one tool. A schema that is incomplete in the input is not checked. */
export function findToolIssues(
  tool: Tool,
  target: Target,
  conditions = target.assumes,
  skipsInput = false,
): TargetIssue[] {
  const ofSchema = (schema: Schema | undefined, rules: Target['output']): TargetIssue[] =>
    schema && rules && !schema.node.hasGap() ? apply(rules, outlineOf(schema.node), conditions) : [];
  const own =
    tool.kind === 'function' && !tool.node.hasGap() ? target.tool : target.tool.filter(({ id }) => id === 'name');
  const ofOutput = ofSchema(tool.output, target.output).map((issue) => ({
    ...issue,
    problem: `in ${tool.output?.field}, ${issue.problem}`,
  }));
  return [...apply(own, tool, conditions), ...(skipsInput ? [] : ofSchema(tool.input, target.input)), ...ofOutput];
}

export function findAnswerIssues({ node }: Schema, target: Target, conditions = target.assumes): TargetIssue[] {
  return node.hasGap() ? [] : apply(target.answer, outlineOf(node), conditions);
}

/** A target's issues with these tools as a set, together with the Structured Output schema of the request. */
export function findRequestIssues(
  tools: readonly Tool[],
  target: Target,
  conditions = target.assumes,
  answer?: Schema,
): TargetIssue[] {
  const enforced = [...tools.map(({ strict, input }) => (strict ? input : undefined)), answer];
  const strict = enforced.filter((schema) => schema !== undefined).map(({ node }) => outlineOf(node));
  return apply(target.request, { tools, strict }, conditions);
}

export function findInputIssues(input: JsonNode, target: Target): TargetIssue[] {
  return apply(target.input, outlineOf(input), target.assumes);
}
