import { getOrCreate } from '../../collections';
import type { Tool } from '../../formats/events';
import { readMcpTool } from '../../formats/mcp/shapes';
import { isBefore, isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import type { JsonNode } from '../../json/node';
import type { Json } from '../../json/value';
import type { Run } from '../../run/run';
import { findAnswerIssues, findRequestIssues, TARGETS, findToolIssues } from '../../schema/targets';
import type { TargetIssue, Condition } from '../../schema/targets/target';
import { list, shorten } from '../../text';
import { minSeverity, type Severity } from '../finding';
import { isStrictAnswer, targetAt, type Destination } from './destination';
import { cueOf, suspectsOf } from './error-suspects';
import type { SchemaFinding } from './schema-problems';
import type { SentDefinitions } from './sent-definitions';

interface Hearing {
  label: string;
  ceiling: Severity;
  isAccepted?: boolean;
  /** Places that another finding already blames. */
  isBlamed(node: JsonNode): boolean;
}

const NAMED_RULES = new Map([
  ['name', 'definition/name'],
  ['name-length', 'definition/name'],
  ['unique', 'definition/duplicate'],
]);

export function severityOf({ effect, confidence }: TargetIssue['rule']): Severity {
  return effect === 'ignored' ? 'note' : !effect && confidence === 'high' ? 'error' : 'warning';
}

/** The breaches of each rule together, in order. */
export function byRule(breaches: readonly TargetIssue[]): TargetIssue[][] {
  const groups = new Map<TargetIssue['rule'], TargetIssue[]>();
  for (const breach of breaches) getOrCreate(groups, breach.rule, () => []).push(breach);
  return [...groups.values()];
}

export const describeViolations = (group: TargetIssue[]): string =>
  `${list(
    group.map(({ problem }) => problem),
    'and',
    6,
  )}. ${group[0]!.rule.advice}`;

const subjectOf = ({ name }: Tool): string => shorten(name, 200) || 'a tool';

function* findingsOf(
  breaches: TargetIssue[],
  subject: string,
  hearing: Hearing,
  tool?: string,
): Iterable<SchemaFinding> {
  for (const group of byRule(breaches.filter(({ node }) => !hearing.isBlamed(node)))) {
    const [{ rule, node }] = group as [TargetIssue];
    const isRefusal = rule.effect !== 'ignored';
    const severity = minSeverity(severityOf(rule), hearing.isAccepted ? 'note' : hearing.ceiling);
    let verb = severity === 'error' ? 'refuses' : 'may refuse';
    if (hearing.label === 'MCP') verb = rule.effect ? 'advises against' : 'does not allow';
    else if (!isRefusal) verb = 'may ignore part of';
    const aside = hearing.isAccepted && isRefusal ? ' The request here was accepted all the same.' : '';
    yield {
      rule: NAMED_RULES.get(rule.id) ?? (isRefusal ? 'definition/refused' : 'definition/ignored'),
      severity,
      message: `${hearing.label} ${verb} ${subject}: ${describeViolations(group)}${aside}`,
      tool,
      place: node,
      cue: isRefusal ? cueOf(group[0]!) : undefined,
    };
  }
}

function isRewritten({ via }: Destination, { rule, node }: TargetIssue): boolean {
  if (via === 'vertex') return rule.id === 'keys' && /^(?:additional_?properties|\$?ref|\$?defs)$/i.test(`${node.key}`);
  return (
    via === 'sdk' &&
    (rule.id === 'type-list' || (rule.id === 'keys' && /^additional_?properties$/i.test(`${node.key}`)))
  );
}

/** The rules of the provider that each set of definitions was sent to. */
export function* providerFindings(
  sendings: readonly SentDefinitions[],
  isBlamed: Hearing['isBlamed'],
): Iterable<SchemaFinding> {
  const judged = new Map<string, Set<Tool>>();
  const said = new Set<string>();
  // Accepted sets come first, since they show that their tools are fine in any other set too.
  for (const { request, tools, destination, isAccepted } of sendings.toSorted(
    (a, b) => +b.isAccepted - +a.isAccepted,
  )) {
    if (!destination) continue;
    const { provider, maxSeverity, conditions } = destination;
    const report = (breaches: TargetIssue[], subject: string, label: string, tool?: Tool): SchemaFinding[] => {
      const fresh = breaches.filter((one) => !isRewritten(destination, one));
      const findings = [
        ...findingsOf(fresh, subject, { label, ceiling: maxSeverity, isAccepted, isBlamed }, tool?.name),
      ];
      return findings.filter(({ message }) => !said.has(message) && said.add(message));
    };
    const seen = getOrCreate(judged, `${provider} ${conditions.join()}`, () => new Set<Tool>());
    for (const tool of tools) {
      if (tool.kind === 'builtin' || seen.has(tool)) continue;
      seen.add(tool);
      const target = targetAt(destination, tool.input, tool.strict);
      const breaches = findToolIssues(tool, target, tool.strict ? [...conditions, 'strict'] : conditions);
      if (breaches.length > 0) yield* report(breaches, subjectOf(tool), target.label, tool);
    }
    const answer = request.answerSchema;
    const target = targetAt(destination, answer, isStrictAnswer(answer));
    if (answer)
      yield* report(
        findAnswerIssues(answer, target, conditions),
        answer.field,
        target.label.replace(/ parameters$/, ''),
      );
    const declared = (request.tools ?? []).filter(({ isHosted, kind }) => !isHosted && kind !== 'builtin');
    yield* report(findRequestIssues(declared, target, conditions, answer), 'the request', target.label.split(' ')[0]!);
  }
}

/** For an error that is pasted with an MCP listing but without its request: which listed tools it can be about. */
export function* suspectFindings(run: Run, isBlamed: Hearing['isBlamed']): Iterable<SchemaFinding> {
  for (const { tool, label, breaches } of suspectsOf(run)) {
    yield* findingsOf(breaches, subjectOf(tool), { label, ceiling: 'warning', isBlamed }, tool.name);
  }
}

function conditionsOf(revision: string | undefined): Condition[] {
  const conditions: Condition[] = [isBefore(revision, REVISIONS.stateless) ? 'mcp-2025' : 'mcp-2026'];
  return isBefore(revision, REVISIONS.tasks) ? conditions : [...conditions, 'mcp-names'];
}

/** MCP's own rules, for the revision that each tool was listed in. */
export function* listingFindings(
  tools: readonly Tool[],
  revisionOf: (tool: Tool) => string | undefined,
  isBlamed: Hearing['isBlamed'],
): Iterable<SchemaFinding> {
  const hearing: Hearing = { label: 'MCP', ceiling: 'error', isBlamed };
  const pages = new Set<Json>();
  for (const tool of tools) {
    if (tool.side !== 'server') continue;
    const revision = revisionOf(tool);
    const breaches = findToolIssues(tool, TARGETS.mcp, conditionsOf(revision));
    const binding = breaches.filter(
      ({ rule }) => rule.id !== 'external-ref' || isAtLeast(revision, REVISIONS.stateless),
    );
    yield* findingsOf(binding, subjectOf(tool), hearing, tool.name);
    const page = tool.node.parent;
    if (!page || pages.has(page.value)) continue;
    pages.add(page.value);
    yield* findingsOf(findRequestIssues(page.items().flatMap(readMcpTool), TARGETS.mcp), 'this listing', hearing);
  }
}
