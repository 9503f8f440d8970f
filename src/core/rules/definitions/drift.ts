import type { Tool } from '../../formats/events';
import { childPointer } from '../../json/pointer';
import { byServerName, normalizeName } from '../../run/names';
import type { Call, Run } from '../../run/run';
import {
  compareSchemas,
  areEquivalent,
  rejectsDeclaredValue,
  type SchemaComparison,
  type SchemaDifference,
} from '../../schema/compare';
import { nearestTypo } from '../../schema/nearest-name';
import { outlineOf } from '../../schema/outline';
import type { Validator } from '../../schema/validator';
import { count, list, shorten } from '../../text';
import type { CheckedRun } from '../checks';
import type { Finding, Severity } from '../finding';
import { serverOnlyViolations } from '../explain/server-only';

/** Each example takes two compiled schemas, so a run's findings explain only this many tools. */
const MOST_EXPLAINED = 12;
const rule = 'definition/drift';

/** For each tool that a model was given, the MCP tool that it stands for. */
export function matchServerTools({ tools, calls }: Run): Map<Tool, Tool> {
  const listed = new Map(tools.flatMap((tool) => (tool.side === 'server' ? [[normalizeName(tool.name), tool]] : [])));
  const twins = new Map<Tool, Tool>();
  if (listed.size === 0) return twins;
  for (const tool of tools) {
    const twin = tool.side === 'model' && tool.kind === 'function' && byServerName(listed, tool.name);
    if (twin) twins.set(tool, twin);
  }
  // A call shows which of several listings held at the time.
  for (const { modelTool, serverTool } of calls) if (modelTool && serverTool) twins.set(modelTool, serverTool);
  return twins;
}

export const areComparable = (model: Tool, server: Tool): boolean =>
  [model, server].every(({ input }) => input !== undefined && !input.node.hasGap());

/** Only OpenAI's strict mode has the nullable form, but a host may write it for any. */
export const haveSameSchema = (model: Tool, server: Tool): boolean =>
  areEquivalent(model.input!, server.input!, model.strict);

export const driftOf = (model: Tool, server: Tool, validator: Validator): Promise<SchemaComparison> =>
  compareSchemas(model.input!, server.input!, validator, model.strict);

/** What a side does, for differences that it is the stricter in. */
function clausesOf(differences: SchemaDifference[]): string {
  const clauses = differences.map(({ clause, isUndeclared, pointer, rule: { value } }) =>
    isUndeclared && value !== false && !/\/other_*$/.test(pointer) ? `declares ${pointer}` : clause,
  );
  return list([...new Set(clauses)], 'and', 4);
}

/** A property that the model cannot send under the name that the server reads: it has none, or one of another name. */
function isOutOfReach({ pointer }: SchemaDifference, model: Tool, onlyShown: SchemaDifference[]): boolean {
  const isBare = outlineOf(model.input!.node).properties.length === 0;
  return (
    isBare ||
    nearestTypo(
      pointer,
      onlyShown.map((other) => other.pointer),
      1,
    ) !== undefined
  );
}

/** The properties that the host was seen to add, such as a user's id. The model need not be shown those. */
function suppliedTo(tool: Tool, calls: readonly Call[]): Set<string> {
  const added = calls.flatMap(({ modelTool, server, arguments: written }) => {
    const sent = modelTool === tool ? server?.invocation.arguments.node : undefined;
    return sent?.children().filter(({ key }) => !written.node?.has(key)) ?? [];
  });
  return new Set(added.map(({ key }) => childPointer('', key)));
}

async function explain(
  model: Tool,
  server: Tool,
  supplied: ReadonlySet<string>,
  validator: Validator,
): Promise<Finding | undefined> {
  const differences = (await driftOf(model, server, validator)).differences.filter(
    ({ example, pointer }) => example !== undefined && !supplied.has(pointer),
  );
  const [shown, listed] = [model.input!.field, server.input!.field];
  const onlyShown = differences.filter(({ stricter, isUndeclared }) => stricter === 'first' && isUndeclared);
  // A value that follows what the model was shown, and that the server refuses, is what makes calls fail.
  const harmful = differences.filter(
    (one) =>
      one.stricter === 'second' &&
      (!one.isUndeclared || (one.rule.value !== false && isOutOfReach(one, model, onlyShown))),
  );
  const [first] = harmful.length > 0 ? harmful : differences;
  if (!first) return undefined;
  const told = harmful.length > 0 ? harmful : differences.filter(({ stricter }) => stricter === first.stricter);
  const [stricter, looser] = first.stricter === 'second' ? [listed, shown] : [shown, listed];
  const renamed =
    first.stricter === 'second' && onlyShown.length > 0 ? `, and only ${shown} ${clausesOf(onlyShown)}` : '';
  const example = first.isUndeclared
    ? ''
    : ` So ${shorten(first.example!, 200)} passes ${looser} and fails ${stricter}.`;
  return {
    rule,
    severity: harmful.length > 0 ? 'warning' : 'note',
    message: `The two schemas of ${shorten(model.name, 200)} have drifted: only ${stricter} ${clausesOf(told)}${renamed}.${example}`,
    tool: model.name,
    place: model.input!.node,
    schemaRule: first.rule,
  };
}

function summary(pairs: [Tool, Tool][], severity: Severity, predicate: string): Finding[] {
  if (pairs.length === 0) return [];
  const names = list(pairs.map(([{ name }]) => shorten(name, 100)));
  const message = `The schemas of ${count(pairs.length, 'more tool')} ${predicate}: ${names}. The Tools pane compares each.`;
  return [{ rule, severity, message, place: pairs[0]![0].input!.node }];
}

export async function driftFindings(run: CheckedRun): Promise<Finding[]> {
  const twins = matchServerTools(run);
  if (twins.size === 0) return [];
  // Where a call already fell between the two schemas, the finding on that call names the cause.
  for (const [{ modelTool }, checks] of run.checks) {
    if (modelTool && twins.has(modelTool) && serverOnlyViolations(checks).length > 0) twins.delete(modelTool);
  }
  const drifting = [...twins].filter(
    ([model, server]) => areComparable(model, server) && !haveSameSchema(model, server),
  );
  const isHarmful = ([model, server]: [Tool, Tool]): boolean =>
    rejectsDeclaredValue(model.input!, server.input!, model.strict);
  const harmful = new Set(drifting.length > MOST_EXPLAINED ? drifting.filter(isHarmful) : []);
  const ordered = [...new Set([...harmful, ...drifting])];
  const findings: Finding[] = [];
  for (const [model, server] of ordered.slice(0, MOST_EXPLAINED)) {
    const finding = await explain(model, server, suppliedTo(model, run.calls), run.validator);
    if (finding) findings.push(finding);
  }
  return [
    ...findings,
    ...summary(
      ordered.slice(MOST_EXPLAINED, harmful.size),
      'warning',
      'have drifted, so that the server refuses what the model may send',
    ),
    ...summary(ordered.slice(Math.max(MOST_EXPLAINED, harmful.size)), 'note', 'may have drifted'),
  ];
}
