import { getOrCreate } from '../../collections';
import type { Schema, Tool } from '../../formats/events';
import { isBefore, isAtLeast, REVISIONS } from '../../formats/mcp/revisions';
import type { JsonDocument } from '../../json/document';
import type { JsonNode } from '../../json/node';
import type { Json, Key } from '../../json/value';
import { findSchemaErrors } from '../../schema/schema-errors';
import { count, list, shorten } from '../../text';
import type { CheckedRun } from '../checks';
import { minSeverity, type Finding, type Severity } from '../finding';
import { listingFindings, providerFindings, suspectFindings } from './target-rules';
import { driftFindings } from './drift';
import { duplicateNames, changedOrder, missingDescriptions } from './lists';
import { schemaProblems, type SchemaFinding } from './schema-problems';
import { sentDefinitionsOf } from './sent-definitions';
import { misplacedSchema, misplacedStrict } from './likely-mistakes';
import { defineRules } from '../rule';

/** A generator that gets one tool wrong gets them all wrong, so past this many a kind of finding is summed up. */
const MOST_ALIKE: Record<Severity, number> = { error: 25, warning: 25, note: 3 };

function summedUp(findings: readonly Finding[]): Finding[] {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) getOrCreate(groups, `${finding.rule} ${finding.severity}`, () => []).push(finding);
  return [...groups.values()].flatMap((group) => {
    const most = MOST_ALIKE[group[0]!.severity];
    if (group.length <= most + 1) return group;
    const rest = group.slice(most);
    const names = [...new Set(rest.flatMap(({ tool }) => (tool ? shorten(tool, 100) : [])))];
    const message = `There are ${count(rest.length, 'more finding')} of this kind${names.length > 0 ? `, on ${list(names)}` : ''}. The Tools pane shows each tool's.`;
    return [...group.slice(0, most), { ...rest[0]!, tool: undefined, message }];
  });
}

/** Before MCP named a default dialect, a schema with no `$schema` could be in any, and draft-07 has tuple `items`. */
function ceilingForDialect({ node }: Schema, place: JsonNode, revision: string | undefined): Severity {
  const isOlderHabit = place.key === 'items' && Array.isArray(place.value) && !node.has('$schema');
  if (!isOlderHabit || isAtLeast(revision, REVISIONS.tasks)) return 'error';
  return isBefore(revision, REVISIONS.tasks) ? 'note' : 'warning';
}

/** The revision that each MCP tool was listed in, where the paste shows it. */
function revisionsOf({ messages }: CheckedRun): (tool: Tool) => string | undefined {
  const revisions = new Map<JsonDocument, string | undefined>();
  for (const { node, revision, kind } of messages) {
    if (kind === 'response' && node.get('result')?.has('tools')) revisions.set(node.document, revision);
  }
  return ({ node }) => revisions.get(node.document);
}

/** Each schema's own faults, then what its provider or MCP has against the rest of it. */
async function schemaFindings(run: CheckedRun): Promise<Finding[]> {
  const sendings = sentDefinitionsOf(run.exchanges);
  const accepted = new Set(sendings.flatMap(({ isAccepted, tools }) => (isAccepted ? tools : [])));
  const revisionOf = revisionsOf(run);
  const own: SchemaFinding[] = [];
  const blamed = new Map<Json | undefined, Set<Key>>();
  const blame = ({ parent, key }: JsonNode): unknown =>
    getOrCreate(blamed, parent?.value, () => new Set<Key>()).add(key);
  const isBlamed = ({ parent, key }: JsonNode): boolean => blamed.get(parent?.value)?.has(key) === true;

  async function judge(schema: Schema, isAccepted: boolean, tool?: Tool): Promise<void> {
    const findings = await schemaProblems(schema, run.validator, tool?.name);
    for (const finding of findings) {
      const ceiling = isAccepted ? 'warning' : ceilingForDialect(schema, finding.place, tool && revisionOf(tool));
      own.push({ ...finding, severity: minSeverity(finding.severity, ceiling) });
    }
    for (const { place, kind } of findings.length > 0 ? findSchemaErrors(schema) : []) {
      if (kind === 'invalid' || kind === 'dangling') blame(place);
    }
  }

  for (const tool of run.tools) {
    own.push(...misplacedSchema(tool), ...misplacedStrict(tool));
    for (const schema of [tool.input, tool.output]) if (schema) await judge(schema, accepted.has(tool), tool);
  }
  for (const { request, isAccepted } of sendings)
    if (request.answerSchema) await judge(request.answerSchema, isAccepted);

  const breaches = [
    ...providerFindings(sendings, isBlamed),
    ...suspectFindings(run, isBlamed),
    ...listingFindings(run.tools, revisionOf, isBlamed),
  ];
  // That a provider refuses a part says more than that it is odd.
  const refusedForRequired = new Set(
    breaches.flatMap(({ severity, place, tool }) =>
      severity !== 'note' && place.parent?.key === 'required' ? [tool] : [],
    ),
  );
  const refused = new Set(
    breaches.flatMap(({ severity, place, tool }) => (severity === 'note' ? [] : `${tool} ${place.pointer}`)),
  );
  const left = own.filter(({ rule, tool, place }) =>
    rule === 'definition/required-undeclared'
      ? !refusedForRequired.has(tool)
      : !refused.has(`${tool} ${place.pointer}`),
  );
  const isRepeatRefused = breaches.some(({ rule }) => rule === 'definition/duplicate');
  return [...left, ...breaches, ...(isRepeatRefused ? [] : duplicateNames(sendings))];
}

async function find(run: CheckedRun): Promise<Finding[]> {
  const called = new Set<string | undefined>();
  for (const { modelTool, serverTool } of run.calls) called.add(modelTool?.name).add(serverTool?.name);
  return [
    ...summedUp(await schemaFindings(run)),
    ...(await driftFindings(run)),
    // A tool that was called was evidently found without a description.
    ...missingDescriptions(run.tools.filter(({ name }) => !called.has(name))),
    ...changedOrder(run.exchanges),
  ];
}

export const definitions = defineRules<string>({
  phase: 'definition',
  rules: {
    'definition/invalid': { severity: 'error', explains: ['invalid-schema', 'unexplained'] },
    'definition/dangling-ref': { severity: 'error', explains: ['invalid-schema'] },
    'definition/required-undeclared': { severity: 'warning' },
    'definition/bad-default': { severity: 'warning' },
    'definition/misspelt': { severity: 'warning' },
    'definition/contradiction': { severity: 'warning' },
    'definition/name': { severity: 'error', explains: ['invalid-name', 'unexplained'] },
    'definition/duplicate': { severity: 'error', explains: ['duplicate'] },
    'definition/refused': { severity: 'error', explains: ['unexplained'] },
    'definition/ignored': { severity: 'note' },
    'definition/drift': { severity: 'warning' },
    'definition/no-description': { severity: 'note' },
    'definition/order': { severity: 'note' },
  },
  check: find,
});
