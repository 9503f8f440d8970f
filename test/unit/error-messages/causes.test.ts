import { expect, test } from 'vitest';
import { analysisOf, reportOf, rpc } from '../support';

const problemsOf = async (...parts) =>
  (await reportOf(...parts)).findings.filter(({ severity }) => severity !== 'note');
const rejected = (message) => JSON.stringify({ error: { message, type: 'invalid_request_error' } });
const posted = (status, message) =>
  `Error POSTing to endpoint (HTTP ${status}): ${JSON.stringify(rpc.error(null, -32000, message))}`;
const NO_ITEMS = "Invalid schema for function 'tide': In context=('properties', 'ports'), array schema missing items.";

// prettier-ignore
test.each([
  { text: posted(400, 'Bad Request: Server not initialized'), rule: 'mcp/request-failed', says: 'sends initialize again' },
  { text: 'Error POSTing to endpoint (HTTP 404): unknown session', rule: 'mcp/request-failed', says: "client's session" },
  { text: posted(406, 'Not Acceptable: Client must accept text/event-stream'), rule: 'mcp/request-failed', says: 'Accept header' },
  { text: 'McpError: MCP error -32000: Connection closed', rule: 'mcp/request-failed', says: 'ended before it answered' },
  { text: 'MCP error -32601: tools not supported', rule: 'mcp/request-failed', says: 'tools capability' },
  { text: 'serde error: data did not match any variant of untagged enum JsonRpcMessage', rule: 'mcp/envelope', says: 'top level' },
  { text: 'Error executing tool tide: division by zero', rule: 'results/tool-error', says: /own code.*division by zero/ },
  { text: 'MCP tides: Expected "," or "]" after array element in JSON at position 5', rule: 'source/stray-stdout', says: 'stderr' },
  { text: 'Unexpected non-whitespace character after JSON at position 4', rule: 'syntax/invalid', says: 'log line' },
  { text: 'bad arguments: unexpected end of JSON input', rule: 'syntax/cut-off', says: 'empty' },
  { text: "invalid character '}' after array element", rule: 'syntax/unbalanced', says: 'does not match' },
  { text: 'Failed to parse the request body as JSON: expected value at line 1 column 90', rule: 'syntax/invalid', says: 'the host built' },
  { text: 'Malformed tool call arguments: EOF while parsing a list at line 1 column 9', rule: 'syntax/cut-off', says: "model's arguments" },
  { text: 'The tide tool was called with invalid arguments: ✖ Unrecognized key: "day"', rule: 'arguments/unknown-key', says: 'tide' },
  { text: 'Validation failed for tool "tide":\n  - port: must have required properties port\n\nReceived arguments: {}', rule: 'arguments/required', says: 'are empty' },
  { text: "Error executing tool tide: tide() got an unexpected keyword argument 'day'", rule: 'arguments/unknown-key', says: '/day' },
  { text: "Error executing tool tide: tide() missing 1 required positional argument: 'port'", rule: 'arguments/required', says: '/port' },
  { text: "The arguments dictionary is missing a value for the required parameter 'port'.", rule: 'arguments/required', says: '/port' },
  { text: 'No enum constant app.Unit.feet\n\tat org.springframework.ai.tool.method.MethodToolCallback.buildTypedArgument(M.java:1)', rule: 'arguments/enum', says: '"feet"' },
  { text: "The LLM is trying to call the 'tides' tool, but no such tool exists.", rule: 'conversation/unknown-tool', says: 'tides' },
  { text: 'MCP error -32603: [{"code":"invalid_type","expected":"object","received":"string","path":["params","arguments"],"message":"Expected object, received string"}]', rule: 'mcp/call-params', says: 'the host built' },
  { text: '1 validation error for ToolMessage\ntool_call_id\n  Input should be a valid string [type=string_type, input_value=None, input_type=NoneType]', rule: 'conversation/wrong-result-id', says: 'has no id' },
  { text: 'The argument schema for tool tide is incompatible with gemini-3-pro.', rule: 'definition/refused', says: 'tools/list' },
  { text: "Invalid schema for function 'tide': True is not of type 'array'.", rule: 'definition/refused', says: 'has true where a list must be' },
  { text: "Invalid schema for function 'tide': In context=(), 'string' is not of type 'object', 'boolean'.", rule: 'definition/refused', says: "has 'string' where a schema must be" },
  { text: "tools.2.custom.input_schema: Invalid $ref in schema: '#/$defs/Port' does not exist.", rule: 'definition/refused', says: 'points to #/$defs/Port' },
  { text: rejected('tools[0].function_declarations[2].name: [FIELD_INVALID] Invalid function name.'), rule: 'definition/name', says: '[2].name' },
  { text: rejected("Invalid 'tools': empty array."), rule: 'provider-error/other', says: 'empty list of tools' },
  { text: rejected("Unknown parameter: 'tools[1].cache_control'."), rule: 'provider-error/unresolved', says: 'Remove the field' },
  { text: rejected('Please use a valid role: user, model.'), rule: 'provider-error/other', says: 'with the role user' },
  { text: 'Function calling config is set without function_declarations.', rule: 'conversation/tool-choice', says: 'defines none' },
  { text: rejected('messages.4.content: Conversation blocks and tool result blocks cannot be provided in the same turn.'), rule: 'request/turn-order', says: 'results alone' },
  { text: rejected('mismatch between tool calls and tool results'), rule: 'conversation/unanswered-call', says: 'no result' },
  { text: '{"error":{"message":"Failed to call a \nfunction.","failed_gen\neration":"tide{}</function>"}}', rule: 'syntax/provider-gave-up', says: 'wrote "tide{}</function>"' },
  { text: '<|python_start|>{"name": "tide", "parameters": {}}<|python_end|>', rule: 'conversation/call-as-text', says: 'llama4_json' },
  { text: JSON.stringify({ content: [{ type: 'text', text: '<tool_call>{"name": "tide", "arguments": {}}</tool_call>' }] }), rule: 'conversation/call-as-text', says: 'hermes' },
])('$rule: $text', async ({ text, rule, says }) => {
  const problems = await problemsOf(text);
  expect(problems.map((problem) => problem.rule)).toEqual([rule]);
  expect(problems[0].message).toMatch(says);
});

