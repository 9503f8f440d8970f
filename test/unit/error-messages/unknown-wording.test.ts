import { describe, expect, test } from 'vitest';
import { analysisOf, reportOf } from '../support';

const firstFinding = async (text) => (await reportOf(text)).findings[0];
const rejected = (message) => JSON.stringify({ error: { message, type: 'invalid_request_error' } });
const NO_CALL = "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'";

// prettier-ignore
test.each([
  { text: "Missing required parameter 'port' for tool tide_table", rule: 'arguments/required', says: '/port is missing, but tide_table' },
  { text: 'MCP error -32603: "port" is required', rule: 'arguments/required', says: '/port' },
  { text: "Tool call failed: unknown argument 'day'", rule: 'arguments/unknown-key', says: '/day' },
  { text: "Tool error: parameter 'days' must be an integer, got string", rule: 'arguments/type', says: '/days is a string' },
  { text: "ValueError: Tool 'tides' does not exist", rule: 'conversation/unknown-tool', says: '"tides"' },
  { text: 'Could not parse tool call: no closing brace', rule: 'syntax/provider-gave-up', says: 'no closing brace' },
  { text: "Error running tool: 'NoneType' object has no attribute 'get'", rule: 'results/tool-error', says: 'own code' },
  { text: 'tide>\n<parameter=port>\nBrest\n</parameter>\n</function>', rule: 'conversation/broken-markup', says: 'opening tag' },
  { text: 'Invalid parameters for tide: port: Expected string, received number', rule: 'arguments/type', says: 'tide wants' },
  { text: 'Expected string, received object (at content[0].text)', rule: 'results/content', says: '/content/0/text' },
  { text: '[{"code":"invalid_type","expected":"array","received":"undefined","path":["content"],"message":"Required"}]', rule: 'results/content', says: 'the server built' },
  { text: '1 validation error for Read the tideSchema\nport\n  field required (type=value_error.missing).', rule: 'arguments/required', says: '/port' },
  { text: '{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"json","json":{}}]}}', rule: 'results/content', says: 'json' },
  { text: 'MCP server tides: spawn uvx ENOENT', rule: 'mcp/request-failed', says: 'absolute path' },
  { text: 'McpError: MCP error -32001: Request timed out', rule: 'mcp/request-failed', says: 'time limit' },
  { text: 'Bad Request: Unsupported protocol version: 2025-11-25', rule: 'mcp/request-failed', says: 'in common' },
  { text: rejected('Tool call c1 has no matching tool response'), rule: 'conversation/unanswered-call', says: 'no result' },
  { text: rejected('Tool message 3 does not follow a tool call'), rule: 'conversation/orphan-result', says: 'no call' },
  { text: rejected('Duplicate function name: tide'), rule: 'definition/duplicate', says: 'same name' },
  { text: rejected("'a.b' does not match '^[a-z]+$' - 'messages.2.tool_calls.0.function.name'"), rule: 'request/call', says: 'invalid name' },
  { text: rejected("Extra inputs are not permitted, field: 'messages[2].tool_calls[0].cost'"), rule: 'request/call', says: 'does not define' },
  { text: rejected("Unknown name 'lazy' at 'tools[0].function_declarations[1]'"), rule: 'provider-error/unresolved', says: 'Remove the field' },
  { text: rejected("role 'tool' is not supported"), rule: 'request/result', says: 'role tool' },
  { text: '[{"code":"invalid_literal","expected":"2.0","path":["jsonrpc"],"message":"Invalid literal value"}]', rule: 'mcp/envelope', says: 'jsonrpc' },
  { text: 'Invalid option: expected one of "string"|"number"|"integer"|"boolean"|"array"|"object"', rule: 'definition/invalid', says: 'definition' },
  { text: "Tool failed: Missing argument for function parameter (Parameter 'port')", rule: 'arguments/required', says: '/port' },
  { text: "Tool error: Value cannot be null. (Parameter 'toolCallId')", rule: 'conversation/wrong-result-id', says: 'has no id' },
  { text: 'Tool error: Invalid parameters: Give a port or a position, not both.', rule: 'arguments/invalid', says: 'not both' },
  { text: "Input validation error: rest', 'Cork']' is not of type 'integer'", rule: 'arguments/type', says: 'integer' },
  { text: 'MCP error -32603: keyValidator._parse is not a function', rule: 'mcp/request-failed', says: 'versions of Zod' },
  { text: String.raw`error parsing tool call: raw='{\"port\": 1}]', err=invalid character ']' after top-level value`, rule: 'syntax/unbalanced', says: ']' },
  { text: rejected('Too many tools: 400'), rule: 'definition/refused', says: 'more tools' },
  { text: 'HarbourError: invalid tool schema: cannot resolve $ref', rule: 'definition/refused', says: 'in place of the $ref' },
  { text: `400 - {\\'error\\': {\\'message\\': "${NO_CALL}", \\'ty`, rule: 'conversation/orphan-result', says: `"${NO_CALL}` },
  { text: '[{"role":"user","content":"Hi"},{"role":"assistant","tool_calls":[{"id":"c1","name":"tide","arguments":"{}"}]},{"role":"tool","tool_call_id":"c1","content":"2 m"}]', rule: 'request/call', says: 'has no function' },
])('$rule: $text', async ({ text, rule, says }) => {
  expect(await firstFinding(text)).toMatchObject({ rule, message: expect.stringContaining(says) });
});

test.each([
  "Error: Missing required parameter 'Bucket'",
  "setuptools error: unknown argument 'zip_safe'",
  'Error: spawn git ENOENT',
  'error in [tool.poetry]: "name" is required',
  "Error: Tool 'ef' not found. Run dotnet tool restore",
  "Error: function 'main' not found",
  "Error: required tool 'cmake' not found in PATH",
  'error: Circular reference detected in schema',
  'ssl.SSLError: unsupported protocol version',
])('%j is not read', async (text) => {
  expect((await analysisOf(text)).sources[0].readAs.size).toBe(0);
});

// prettier-ignore
describe.each([
  { rule: 'arguments/required', text: 'Invalid arguments for tool tide: [\n{\n"code": "invalid_type",\n"expected": "string",\n"received": "undefined",\n"path": ["port"],\n"message": "Required"\n}\n]' },
  { rule: 'conversation/orphan-result', text: `Error code: 400 - {'error': {'message': "${NO_CALL}", 'param': None}}` },
  { rule: 'syntax/trailing-comma', text: `error parsing tool call: raw='{"port": 1,}', err=invalid character '}'` },
  { rule: 'conversation/call-as-text', text: '<tool_call>\n<function=tide>\n<parameter=port>\nBrest\n</parameter>\n</function>\n</tool_call>' },
])('$rule stays the first finding', ({ rule, text }) => {
  test.each([
    { form: 'a Python log', changed: text.replace(/^/gm, '2026-03-04 10:11:12,345 - app.agent - ERROR - ') },
    { form: 'a container log', changed: text.replace(/^/gm, 'api-1  | ') },
    { form: 'a JSON log', changed: JSON.stringify({ level: 'error', msg: text }) },
    { form: 'a code fence under a title', changed: `Tool fails\r\n\r\n\`\`\`\r\n${text}\r\n\`\`\`` },
  ])('in $form', async ({ changed }) => {
    expect((await firstFinding(changed))?.rule).toBe(rule);
  });
});
