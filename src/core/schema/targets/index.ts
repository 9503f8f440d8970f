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

/** How a definition would fare. `doubtful` is a refusal that the evidence does not make certain. */
export type Acceptance = 'refused' | 'doubtful' | 'ignored' | 'accepted';

export function acceptanceOf(breaches: readonly Pick<TargetIssue, 'rule'>[]): Acceptance {
  if (breaches.some(({ rule }) => !rule.effect && rule.confidence === 'high')) return 'refused';
  if (breaches.some(({ rule }) => rule.effect !== 'ignored')) return 'doubtful';
  return breaches.length > 0 ? 'ignored' : 'accepted';
}

/** Applies rules in order. One cause gives one breach, so a keyword is blamed once, and nothing inside a barred one. */
function apply<Subject>(
  rules: readonly TargetRule<Subject>[] = [],
  subject: Subject,
  conditions: readonly Condition[] = [],
): TargetIssue[] {
  const breaches: TargetIssue[] = [];
  const barred = new Set<JsonNode>();
  const said = new Set<string>();
  const isBarred = (node: JsonNode | undefined): boolean =>
    node !== undefined && (barred.has(node) || isBarred(node.parent));
  for (const rule of rules) {
    if (rule.only && !conditions.includes(rule.only)) continue;
    for (const [node, complaint] of rule.find(subject)) {
      if (said.has(complaint) || isBarred(node)) continue;
      said.add(complaint);
      if (rule.coversChildren) barred.add(node);
      breaches.push({ rule, node, problem: complaint });
    }
  }
  return breaches;
}

/** What a target has against one tool. A schema of which the paste leaves a part out is not judged. */
export function findToolIssues(tool: Tool, target: Target, conditions = target.assumes): TargetIssue[] {
  const ofSchema = (schema: Schema | undefined, rules: Target['output']): TargetIssue[] =>
    schema && rules && !schema.node.hasGap() ? apply(rules, outlineOf(schema.node), conditions) : [];
  const own =
    tool.kind === 'function' && !tool.node.hasGap() ? target.tool : target.tool.filter(({ id }) => id === 'name');
  const ofOutput = ofSchema(tool.output, target.output).map((breach) => ({
    ...breach,
    complaint: `in ${tool.output!.field}, ${breach.problem}`,
  }));
  return [...apply(own, tool, conditions), ...ofSchema(tool.input, target.input), ...ofOutput];
}

export function findAnswerIssues({ node }: Schema, target: Target, conditions = target.assumes): TargetIssue[] {
  return node.hasGap() ? [] : apply(target.answer, outlineOf(node), conditions);
}

/** What a target has against these tools together, and the Structured Output schema sent with them. */
export function findRequestIssues(
  tools: readonly Tool[],
  target: Target,
  conditions = target.assumes,
  answer?: Schema,
): TargetIssue[] {
  const enforced = [...tools.map(({ strict, input }) => (strict ? input : undefined)), answer];
  return apply(
    target.request,
    { tools, strict: enforced.flatMap((schema) => (schema ? outlineOf(schema.node) : [])) },
    conditions,
  );
}

export function findInputIssues(input: JsonNode, target: Target): TargetIssue[] {
  return apply(target.input, outlineOf(input), target.assumes);
}
