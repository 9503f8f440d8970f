import type { ErrorObject } from 'ajv';
import { getOrCreate, groupBy } from '../../collections';
import type { Tool } from '../../formats/events';
import type { JsonNode } from '../../json/node';
import { brief, briefMember } from '../../json/wording';
import type { Call } from '../../run/run';
import { findAjvRisks, type AjvRisks } from '../../schema/clients/risks';
import type { ClientValidator } from '../../schema/clients/typescript';
import { findSchemaErrors } from '../../schema/schema-errors';
import type { SharedSchema, Validator } from '../../schema/validator';
import { list, shorten } from '../../text';
import type { CheckedTraffic } from '../checks';
import { defineRules, type Problem } from '../rule';

type ClientProblem = Problem<'mcp/client-rejects-schema' | 'mcp/client-rejects-output'>;

/** An error in one of these usually only says that another branch of a union does not fit. */
const UNION_KEYWORDS = new Set(['anyOf', 'oneOf', 'if', 'type', 'const', 'enum', 'required']);
const OUTPUT_ADVICE = new Map([
  [
    'format',
    'They enforce format, and the Python client does not. Send a value in that format, or remove the keyword.',
  ],
  ['multipleOf', 'They divide in floating point, as the Python client does. Remove multipleOf, or use whole units.'],
  ['dependencies', 'They apply dependencies in every draft. Remove it, or send what it asks for.'],
]);
const SCHEMA_ADVICE = new Map([
  ['pattern', 'Patterns are compiled with the u flag: remove needless escapes, and put - last in a class.'],
  ['nullable', 'Add "null" to type in place of nullable.'],
  ['id', 'Remove id.'],
  ['$schema', 'Write the schema in draft-07 or 2020-12.'],
]);
/** For a word in Ajv's error, the keyword that it is about. */
const KEYWORD_BY_ERROR = new Map([
  ['regular expression', /^pattern/],
  ['dialect', /^\$schema$/],
]);

const risksBySchema = new WeakMap<SharedSchema, AjvRisks>();
const clientsBySchema = new WeakMap<SharedSchema, ClientValidator[]>();

function risksOf(shared: SharedSchema): AjvRisks {
  return getOrCreate(risksBySchema, shared, () => findAjvRisks(shared.copy));
}

/** Loaded on demand, because most traffic has no schema that needs it. */
async function loadClients(shared: SharedSchema, { runtime }: Validator): Promise<ClientValidator[]> {
  const { compileForClients } = await import('../../schema/clients/typescript');
  return getOrCreate(clientsBySchema, shared, () => compileForClients(shared.copy, runtime));
}

function describeClients(clients: readonly ClientValidator[]): string {
  const versions = list(clients.map(({ version }) => version));
  return clients.length > 1 ? `clients ${versions} throw` : `client ${versions} throws`;
}

function schemaProblem(tool: Tool, schema: JsonNode, clients: ClientValidator[]): ClientProblem | undefined {
  const failing = clients.filter(({ compileError }) => compileError);
  const error = failing[0]?.compileError;
  if (error === undefined) return undefined;
  const pattern = [...KEYWORD_BY_ERROR].find(([words]) => error.includes(words))?.[1];
  const keyword = findAjvRisks(schema).compile.find(
    ({ key }) => pattern?.test(String(key)) ?? error.includes(String(key)),
  );
  const effects = failing.map(({ version }) =>
    version === '1.x' ? '1.x throws in listTools, so no tool loads' : '2.x throws when the tool is called',
  );
  const subject = keyword ? `${briefMember(keyword)} at ${keyword.parent.pointerIn(schema) || 'the root'} of ` : '';
  const advice = SCHEMA_ADVICE.get(String(keyword?.key));
  const message = `The official TypeScript client cannot compile ${subject}the outputSchema of ${tool.name} (${shorten(error, 160)}): ${effects.join(', and ')}.${advice ? ` ${advice}` : ''}`;
  return { rule: 'mcp/client-rejects-schema', message, tool: tool.name, place: keyword ?? schema };
}

