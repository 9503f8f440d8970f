import { describe, expect, test } from 'vitest';
import { chat, paste, reportOf, rpc } from '../support';

const mcp = (text, isError) => ({ content: [{ type: 'text', text }], isError });
const outcomeIn = async (...parts) => (await reportOf(...parts)).calls[0].outcome;
const inChat = (result) => [chat.assistant(chat.call('a', 'f', {})), chat.result('a', paste(result))];
const inAnthropic = (result, is_error) => [
  { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'f', input: {} }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: paste(result), is_error }] },
];
const inGemini = (response) => [
  { role: 'model', parts: [{ functionCall: { name: 'f', args: {} } }] },
  { role: 'user', parts: [{ functionResponse: { name: 'f', response } }] },
];

describe('in a format with no error flag', () => {
  test.each([
    'Error: no such user',
    'java.lang.IllegalStateException: closed',
    'An error occurred while running the tool. Please try again.',
    'Error fetching the page: 503',
    '2 validation errors:\n[]',
    { call_error: 'Field required' },
    'MCP error -32602: Invalid arguments',
    'Traceback (most recent call last):\n  File "a.py"',
    'Exit code: 2\nWall time: 0.1 seconds\nOutput:\n',
    'Wall time: 1 seconds\nProcess exited with code 1\nOutput:\n3 passed',
    "{'error': 'No seats'}",
    "meta=None content=[TextContent(type='text', text='No')] isError=True",
    mcp('No seats', true),
    { result: JSON.stringify(mcp('No seats', true)) },
    { type: 'text', text: 'Error: no seats' },
    { error: { code: 7, message: 'No seats' } },
    { error: 'Not found', order_id: 'O-1' },
    { seats: [], success: false },
    { status: 'error', message: 'No seats' },
    { status_code: 503, body: '' },
    { response_status: 'Error', message: 'No data' },
    { output: 'x', metadata: { exit_code: 1 } },
  ])('%j is a failure', async (result) => expect(await outcomeIn(inChat(result))).toBe('failed'));

  test.each([
    '',
    'No error: all 12 checks passed',
    'Standard error: 1.25',
    'Error handling in Go: a guide',
    '# Error: what this page explains',
    'The log has 3 lines with Error: timeout',
    'Exit code: 0\nOutput:\nError: this line is in the file\nExit code: 1',
    mcp('Error: this is a quotation', false),
    { error: null, seats: 3 },
    { error: 0.02, value: 9.8 },
    { success: true, error: 'A cache was skipped' },
    { id: 'job-1', status: 'failed', error: 'Out of memory' },
    [{ status: 'failed' }, { status: 'passed' }],
    { path: 'a.log', content: 'Error: disk full' },
    { output: 'Error: a line of the log', metadata: { exit_code: 0 } },
  ])('%j is not', async (result) => expect(await outcomeIn(inChat(result))).toBe('ok'));
});

const task = { taskId: 't', status: 'working' };
const started = [rpc.call(1, 'f', {}), rpc.result(1, { task })];
const failedTask = { ...task, status: 'failed', statusMessage: 'Rate limit' };
const polled = [rpc.request(2, 'tasks/get', { taskId: 't' }), rpc.result(2, failedTask)];

test.each([
  { title: 'a flag', input: [inAnthropic('No', true)], outcome: 'failed' },
  { title: 'wording without the flag', input: [inAnthropic('Error: a line of the log')], outcome: 'ok' },
  { title: 'a status field without the flag', input: [inAnthropic({ ok: false })], outcome: 'failed' },
  { title: 'a status field in an explicit success', input: [inAnthropic({ ok: false }, false)], outcome: 'ok' },
  { title: 'isError in an explicit success', input: [inAnthropic(mcp('No', true), false)], outcome: 'failed' },
  { title: "Gemini's error key", input: [inGemini({ error: 'No' })], outcome: 'failed' },
  { title: 'an MCP result in Gemini', input: [inGemini({ result: mcp('No', true) })], outcome: 'failed' },
  { title: 'wording in MCP', input: [rpc.call(1, 'f', {}), rpc.result(1, mcp('Error: x'))], outcome: 'ok' },
  { title: 'a running task', input: started, outcome: 'none' },
  { title: 'a failed task', input: [...started, ...polled], outcome: 'failed' },
  { title: 'a task that fails at once', input: [started[0], rpc.result(1, { task: failedTask })], outcome: 'failed' },
])('$title: $outcome', async ({ input, outcome }) => expect(await outcomeIn(...input)).toBe(outcome));

test("a failed task's status does not replace its result", async () => {
  const fetched = [rpc.request(3, 'tasks/result', { taskId: 't' }), rpc.result(3, mcp('Quota of 5 used', true))];
  const messagesIn = async (...parts) => (await reportOf(...parts)).findings.map(({ message }) => message).join();
  expect(await messagesIn(...started, ...polled)).toContain('Rate limit');
  expect(await messagesIn(...started, ...fetched, ...polled)).toContain('Quota of 5 used');
});
