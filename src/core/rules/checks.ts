import type { McpResult } from '../formats/mcp/mcp-events';
import type { ModelRequest, Tool } from '../formats/events';
import { describeSyntaxError } from '../json/describe-error';
import { Payload } from '../json/payload';
import type { OnProgress } from '../progress';
import { checkedCalls, type Answer, type Call, type Traffic } from '../run/run';
import type { BoundSchema, Validator } from '../schema/validator';
import type { Validation } from '../schema/violation';
import type { RecipeId } from './recipes';
import { describeUndecodableSchema, describeUndecodableValue } from './undecodable';

/** One of a call's four checks. `value` and `schema` are set if the value was validated against the schema. */
export type Check = Validation & {
  schema?: BoundSchema;
  value?: Payload;
  /** If it was not checked for lack of input: how to capture that input. */
  recipe?: RecipeId;
  isInDoubt?: boolean;
  isUndecodable?: boolean;
};

export interface CallChecks {
  json: Check;
  parameters: Check;
  inputSchema: Check;
  outputSchema: Check;
}

export const CHECK_NAMES = ['json', 'parameters', 'inputSchema', 'outputSchema'] as const;

export interface CheckedTraffic extends Traffic {
  /** The validator that made the checks. Rules use it for further checks. */
  validator: Validator;
  checks: Map<Call, CallChecks>;
  answerChecks: Map<Answer, Check>;
}

export type Verdict = 'valid' | 'invalid' | 'unparsable' | 'unchecked';
export type OutputVerdict = 'valid' | 'invalid' | 'missing' | 'unchecked';

const PASSED: Check = { state: 'passed', violations: [] };
const FAILED: Check = { state: 'failed', violations: [] };
const GAP = unchecked(
  'The paste leaves part of the value out. Capture all of it, as JSON, to get a verdict.',
  'complete-values',
);
const FREEFORM = unchecked('A custom tool takes free text, so there is no JSON to check.');
const NO_MODEL_CALL = unchecked(
  "Only the MCP side is here. Paste the model's request and response to check the model's side.",
  'model-traffic',
);
const NO_PARAMETERS = unchecked(
  'No definition of this tool is here. Paste the request, or its tools array.',
  'model-traffic',
);
const REQUEST_IN_DOUBT =
  'The reply may belong to several concurrent requests, whose schemas give different verdicts. Log a request id with each request and response.';
const NO_SCHEMA = unchecked('The definition has no schema.');
export const NO_LISTING = unchecked(
  "No MCP definition of this tool is here. Paste the server's tools/list result.",
  'mcp-tool-list',
);
const NO_RESULT = unchecked(
  "No MCP result is here. Paste the tools/call request and the server's response.",
  'mcp-traffic',
);
const NO_OUTPUT_SCHEMA = unchecked('The tool declares no outputSchema.');
const NO_FINAL_RESULT = {
  result: unchecked('The tool reported an error (isError), to which outputSchema does not apply.'),
  'protocol-error': unchecked('The server answered with a protocol error, so there is no result.'),
  'input-required': unchecked('The server asked for more input. The result comes with the retry.'),
  task: unchecked('The call became a task. Paste the tasks/result or tasks/get response that ends it.', 'mcp-traffic'),
  'task-failed': unchecked('The call became a task that failed, so there is no result.'),
  cancelled: unchecked('The call was cancelled, so there is no result.'),
};

function unchecked(reason: string, recipe?: RecipeId): Check {
  return { state: 'unchecked', reason, recipe };
}

/** Runs every check on every call and answer. */
export async function checkTraffic(
  traffic: Traffic,
  validator: Validator,
  onProgress?: OnProgress,
): Promise<CheckedTraffic> {
  validator.forgetBindings();
  const checks = new Map<Call, CallChecks>();
  const calls = checkedCalls(traffic);
  const share = (): number => checks.size / calls.length;
  for (const call of calls) {
    onProgress?.('Checking', share);
    // Only the first use of a schema can return a promise, and an `await` for each check would cost more than the check.
    const [parameters, input, output] = [
      checkParameters(call, validator),
      checkInputSchema(call, validator),
      checkOutput(call, validator),
    ];
    checks.set(call, {
      json: checkJson(call),
      parameters: parameters instanceof Promise ? await parameters : parameters,
      inputSchema: input instanceof Promise ? await input : input,
      outputSchema: output instanceof Promise ? await output : output,
    });
  }
  const answerChecks = new Map<Answer, Check>();
  for (const answer of traffic.answers)
    answerChecks.set(answer, await checkValue(answer.text, validator.bind(answer.schema)));
  return { validator, checks, answerChecks, ...traffic };
}

