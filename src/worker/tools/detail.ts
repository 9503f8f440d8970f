import type { Tool } from '../../core/formats/events';
import { stringify } from '../../core/json/exact';
import { Lines } from '../../core/json/lines';
import type { Span } from '../../core/json/passage';
import { LIMITS } from '../../core/limits';
import type { Analysis } from '../../core/rules/analysis';
import { missingDescriptions } from '../../core/rules/definitions/tool-lists';
import { schemaPairOf } from '../../core/rules/definitions/tool-pairs';
import { schemaProblems } from '../../core/rules/definitions/schema-problems';
import type { Finding } from '../../core/rules/finding';
import { serverLabel } from '../../core/run/names';
import { compareSchemas } from '../../core/schema/compare';
import {
  acceptanceOf,
  hasCheckableSchema,
  TARGET_IDS,
  TARGETS,
  findToolIssues,
  type Acceptance,
} from '../../core/schema/targets';
import type { TargetId } from '../../core/schema/targets/target';
import { shorten } from '../../core/text';
import { formatLabelOf, isUnmatched } from './catalog';
import { inventoryOf } from './inventory';
import { parameterRows, type ParameterRow } from './parameters';
import { targetProblems, type TargetProblem } from './problems';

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
  omittedFindings: number;
  drift?: DriftView;
  targets: { id: TargetId; label: string; acceptance: Acceptance; problems: TargetProblem[] }[];
}

const UNMATCHED: DriftView = {
  verdict: 'Not compared: no listed MCP tool matches its name, or several do.',
  differences: [],
};

async function viewDrift(model: Tool, server: Tool, { validator }: Analysis): Promise<DriftView> {
  const pair = schemaPairOf(model, server);
  if (!pair) return { verdict: 'Not compared: one of the schemas is missing or incomplete.', differences: [] };
  const { relation, differences, omitted } = await compareSchemas(pair.model, pair.server, validator, model.strict);
  const [first, second] = [pair.model.field, pair.server.field];
  const verdicts = {
    same: `${first} and ${second} accept the same values${model.strict ? ', if the host removes the nulls of strict mode' : ''}.`,
    stricter: `${first} is stricter: the model cannot make some calls that the server accepts.`,
    looser: `${second} is stricter: the model may make calls that the server rejects.`,
    different: `${first} and ${second} each reject calls that the other accepts.`,
    undecided: `Callbench cannot decide whether ${first} or ${second} is stricter.`,
  };
  return {
    verdict: verdicts[relation] + (omitted > 0 ? ` The list leaves out ${omitted} more possible differences.` : ''),
    differences: differences.map(({ stricter, clause, example }) => {
      const [rejecting, accepting] = stricter === 'first' ? [first, second] : [second, first];
      const proof = example
        ? `Passes ${accepting}, fails ${rejecting}:`
        : 'No example was found, so the schemas may still accept the same values.';
      return { claim: `Only ${rejecting} ${clause}.`, proof, example: example && shorten(example, 2000) };
    }),
  };
}

export async function detail(analysis: Analysis, index: number): Promise<ToolDetail | undefined> {
  const tool = analysis.tools[index];
  if (!tool) return undefined;
  const span = tool.node.span();
  const source = analysis.sources[span.source]!;
  const schemas = [tool.input, tool.output].filter((schema) => schema !== undefined);
  const problems = await Promise.all(schemas.map((schema) => schemaProblems(schema, analysis.validator, tool.name)));
  const findings = [...problems.flat(), ...missingDescriptions([tool])];
  const inventory = inventoryOf(analysis);
  const pair = [...inventory.matches].findLast((tools) => tools.includes(tool));
  const unmatched = isUnmatched(tool, inventory) ? UNMATCHED : undefined;
  const annotations = (tool.annotations?.children() ?? []).map(
    ({ key, exact }) => `${key}: ${shorten(stringify(exact), 200)}`,
  );
  return {
    name: tool.name,
    description: tool.description,
    declared: `${formatLabelOf(tool)}${tool.server ? ` · ${serverLabel(tool.server)}` : ''} · ${source.name}, line ${new Lines(source.text).at(span.start).line}`,
    span,
    annotations: tool.strict ? ['strict: true', ...annotations] : annotations,
    tables: schemas.map((schema) => ({ field: schema.field, ...parameterRows(schema) })),
    findings: findings
      .slice(0, LIMITS.toolFindings)
      .map(({ rule, severity, message }) => ({ rule, severity, message })),
    omittedFindings: Math.max(findings.length - LIMITS.toolFindings, 0),
    drift: pair ? await viewDrift(...pair, analysis) : unmatched,
    targets: (hasCheckableSchema(tool) ? TARGET_IDS : []).map((id) => {
      const issues = findToolIssues(tool, TARGETS[id]);
      return { id, label: TARGETS[id].label, acceptance: acceptanceOf(issues), problems: targetProblems(issues) };
    }),
  };
}