function describeError({ keyword, schema, instancePath }: ErrorObject, value: JsonNode): string {
  const rule = keyword === 'false schema' ? 'the schema false' : `"${keyword}": ${shorten(JSON.stringify(schema), 40)}`;
  return `${instancePath || 'the root'}, ${brief(value.nearest(instancePath), 40)}, against ${rule}`;
}

function outputProblem(call: Call, value: JsonNode, clients: ClientValidator[]): ClientProblem | undefined {
  const errors = clients.map((client) => client.validate(value.value));
  const all = errors.find(({ length }) => length > 0) ?? [];
  const specific = all.filter(({ keyword }) => !UNION_KEYWORDS.has(keyword));
  const causes = specific.length > 0 ? specific : all;
  if (!causes[0]) return undefined;
  const { keyword, instancePath } = causes[0];
  const failing = clients.filter((_, index) => errors[index]?.length);
  const details = [...new Set(causes.slice(0, 3).map((error) => describeError(error, value)))];
  const isDraft7Only = failing.length === 1 && failing[0]?.version === '1.x';
  const otherAdvice = isDraft7Only
    ? 'It reads every schema as draft-07, which has no prefixItems or minContains. Write the schema without them.'
    : 'They validate with Ajv, which also applies keywords beside $ref and those of other drafts.';
  const message = `The result of ${call.name} is valid by the specification, but the official TypeScript ${describeClients(failing)} on ${list(details)}. ${OUTPUT_ADVICE.get(keyword) ?? otherAdvice}`;
  const place = value.nearest(instancePath);
  return {
    rule: 'mcp/client-rejects-output',
    message,
    call,
    part: 'result',
    pointer: instancePath,
    place,
    rejectedCalls: [call],
  };
}

async function checkTools(tools: Tool[], { calls, checks, validator }: CheckedTraffic): Promise<ClientProblem[]> {
  const problems: ClientProblem[] = [];
  const callsByTool = groupBy(calls, ({ serverTool }) => serverTool);
  const callsByServer = groupBy(
    calls.filter(({ serverTool }) => serverTool),
    ({ serverTool }) => serverTool?.server,
  );
  for (const tool of tools) {
    const ownCalls = callsByTool.get(tool) ?? [];
    // The rules on definitions report an invalid schema.
    if (
      !tool.output ||
      tool.output.node.hasGap() ||
      findSchemaErrors(tool.output).some(({ kind }) => kind !== 'dialect')
    )
      continue;
    const { shared } = validator.bind(tool.output);
    if (ownCalls.length === 0 && risksOf(shared).compile.length === 0) continue;
    const clients = clientsBySchema.get(shared) ?? (await loadClients(shared, validator));
    const problem = schemaProblem(tool, tool.output.node, clients);
    const blocksListing = clients.some(({ version, compileError }) => version === '1.x' && compileError);
    if (problem)
      problems.push({ ...problem, rejectedCalls: blocksListing ? callsByServer.get(tool.server) : ownCalls });
    for (const call of ownCalls) {
      const check = call.server?.result && checks.get(call)?.outputSchema;
      const found = check?.state === 'passed' && check.value?.node && outputProblem(call, check.value.node, clients);
      if (found) problems.push(found);
    }
  }
  return problems;
}

/** Schemas and outputs that the specification allows, but on which an official client throws. */
export const clientValidation = defineRules({
  phase: 'result',
  needs: 'mcp',
  rules: {
    'mcp/client-rejects-schema': { severity: 'warning' },
    'mcp/client-rejects-output': { severity: 'warning', supersedes: ['output/format'] },
  },
  check(run) {
    const atRisk = run.tools.filter(
      ({ side, output }) => side === 'server' && output && risksOf(run.validator.bind(output).shared).validate,
    );
    return atRisk.length > 0 ? checkTools(atRisk, run) : [];
  },
});