/** Validates a value, unless it is not JSON or a part of it or of the schema is missing. */
export function checkValue(value: Payload, schema: BoundSchema): Check | Promise<Check> {
  if (value.hasGap) return GAP;
  if (schema.node.hasGap())
    return unchecked(`The paste leaves part of ${schema.field} out. Capture all of it, as JSON.`, 'complete-values');
  if (value.syntaxError)
    return unchecked(`The value is not JSON: ${describeSyntaxError(value.passage.text, value.syntaxError)}.`);
  const validation = schema.validate(value.node!);
  return validation instanceof Promise
    ? validation.then((settled) => checkOf(settled, schema, value))
    : checkOf(validation, schema, value);
}

function checkOf(result: Validation, schema: BoundSchema, value: Payload): Check {
  if (result.state === 'unchecked') return { ...result, schema, value };
  const reason =
    describeUndecodableValue(value) ?? (result.state === 'failed' && describeUndecodableSchema(value, schema.node));
  if (reason) return { state: 'unchecked', reason, recipe: 'text-encoding', isUndecodable: true, schema, value };
  return { state: result.state, violations: result.violations, badFormats: result.badFormats, schema, value };
}

function checkJson(call: Call): Check {
  if (call.model?.step.kind === 'freeform') return FREEFORM;
  if (call.arguments.hasGap) return GAP;
  return call.arguments.syntaxError ? FAILED : PASSED;
}

function checkParameters({ model, modelTool, arguments: sent }: Call, validator: Validator): Check | Promise<Check> {
  if (!model) return NO_MODEL_CALL;
  if (model.step.kind === 'freeform') return FREEFORM;
  if (!modelTool) return NO_PARAMETERS;
  if (!modelTool.input) return NO_SCHEMA;
  const check = checkValue(sent, validator.bind(modelTool.input));
  const { otherRequests } = model.exchange;
  return otherRequests && model.reply ? checkInDoubt(check, sent, modelTool, otherRequests, validator) : check;
}

/** If the reply may belong to other requests, the verdict counts only if their definitions give the same one. */
async function checkInDoubt(
  pending: Check | Promise<Check>,
  value: Payload,
  tool: Tool,
  requests: readonly ModelRequest[],
  validator: Validator,
): Promise<Check> {
  const check = await pending;
  for (const { tools } of check.state === 'unchecked' ? [] : requests) {
    const schema = tools?.find(({ name }) => name === tool.name)?.input;
    if (schema && (await checkValue(value, validator.bind(schema))).state !== check.state)
      return { state: 'unchecked', reason: REQUEST_IN_DOUBT, recipe: 'model-traffic', isInDoubt: true };
  }
  return check;
}

/** With no `tools/call` in the paste, the model's arguments are validated instead. */
function checkInputSchema({ server, serverTool, arguments: sent }: Call, validator: Validator): Check | Promise<Check> {
  return serverTool?.input
    ? checkValue(server?.invocation.arguments ?? sent, validator.bind(serverTool.input))
    : NO_LISTING;
}

function checkOutput({ model, modelTool, server, serverTool }: Call, validator: Validator): Check | Promise<Check> {
  const result = server?.result;
  if (!result) {
    const step = model?.result;
    if (modelTool?.output && step?.content && !step.isError)
      return checkValue(step.content, validator.bind(modelTool.output));
    return serverTool && !serverTool.output ? NO_OUTPUT_SCHEMA : NO_RESULT;
  }
  if (result.kind !== 'result' || result.isError) return NO_FINAL_RESULT[result.kind];
  if (!serverTool) return NO_LISTING;
  if (!serverTool.output) return NO_OUTPUT_SCHEMA;
  return checkStructuredContent(result, validator.bind(serverTool.output));
}

/** Fails, with no `value`, for a result that has no `structuredContent`. */
export function checkStructuredContent(
  { structured, node }: Extract<McpResult, { kind: 'result' }>,
  schema: BoundSchema,
): Check | Promise<Check> {
  if (node.document.nonFinite) return unchecked(`The message has ${node.document.nonFinite.text}, so it is not JSON.`);
  if (structured) return checkValue(Payload.inline(structured), schema);
  return node.hasGap() ? GAP : { ...FAILED, schema };
}

/** Whether the arguments are valid under the model's schema, or under `inputSchema` if that is the only schema. */
export function verdictOf(call: Call, { json, parameters, inputSchema }: CallChecks): Verdict {
  if (json.state === 'failed') return 'unparsable';
  const { state } = call.modelTool?.input ? parameters : inputSchema;
  if (state === 'unchecked') return state;
  return state === 'passed' ? 'valid' : 'invalid';
}

export function outputVerdictOf({ outputSchema: { state, value } }: CallChecks): OutputVerdict {
  if (state === 'failed') return value ? 'invalid' : 'missing';
  return state === 'passed' ? 'valid' : 'unchecked';
}
