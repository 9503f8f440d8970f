import { matchesFilter, type ErrorFilter } from '../../formats/errors/message';
import type { Tool } from '../../formats/events';
import type { ProviderError } from '../../formats/errors/provider-error';
import type { Traffic } from '../../run/run';
import { TARGETS, findToolIssues } from '../../schema/targets';
import type { TargetIssue, Target } from '../../schema/targets/target';

/** The filters of rules about a missing keyword. For any other rule, the filter is the keyword that has the problem. */
const ERROR_FILTERS = new Map<string, ErrorFilter>([
  ['closed', { keyword: 'additionalProperties' }],
  ['all-required', { problem: 'optional-property' }],
  ['root', { keyword: 'object' }],
  ['wrapping', { problem: 'missing-parameter' }],
  ['schema', { problem: 'missing-schema' }],
  ['items', { keyword: 'items' }],
  ['properties', { keyword: 'properties' }],
  ['typed', { keyword: 'type' }],
  ['ref-siblings', { keyword: '$ref' }],
  ['property-name', { problem: 'invalid-property-name' }],
]);

export const errorFilterOf = ({ rule, node }: TargetIssue): ErrorFilter =>
  ERROR_FILTERS.get(rule.id) ?? { keyword: String(node.key) };

function targetsOf({ provider, problems }: ProviderError): Target[] {
  if (provider === 'openai') return [TARGETS.openai, TARGETS['openai-strict']];
  if (provider === 'gemini') return [TARGETS[problems.has('json-schema-field') ? 'gemini-json' : 'gemini']];
  return provider === 'anthropic' || provider === 'bedrock' ? [TARGETS[provider]] : [];
}

/** If an error has no request, finds the listed tools that violate the rule that the error describes. */
export function suspectsOf({ tools, exchanges }: Traffic): { tool: Tool; label: string; issues: TargetIssue[] }[] {
  const error = exchanges.find(
    (exchange) => !exchange.request?.tools && exchange.error?.problems.has('definition'),
  )?.error;
  if (!error) return [];
  const listed = tools.filter(({ side }) => side === 'server');
  const named = listed.filter(({ name }) => error.message.includes(`${name}'`));
  for (const target of targetsOf(error)) {
    const suspects = (named.length > 0 ? named : listed)
      .map((tool) => ({
        tool,
        label: target.label,
        issues: findToolIssues(tool, target).filter(
          (issue) => !issue.rule.effect && matchesFilter(error, errorFilterOf(issue)),
        ),
      }))
      .filter(({ issues }) => issues.length > 0);
    if (suspects.length > 0) return suspects;
  }
  return [];
}
