import type { Tool } from '../../core/formats/events';
import { stringify } from '../../core/json/exact';
import { Lines } from '../../core/json/lines';
import type { Span } from '../../core/json/passage';
import type { Analysis } from '../../core/rules/analysis';
import { areComparable, driftOf } from '../../core/rules/definitions/drift';
import { missingDescriptions } from '../../core/rules/definitions/lists';
import { schemaProblems } from '../../core/rules/definitions/schema-problems';
import type { Finding } from '../../core/rules/finding';
import { acceptanceOf, TARGET_IDS, TARGETS, findToolIssues, type Acceptance } from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { shorten } from '../../core/text';
import { hasCheckableSchema, formatLabelOf } from './catalog';
import { toolFactsOf } from './facts';
import { parameterRows, type ParameterRow } from './parameters';
import { targetProblems, type TargetProblem } from './problems';

const MOST_FINDINGS = 50;

export interface DriftView {
  verdict: string;
  differences: { claim: string; proof: string; example?: string }[];
}

export interface ToolDetail {
  name: string;
  description?: string;
  declared: string;
  span: Span;
  annotations: string[];
  tables: { field: string; rows: ParameterRow[]; isCut: boolean }[];
  findings: Pick<Finding, 'rule' | 'severity' | 'message'>[];
  drift?: DriftView;
  targets: { id: TargetId; label: string; acceptance: Acceptance; reasons: TargetProblem[] }[];
}

async function viewDrift(model: Tool, server: Tool, { validator }: Analysis): Promise<DriftView> {
  if (!areComparable(model, server))
    return { verdict: 'Not compared: the paste does not hold both schemas whole.', differences: [] };
  const { relation, differences } = await driftOf(model, server, validator);
  const [first, second] = [model.input!.field, server.input!.field];
  const verdicts = {
    same: `${first} and ${second} mean the same${model.strict ? ", given that the host drops strict mode's nulls" : ''}.`,
    stricter: `${first} is stricter: the model is kept from calls that the server would take.`,
    looser: `${second} is stricter: the model may make calls that the server refuses.`,
    different: `${first} and ${second} each refuse calls that the other takes.`,
    undecided: `Which of ${first} and ${second} is stricter cannot be decided.`,
  };
  return {
    verdict: verdicts[relation],
    differences: differences.map(({ stricter, clause, example }) => {
      const [refusing, accepting] = stricter === 'first' ? [first, second] : [second, first];
      const proof = example
        ? `Passes ${accepting}, fails ${refusing}:`
        : 'No value was found that tells them apart, nor a proof that none does.';
      return { claim: `Only ${refusing} ${clause}.`, proof, example: example && shorten(example, 2000) };
    }),
  };
}

export async function detail(analysis: Analysis, index: number): Promise<ToolDetail | undefined> {
  const tool = analysis.tools[index];
  if (!tool) return undefined;
  const span = tool.node.span();
  const source = analysis.sources[span.source]!;
  const schemas = [tool.input, tool.output].filter((schema) => schema !== undefined);
  const faults = await Promise.all(schemas.map((schema) => schemaProblems(schema, analysis.validator, tool.name)));
  const pair = toolFactsOf(analysis).pairs.get(tool);
  const annotations = (tool.annotations?.children() ?? []).map(
    ({ key, exact }) => `${key}: ${shorten(stringify(exact), 200)}`,
  );
  return {
    name: tool.name,
    description: tool.description,
    declared: `${formatLabelOf(tool)} · ${source.name}, line ${new Lines(source.text).at(span.start).line}`,
    span,
    annotations: tool.strict ? ['strict: true', ...annotations] : annotations,
    tables: schemas.map((schema) => ({ field: schema.field, ...parameterRows(schema) })),
    findings: [...faults.flat(), ...missingDescriptions([tool])]
      .slice(0, MOST_FINDINGS)
      .map(({ rule, severity, message }) => ({ rule, severity, message })),
    drift: pair && (await viewDrift(...pair, analysis)),
    targets: (hasCheckableSchema(tool) ? TARGET_IDS : []).map((id) => {
      const breaches = findToolIssues(tool, TARGETS[id]);
      return { id, label: TARGETS[id].label, acceptance: acceptanceOf(breaches), reasons: targetProblems(breaches) };
    }),
  };
}
