import { expect, test } from 'vitest';
import { WORDINGS } from '../../../src/core/formats/errors/wordings';
import { adviceFor } from '../../../src/core/rules/provider-errors/causes';
import { TIDE } from '../formats/support';
import { reportOf, chat, rpc } from '../support';

const error = (message) => ({ error: { message, type: 'invalid_request_error' } });
const problemsOf = async (...parts) =>
  (await reportOf(...parts)).findings.filter(({ severity }) => severity !== 'note');
const GEMINI = 'tools[0].function_declarations[4].parameters.properties';

test('every known message names a rule that its target has', () => {
  const causes = WORDINGS.flatMap(({ messages = [] }) => messages.map(([, cause]) => cause));
  expect(causes.filter((cause) => typeof cause !== 'string' && !adviceFor(cause))).toEqual([]);
});

test.each([
  {
    text: "Invalid schema for function 'tide': In context=('properties', 'ports'), array schema missing items.",
    rule: 'definition/refused',
    says: /OpenAI rejects tide at \/properties\/ports.*Give it an items schema/,
  },
  {
    text: "Invalid schema for function 'tide': In context=(), 'required' is required to be supplied and to be an array including every key in properties. Missing 'day'.",
    rule: 'definition/refused',
    says: /OpenAI strict rejects tide: .*'day'.*List every property in required/,
  },
  {
    text: `Invalid JSON payload received. Unknown name "const" at '${GEMINI}[1].value': Cannot find field.`,
    rule: 'definition/refused',
    says: /const.*use parametersJsonSchema.*tools\/list/,
  },
  {
    text: `Invalid JSON payload received. Unknown name "type" at '${GEMINI}[1].value': Proto field is not repeating, cannot start list.`,
    rule: 'definition/refused',
    says: /Give one type/,
  },
  {
    text: 'tools.3.custom.name: String should have at most 64 characters',
    rule: 'definition/name',
    says: /at most 64 letters/,
  },
  { text: 'tools: Tool names must be unique.', rule: 'definition/duplicate', says: /Anthropic rejects/ },
  {
    text: 'messages.8: `tool_use` ids were found without `tool_result` blocks immediately after: toolu_1.',
    rule: 'conversation/unanswered-call',
    says: /toolu_1.*Send a result for every call.*start a new conversation/,
  },
  {
    text: "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'",
    rule: 'conversation/orphan-result',
    says: /Restore the call/,
  },
  { text: 'Tool call id has to be defined.', rule: 'conversation/wrong-result-id', says: /the id of its call/ },
  {
    text: 'Function call is missing a thought_signature in functionCall parts.',
    rule: 'request/missing-reasoning',
    says: /exactly as the model returned it/,
  },
  {
    text: 'The toolConfig field must be defined when using toolUse',
    rule: 'request/missing-tools',
    says: /Send the tools/,
  },
])('explains $text', async ({ text, rule, says }) => {
  for (const part of [text, error(text)])
    expect(await problemsOf(part)).toMatchObject([{ rule, severity: 'error', message: expect.stringMatching(says) }]);
});

test('gives one finding for each cause of an error', async () => {
  const lines = ['[a].items: missing field.', '[b].items: missing field.', '[c].enum: only allowed for STRING type'];
  const findings = await problemsOf(error(lines.map((line) => `* GenerateContentRequest.${GEMINI}${line}`).join('\n')));
  expect(findings.map(({ message }) => /properties\[(\w)\]/.exec(message)[1])).toEqual(['a', 'c']);
});

test('names the listed tool that a prefix makes too long', async () => {
  const tools = ['tide', 'tide_table_for_every_port_on_the_north_coast'].map((name) => ({ name, inputSchema: TIDE }));
  const [first] = await problemsOf(
    error('tools.9.custom.name: String should have at most 64 characters'),
    rpc.result(1, { tools }),
  );
  expect(first.message).toContain(`${tools[1].name}, which leaves 20 characters`);
});

const request = chat.request([chat.tool('tide', TIDE)]);
const reply = chat.response(chat.assistant(chat.call('a', 'tide', { port: 'A' })));
const other = { ...request, messages: [{ role: 'user', content: 'Another task.' }] };

test.each([
  { title: 'no retry', parts: [request, error('Overloaded')], severity: 'error' },
  { title: 'a retry that succeeded', parts: [request, error('Overloaded'), request, reply], severity: 'warning' },
  { title: 'a reply in another conversation', parts: [request, error('Overloaded'), other, reply], severity: 'error' },
  {
    title: "Bedrock's bare message",
    parts: [{ modelId: 'nova', messages: [{ role: 'user', content: [{ text: 'Go.' }] }] }, { message: 'Too long.' }],
    severity: 'error',
  },
])('a rejected request with $title has the severity $severity', async ({ parts, severity }) => {
  expect(await problemsOf(...parts)).toMatchObject([{ rule: 'provider-error/other', severity }]);
});