test.each([
  { where: 'the message', parts: [rpc.error(1, -32603, `Error code: 400 - ${rejected(NO_ITEMS)}`)] },
  {
    where: 'the data',
    parts: [{ jsonrpc: '2.0', id: 1, error: { code: -32603, message: 'Internal error', data: { details: NO_ITEMS } } }],
  },
  { where: "a call's error", parts: [rpc.call(1, 'ask', {}), rpc.error(1, -32603, NO_ITEMS)] },
])("a provider's error in $where of a JSON-RPC error gives its cause, and nothing else", async ({ parts }) => {
  expect(await problemsOf(...parts)).toMatchObject([
    { rule: 'definition/refused', message: expect.stringMatching(/passes on.*Give it an items schema/) },
  ]);
});

test("a tool's own session is not the MCP session", async () => {
  const problems = await problemsOf(rpc.call(1, 'click', {}), rpc.error(1, -32603, 'Session not found'));
  expect(problems.map(({ rule }) => rule)).toEqual(['results/protocol-error']);
});

test('a single result that was copied from a history is not an orphan, and its error is read', async () => {
  const content = "Invalid arguments for tool 'tide': tide() got an unexpected keyword argument 'day'";
  const problems = await problemsOf({ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content }] });
  expect(problems).toMatchObject([{ rule: 'arguments/unknown-key', tool: 'tide' }]);
});

test("another program's validator error is only a warning", async () => {
  const problems = await problemsOf('error: unable to decode "pod.yaml": json: unknown field "replica"');
  expect(problems).toMatchObject([{ severity: 'warning', message: expect.stringContaining('or other data') }]);
});

const TEMPLATE = `{%- for call in message.tool_calls %}{%- if call %}{{- '[TOOL_CALLS] [{"name": "' + call.name + '", "arguments": {}}]' }}{%- endif %}
{{- '<tool_call>{"name": "tide", "arguments": {}}</tool_call>' }}{%- endfor %}`;

test.each([
  "TypeError: plot() got an unexpected keyword argument 'colour'",
  'java.lang.IllegalArgumentException: No enum constant app.Colour.pink',
  'redis: Connection closed, session expired',
  '1 validation error for Agent\nhook\n  Input should be callable [type=callable_type, input_value=1, input_type=int]',
  TEMPLATE,
  JSON.stringify({ chat_template: TEMPLATE }),
])('%j is not read', async (text) => {
  expect((await analysisOf(text)).sources[0].readAs.size).toBe(0);
});

test('a call after a chat template is read', async () => {
  const { calls, textCalls } = await analysisOf(
    `${TEMPLATE}\n\n<tool_call>{"name": "moon", "arguments": {}}</tool_call>`,
  );
  expect([...calls, ...textCalls].map(({ name }) => name)).toEqual(['moon']);
});

test("a wrapper's quote does not include the next opening", async () => {
  const opening = 'Function tide arguments: ';
  const problems = await problemsOf(`${opening.repeat(50)}{"port": 1,} are not valid JSON`);
  expect(problems).toMatchObject([{ rule: 'syntax/trailing-comma' }]);
});
