import { getOrCreate, groupBy, type NonEmptyArray } from '../../collections';
import type { Tool } from '../../formats/events';
import { readMcpTool } from '../../formats/mcp/shapes';
import { isBefore, isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import type { JsonNode } from '../../json/node';
import type { Json } from '../../json/value';
import type { Traffic } from '../../run/run';
import { findAnswerIssues, findRequestIssues, TARGETS, findToolIssues } from '../../schema/targets';
import type { Target, TargetIssue, Condition } from '../../schema/targets/target';
import type { Validator } from '../../schema/validator';
import { list, shorten } from '../../text';
import { rejectionRuleOf } from '../explain/target-rule-ids';
import { minSeverity, type Severity } from '../finding';
import { isStrictAnswer, PROVIDER_NAMES, targetAt, type Destination } from '../explain/destination';
import { errorFilterOf, suspectsOf } from './error-suspects';
import type { DefinitionFinding } from './rules';
import type { SentDefinitions } from './sent-definitions';

/** Whether a part of a schema is already reported as invalid. */
type IsInvalid = (node: JsonNode) => boolean;

interface ReportOptions {
  /** The name of the target. */
  label: string;
  /** What has the issues: the name of a tool, or a phrase such as "the request". */
  subject: string;
  tool?: string;
  maxSeverity: Severity;
  /** The target is the MCP specification, not a provider. */
  isSpecification?: boolean;
  isAccepted?: boolean;
  isInvalid: IsInvalid;
}

export function severityOf({ effect, confidence }: TargetIssue['rule']): Severity {
  if (effect === 'ignored') return 'note';
  return !effect && confidence === 'high' ? 'error' : 'warning';
}

export function groupByRule(issues: readonly TargetIssue[]): NonEmptyArray<TargetIssue>[] {
  return [...groupBy(issues, ({ rule }) => rule).values()];
}

export function describeIssues(group: NonEmptyArray<TargetIssue>): string {
  const problems = group.map(({ problem }) => problem);
  return `${list(problems, 'and', 6)}. ${group[0].rule.advice}`;
}

function verbFor({ effect }: TargetIssue['rule'], severity: Severity, isSpecification = false): string {
  if (isSpecification) return effect ? 'advises against' : 'does not allow';
  if (effect === 'ignored') return 'may ignore part of';
  return severity === 'error' ? 'rejects' : 'may reject';
}

function aboutTool({ name }: Tool): Pick<ReportOptions, 'subject' | 'tool'> {
  return { subject: shorten(name, 200) || 'a tool', tool: name };
}

function findingsOf(issues: TargetIssue[], options: ReportOptions): DefinitionFinding[] {
  const { label, subject, tool, maxSeverity, isSpecification, isAccepted, isInvalid } = options;
  return groupByRule(issues.filter(({ node }) => !isInvalid(node))).map((group) => {
    const [first] = group;
    const isRejected = first.rule.effect !== 'ignored';
    const severity = minSeverity(severityOf(first.rule), isAccepted ? 'note' : maxSeverity);
    const remark = isAccepted && isRejected ? ' However, this request was accepted.' : '';
    return {
      rule: isRejected ? rejectionRuleOf(first.rule.id) : 'definition/ignored',
      severity,
      message: `${label} ${verbFor(first.rule, severity, isSpecification)} ${subject}: ${describeIssues(group)}${remark}`,
      tool,
      place: first.node,
      errorFilter: isRejected ? errorFilterOf(first) : undefined,
    };
  });
}

/** Gemini's SDK rewrites some keywords before it sends them, and Vertex accepts more keywords than the Gemini API. */
function isAllowedOnRoute({ via }: Destination, { rule, node }: TargetIssue): boolean {
  if (via === 'vertex') return rule.id === 'keys' && /^(?:additional_?properties|\$?ref|\$?defs)$/i.test(`${node.key}`);
  return (
    via === 'sdk' &&
    (rule.id === 'type-list' || (rule.id === 'keys' && /^additional_?properties$/i.test(`${node.key}`)))
  );
}

/** Like `findToolIssues`, but skips a definition, or else an input schema, that has passed the same target before. */
function findNewToolIssues(tool: Tool, target: Target, conditions: Condition[], validator: Validator): TargetIssue[] {
  // Equal schemas in Gemini's dialect may be written differently, and the targets look at what is written.
  const { input } = tool;
  const shared = input && !input.dialect && !tool.node.hasGap() ? validator.sharedOf(input) : undefined;
  const key = `${target.label} ${tool.format} ${conditions.join()}`;
  if (shared?.lastPassedDefinition.get(key) === tool.node.value) return [];
  const issues = findToolIssues(tool, target, conditions, shared?.lastPassedDefinition.has(key));
  if (issues.length === 0) shared?.lastPassedDefinition.set(key, tool.node.value);
  return issues;
}

/** Checks each set of definitions against the rules of the provider that it was sent to. */
export function providerFindings(
  sent: readonly SentDefinitions[],
  isInvalid: IsInvalid,
  validator: Validator,
): DefinitionFinding[] {
  const checkedTools = new Map<string, Set<Tool>>();
  // Several sets can have the same problem, which is then reported once.
  const findings = new Map<string, DefinitionFinding>();
  // Accepted sets come first, because they show that their tools are also acceptable in other sets.
  const acceptedFirst = sent.toSorted((a, b) => Number(b.isAccepted) - Number(a.isAccepted));
  for (const { request, tools, destination, isAccepted } of acceptedFirst) {
    if (!destination) continue;
    const { provider, maxSeverity, conditions } = destination;
    const report = (issues: TargetIssue[], about: Pick<ReportOptions, 'label' | 'subject' | 'tool'>): void => {
      if (issues.length === 0) return;
      const relevant = issues.filter((issue) => !isAllowedOnRoute(destination, issue));
      for (const finding of findingsOf(relevant, { ...about, maxSeverity, isAccepted, isInvalid }))
        getOrCreate(findings, finding.message, () => finding);
    };
    const checked = getOrCreate(checkedTools, `${provider} ${conditions.join()}`, () => new Set<Tool>());
    for (const tool of tools) {
      if (tool.kind === 'builtin' || checked.has(tool)) continue;
      checked.add(tool);
      const target = targetAt(destination, tool.input, tool.strict);
      const issues = findNewToolIssues(tool, target, tool.strict ? [...conditions, 'strict'] : conditions, validator);
      if (issues.length > 0) report(issues, { label: target.label, ...aboutTool(tool) });
    }
    const answer = request.answerSchema;
    const target = targetAt(destination, answer, isStrictAnswer(answer));
    // The label "Gemini parameters" names a field of a tool, so it does not suit an answer.
    const label = target === TARGETS.gemini ? PROVIDER_NAMES.gemini : target.label;
    if (answer) report(findAnswerIssues(answer, target, conditions), { label, subject: answer.field });
    const declared = (request.tools ?? []).filter(({ isHosted, kind }) => !isHosted && kind !== 'builtin');
    const requestIssues = findRequestIssues(declared, target, conditions, answer);
    report(requestIssues, { label: PROVIDER_NAMES[provider], subject: 'the request' });
  }
  return [...findings.values()];
}

/** For a provider's error that comes with an MCP listing but without its request: the tools that could have caused it. */
export function suspectFindings(run: Traffic, isInvalid: IsInvalid): DefinitionFinding[] {
  return suspectsOf(run).flatMap(({ tool, label, issues }) =>
    findingsOf(issues, { label, ...aboutTool(tool), maxSeverity: 'warning', isInvalid }),
  );
}

function conditionsOf(revision: string | undefined): Condition[] {
  const conditions: Condition[] = [isBefore(revision, REVISIONS.stateless) ? 'mcp-2025' : 'mcp-2026'];
  return isBefore(revision, REVISIONS.tasks) ? conditions : [...conditions, 'mcp-names'];
}

/** Checks each listed tool against the rules of its MCP revision. */
export function* listingFindings(
  tools: readonly Tool[],
  revisionOf: (tool: Tool) => string | undefined,
  isInvalid: IsInvalid,
): Iterable<DefinitionFinding> {
  const options = { label: TARGETS.mcp.label, maxSeverity: 'error', isSpecification: true, isInvalid } as const;
  const pages = new Set<Json>();
  for (const tool of tools) {
    if (tool.side !== 'server') continue;
    const revision = revisionOf(tool);
    const issues = findToolIssues(tool, TARGETS.mcp, conditionsOf(revision));
    const applicable = issues.filter(
      ({ rule }) => rule.id !== 'external-ref' || isAtLeast(revision, REVISIONS.stateless),
    );
    yield* findingsOf(applicable, { ...options, ...aboutTool(tool) });
    const page = tool.node.parent;
    if (!page || pages.has(page.value)) continue;
    pages.add(page.value);
    const pageIssues = findRequestIssues(page.items().flatMap(readMcpTool), TARGETS.mcp);
    yield* findingsOf(pageIssues, { ...options, subject: 'this listing' });
  }
}
