import type { Tool } from '../../formats/events';
import { childPointer } from '../../json/pointer';
import { LIMITS } from '../../limits';
import type { Call } from '../../run/run';
import { compareSchemas, rejectsDeclaredValue, type SchemaDifference } from '../../schema/compare';
import { nearestTypo } from '../../schema/nearest-name';
import { outlineOf } from '../../schema/outline';
import { count, list, shorten } from '../../text';
import type { CheckedTraffic } from '../checks';
import { serverOnlyViolations } from '../explain/server-only';
import { defineRules, type Problem } from '../rule';
import { hasDrift, matchServerTools, schemaPairOf, type SchemaPair } from './tool-pairs';

const RULE = 'definition/drift';

type DriftProblem = Problem<typeof RULE>;

/** What the stricter schema does, as a phrase that follows its name. */
function describeDifferences(differences: SchemaDifference[]): string {
  const clauses = differences.map(({ clause, isUndeclared, pointer, rule: { value } }) =>
    isUndeclared && value !== false && !/\/other_*$/.test(pointer) ? `declares ${pointer}` : clause,
  );
  return list([...new Set(clauses)], 'and', 4);
}

/** Whether the server can reject, or never receive, a value that follows the model's schema. */
function isHarmful(difference: SchemaDifference, { model }: SchemaPair, modelOnly: SchemaDifference[]): boolean {
  const { stricter, isUndeclared, rule, pointer } = difference;
  if (stricter !== 'second') return false;
  if (!isUndeclared) return true;
  if (rule.value === false) return false;
  // A property that only the server declares is harmless, unless the model has it under another name or has none.
  const modelPointers = modelOnly.map((other) => other.pointer);
  return outlineOf(model.node).properties.length === 0 || nearestTypo(pointer, modelPointers, 1) !== undefined;
}

/** The properties that the host added to a call, such as a user's id. The model's schema does not need them. */
function addedByHost(tool: Tool, calls: readonly Call[]): Set<string> {
  const added = calls.flatMap(({ modelTool, server, arguments: written }) => {
    const sent = modelTool === tool ? server?.invocation.arguments.node : undefined;
    return sent?.children().filter(({ key }) => !written.node?.has(key)) ?? [];
  });
  return new Set(added.map(({ key }) => childPointer('', key)));
}

async function explain(pair: SchemaPair, { calls, validator }: CheckedTraffic): Promise<DriftProblem | undefined> {
  const { tool, model, server } = pair;
  const added = addedByHost(tool, calls);
  const differences = (await compareSchemas(model, server, validator, tool.strict)).differences.filter(
    ({ example, pointer }) => example !== undefined && !added.has(pointer),
  );
  const modelOnly = differences.filter(({ stricter, isUndeclared }) => stricter === 'first' && isUndeclared);
  const harmful = differences.filter((difference) => isHarmful(difference, pair, modelOnly));
  const first = harmful[0] ?? differences[0];
  if (!first?.example) return undefined;
  const reported = harmful.length > 0 ? harmful : differences.filter(({ stricter }) => stricter === first.stricter);
  const isServerStricter = first.stricter === 'second';
  const [stricter, looser] = isServerStricter ? [server.field, model.field] : [model.field, server.field];
  const renamed =
    isServerStricter && modelOnly.length > 0 ? `, and only ${model.field} ${describeDifferences(modelOnly)}` : '';
  const example = first.isUndeclared
    ? ''
    : ` So ${shorten(first.example, 200)} passes ${looser} and fails ${stricter}.`;
  return {
    rule: RULE,
    severity: harmful.length > 0 ? undefined : 'note',
    message: `The two schemas of ${shorten(tool.name, 200)} have drifted: only ${stricter} ${describeDifferences(reported)}${renamed}.${example}`,
    tool: tool.name,
    place: model.node,
    schemaRule: first.rule,
  };
}

function summarize(pairs: SchemaPair[], predicate: string, severity?: 'note'): DriftProblem[] {
  if (!pairs[0]) return [];
  const names = list(pairs.map(({ tool }) => shorten(tool.name, 100)));
  const message = `The schemas of ${count(pairs.length, 'more tool')} ${predicate}: ${names}. The Tools pane compares each.`;
  return [{ rule: RULE, severity, message, place: pairs[0].model.node }];
}

/** Explains the harmful pairs first, and only names the pairs past the limit. */
async function explainAll(pairs: SchemaPair[], run: CheckedTraffic): Promise<DriftProblem[]> {
  const max = LIMITS.explainedDrifts;
  const harmful =
    pairs.length > max
      ? pairs.filter(({ tool, model, server }) => rejectsDeclaredValue(model, server, tool.strict))
      : [];
  const ordered = [...new Set([...harmful, ...pairs])];
  const problems: DriftProblem[] = [];
  for (const pair of ordered.slice(0, max)) {
    const problem = await explain(pair, run);
    if (problem) problems.push(problem);
  }
  return [
    ...problems,
    ...summarize(harmful.slice(max), 'have drifted, so that the server rejects what the model may send'),
    ...summarize(ordered.slice(Math.max(max, harmful.length)), 'may have drifted', 'note'),
  ];
}

/** Tools for which the model's schema and the server's schema accept different values. */
export const schemaDrift = defineRules({
  phase: 'definition',
  needs: 'mcp',
  rules: { [RULE]: { severity: 'warning' } },
  check(run) {
    const matches = matchServerTools(run);
    if (matches.size === 0) return [];
    // If a call already failed only the server's schema, the finding on that call names the cause.
    for (const [{ modelTool }, checks] of run.checks) {
      if (modelTool && matches.has(modelTool) && serverOnlyViolations(checks).length > 0) matches.delete(modelTool);
    }
    const pairs = [...matches].flatMap(([model, server]) => schemaPairOf(model, server) ?? []).filter(hasDrift);
    return pairs.length === 0 ? [] : explainAll(pairs, run);
  },
});
