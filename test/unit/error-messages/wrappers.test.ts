import { expect, test } from 'vitest';
import { chat, reportOf } from '../support';

const STRINGIFIED = `\nports\n  Input should be a valid list [type=list_type, input_value='["A"]', input_type=str]`;
const pydantic = (model) => `1 validation error for ${model}${STRINGIFIED}`;
const traceback = `Traceback (most recent call last):\n${'  File "/app/parser.py", line 8, in parse\n    json.loads(text)\n'.repeat(9)}`;
const EXTRA_DATA = 'json.decoder.JSONDecodeError: Extra data: line 1 column 9 (char 8)';
const OLLAMA = `error parsing tool call: raw='{"port":"A",}', err=invalid character '}' looking for beginning of object key string`;
const problemsOf = async (...parts) =>
  (await reportOf(...parts)).findings.filter(({ severity }) => severity !== 'note');

test.each([
  { text: `Error executing tool tide: ${pydantic('tideArguments')}`, rule: 'arguments/stringified', tool: 'tide' },
  { text: `Error executing tool tide: ${pydantic('tideOutput')}`, rule: 'output/stringified', tool: 'tide' },
  { text: 'Unknown tool: tides', rule: 'conversation/unknown-tool', tool: 'tides' },
  { text: `ToolError: ${pydantic('call[tide]')}`, rule: 'arguments/stringified', tool: 'tide' },
  {
    text: `MCP server "tides": Unexpected token 'S', "Starting s"... is not valid JSON`,
    rule: 'source/stray-stdout',
    says: 'Starting s',
  },
  {
    text: `Invalid input for tool tide: JSON parsing failed: Text: {"port": "A",}.\nError message: Expected double-quoted property name in JSON at position 13`,
    rule: 'syntax/trailing-comma',
    tool: 'tide',
  },
  {
    text: "Model tried to call unavailable tool 'tides'. Available tools: moon, tide.",
    rule: 'conversation/unknown-tool',
    tool: 'tides',
    says: /\btide\b/,
  },
  {
    text: `Function tide arguments:\n\n{'port': 'A'}\n\nare not valid JSON.`,
    rule: 'syntax/python-literal',
    tool: 'tide',
  },
  {
    text: 'Invalid json output: {"a": "\\*"}\nFor troubleshooting, visit: x',
    rule: 'syntax/bad-escape',
    says: 'answer',
  },
  {
    text: `Error invoking tool 'tide' with kwargs {'ports': '["A"]'} with error:\n ports: Input should be a valid list\n Please fix the error and try again.`,
    rule: 'arguments/stringified',
    tool: 'tide',
  },
  {
    text: 'Error: tides is not a valid tool, try one of [moon, tide].',
    rule: 'conversation/unknown-tool',
    tool: 'tides',
  },
  {
    text: 'Received tool input did not match expected schema',
    rule: 'arguments/invalid',
    says: 'verboseParsingErrors',
  },
  { text: "Model output doesn't fit required format", rule: 'answer/invalid', says: 'output parser' },
  { text: `Invalid JSON input for tool tide: ${pydantic('tide_args')}`, rule: 'arguments/stringified', tool: 'tide' },
  { text: 'Invalid JSON input for tool tide: {"port":"A"}{"port":"B"}', rule: 'syntax/concatenated', tool: 'tide' },
  {
    text: 'ModelBehaviorError: Tool tides not found in agent Harbour',
    rule: 'conversation/unknown-tool',
    tool: 'tides',
  },
  {
    text: `${pydantic('tide')}\n${traceback}UnexpectedModelBehavior: Tool 'tide' exceeded max retries count of 1`,
    rule: 'arguments/stringified',
    tool: 'tide',
  },
  {
    text: "Failed to parse tool call arguments for tool 'tide' (chat completions). Error: Unterminated string starting at: line 1 column 9 (char 8)",
    rule: 'syntax/cut-off',
    tool: 'tide',
  },
  { text: `ResponseError: ${OLLAMA} (status code: 500)`, rule: 'syntax/trailing-comma' },
  { text: JSON.stringify({ error: OLLAMA }), rule: 'syntax/trailing-comma' },
  {
    text: 'level=WARN msg="qwen tool call parsing failed" error="XML syntax error on line 7: element <parameter> closed by </function>"',
    rule: 'syntax/provider-gave-up',
    says: 'closed by </function>',
  },
  {
    text: `{"error":{"code":500,"message":"Failed to parse tool call arguments as JSON: [json.exception.parse_error.101] parse error at line 1, column 27: syntax error while parsing value - invalid string: missing closing quote; last read: '\\"A'","type":"server_error"}}`,
    rule: 'syntax/cut-off',
    says: 'calls in the history',
  },
  {
    text: `Error in extracting tool call from response.\n${traceback}${EXTRA_DATA}`,
    rule: 'syntax/concatenated',
    says: "the model's arguments",
  },
  {
    text: 'WARNING Model attempted to call undefined function: tides',
    rule: 'conversation/unknown-tool',
    tool: 'tides',
  },
  {
    text: 'Failed to parse tool call: Extra content after end of tool call',
    rule: 'syntax/provider-gave-up',
    says: 'Extra content',
  },
  {
    text: `Error code: 400 - {'error': {'message': "parameters for tool tide did not match schema: errors: [missing properties: 'port']", 'type': 'invalid_request_error'}}`,
    rule: 'arguments/required',
    tool: 'tide',
  },
  {
    text: 'InputValidationError: Write failed due to the following issue:\nThe required parameter `content` is missing',
    rule: 'arguments/required',
    tool: 'Write',
  },
  {
    text: 'Failed to parse arguments for tool "tide": params requires property "port"',
    rule: 'arguments/required',
    tool: 'tide',
  },
  { text: "Tool 'tide' exceeded max retries count of 1", rule: 'arguments/invalid', tool: 'tide', says: 'every retry' },
  { text: 'Conversion from JSON to java.lang.String failed', rule: 'arguments/invalid', says: "the tool's definition" },
  {
    text: '[{"code":"invalid_literal","expected":"object","path":["tools",1,"inputSchema","type"],"message":"Invalid literal value"}]',
    rule: 'definition/invalid',
    says: 'tool number 2 lacks "type": "object"',
  },
])('$rule: $text', async ({ text, rule, tool = null, says = '' }) => {
  const problems = await problemsOf(text);
  expect(problems.map((problem) => [problem.rule, problem.tool ?? null])).toEqual([[rule, tool]]);
  expect(problems[0].message).toMatch(says);
});

test("a tool's own failed request is not output to stdout", async () => {
  const problems = await problemsOf(`MCP error -32603: Unexpected token 'U', "Unauthorized" is not valid JSON`);
  expect(problems.map(({ rule }) => rule)).not.toContain('source/stray-stdout');
});

test("a message in a provider's error is a warning if the retry succeeded", async () => {
  const request = chat.request([chat.tool('tide', { type: 'object' })]);
  const reply = chat.response(chat.assistant(chat.call('a', 'tide', {})));
  const problems = await problemsOf(request, { error: OLLAMA }, request, reply);
  expect(problems).toMatchObject([{ rule: 'syntax/trailing-comma', severity: 'warning' }]);
});
