import { getOrCreate, groupBy } from '../../collections';
import type { Schema, Tool } from '../../formats/events';
import { isAtLeast, isBefore, REVISIONS } from '../../formats/mcp/revisions';
import type { JsonDocument } from '../../json/document';
import type { JsonNode } from '../../json/node';
import type { Json, Key } from '../../json/value';
import { LIMITS } from '../../limits';
import { findSchemaErrors } from '../../schema/schema-errors';
import { count, list, shorten } from '../../text';
import type { CheckedTraffic } from '../checks';
import { minSeverity, type Severity } from '../finding';
import { defineRules } from '../rule';
import { duplicateNames, misplacedSchema, misplacedStrict } from './likely-mistakes';
import { DEFINITION_RULES, toDefinitionFinding, type DefinitionFinding } from './rules';
import { schemaProblems } from './schema-problems';
import { sentDefinitionsOf } from './sent-definitions';
import { listingFindings, providerFindings, suspectFindings } from './target-rules';

/** A schema generator repeats one mistake in every tool, so the findings past a limit are only counted. */
function summarize(findings: readonly DefinitionFinding[]): DefinitionFinding[] {
  return [...groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`).values()].flatMap((group) => {
    const max = LIMITS.similarDefinitionFindings[group[0].severity];
    const rest = group.slice(max);
    if (!rest[0] || rest.length === 1) return group;
    const names = [...new Set(rest.flatMap(({ tool }) => (tool ? shorten(tool, 100) : [])))];
    const message = `There are ${count(rest.length, 'more finding')} of this kind${names.length > 0 ? `, on ${list(names)}` : ''}. The Tools pane shows the findings of each tool.`;
    return [...group.slice(0, max), { ...rest[0], tool: undefined, message }];
  });
}

/** Older MCP revisions name no default dialect, so a schema without `$schema` may use the tuple `items` of draft-07. */
function maxSeverityForDialect({ node }: Schema, place: JsonNode, revision: string | undefined): Severity {
  const isDraft7Tuple = place.key === 'items' && Array.isArray(place.value) && !node.has('$schema');
  if (!isDraft7Tuple || isAtLeast(revision, REVISIONS.tasks)) return 'error';
  return isBefore(revision, REVISIONS.tasks) ? 'note' : 'warning';
}

/** The MCP revision in which each tool was listed, if the input shows it. */
function revisionsOf({ messages }: CheckedTraffic): (tool: Tool) => string | undefined {
  const revisions = new Map<JsonDocument, string | undefined>();
  for (const { node, revision, kind } of messages) {
    if (kind === 'response' && node.get('result')?.has('tools')) revisions.set(node.document, revision);
  }
  return ({ node }) => revisions.get(node.document);
}

/** If a provider or MCP rejects a part, that finding is more useful than a general one about the same part. */
function withoutRejected(general: DefinitionFinding[], fromTargets: DefinitionFinding[]): DefinitionFinding[] {
  const rejections = fromTargets.filter(({ severity }) => severity !== 'note');
  const keyOf = ({ tool, place }: DefinitionFinding): string => `${tool} ${place.pointer}`;
  const rejectedParts = new Set(rejections.map(keyOf));
  const rejectedForRequired = new Set(
    rejections.filter(({ place }) => place.parent?.key === 'required').map(({ tool }) => tool),
  );
  return general.filter((finding) =>
    finding.rule === 'definition/required-undeclared'
      ? !rejectedForRequired.has(finding.tool)
      : !rejectedParts.has(keyOf(finding)),
  );
}

async function checkDefinitions(run: CheckedTraffic): Promise<DefinitionFinding[]> {
  const sent = sentDefinitionsOf(run.exchanges);
  let accepted: Set<Tool> | undefined;
  const isToolAccepted = (tool: Tool): boolean =>
    (accepted ??= new Set(sent.flatMap(({ isAccepted, tools }) => (isAccepted ? tools : [])))).has(tool);
  const revisionOf = revisionsOf(run);
  const general: DefinitionFinding[] = [];
  const invalidKeys = new Map<Json | undefined, Set<Key>>();

  async function checkSchema(schema: Schema, isAccepted: boolean, tool?: Tool): Promise<void> {
    const findings = await schemaProblems(schema, run.validator, tool?.name);
    if (findings.length === 0 && !schema.dialect && !schema.node.hasGap())
      run.validator.sharedOf(schema).hasPassedRules = true;
    for (const finding of findings) {
      const max = isAccepted ? 'warning' : maxSeverityForDialect(schema, finding.place, tool && revisionOf(tool));
      general.push({ ...finding, severity: minSeverity(finding.severity, max) });
    }
    for (const { place, kind } of findings.length > 0 ? findSchemaErrors(schema) : []) {
      if (kind === 'invalid' || kind === 'dangling')
        getOrCreate(invalidKeys, place.parent?.value, () => new Set<Key>()).add(place.key);
    }
  }

  for (const tool of run.tools) {
    for (const problem of misplacedSchema(tool)) general.push(toDefinitionFinding(problem));
    for (const problem of misplacedStrict(tool)) general.push(toDefinitionFinding(problem));
    for (const schema of [tool.input, tool.output])
      if (schema && (schema.dialect || !run.validator.sharedOf(schema).hasPassedRules))
        await checkSchema(schema, isToolAccepted(tool), tool);
  }
  for (const { request, isAccepted } of sent)
    if (request.answerSchema) await checkSchema(request.answerSchema, isAccepted);

  const isInvalid = ({ parent, key }: JsonNode): boolean => invalidKeys.get(parent?.value)?.has(key) === true;
  const fromTargets = [
    ...providerFindings(sent, isInvalid, run.validator),
    ...suspectFindings(run, isInvalid),
    ...listingFindings(run.tools, revisionOf, isInvalid),
  ];
  const hasDuplicateFinding = fromTargets.some(({ rule }) => rule === 'definition/duplicate');
  const duplicates = hasDuplicateFinding ? [] : duplicateNames(sent).map(toDefinitionFinding);
  if (general.length + fromTargets.length + duplicates.length === 0) return [];
  return summarize([...withoutRejected(general, fromTargets), ...fromTargets, ...duplicates]);
}

/** Checks each definition by itself, and then against the rules of its provider or of MCP. */
export const definitionProblems = defineRules({
  phase: 'definition',
  rules: DEFINITION_RULES,
  check: checkDefinitions,
});
