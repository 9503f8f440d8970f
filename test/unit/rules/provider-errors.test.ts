import { expect, test } from 'vitest';
import { TIDE } from '../formats/support';
import { WIRES } from '../formats/wires';
import { analysisOf, chat, paste, textAt } from '../support';

const error = (message, rest = {}) => ({ error: { message, ...rest } });
const names = ['moon', 'tide'];
const calls = [
  { id: 'call_a', name: 'tide', sent: { port: 'A' } },
  { id: 'call_b', name: 'tide', sent: { port: 'B' } },
];
const openAi = chat.request(names.map((name) => chat.tool(name, TIDE)));
const anthropic = {
  ...WIRES.anthropic.request(TIDE, calls),
  tools: names.map((name) => ({ name, input_schema: TIDE })),
};
const gemini = {
  contents: [{ parts: [{ text: 'Go.' }] }],
  tools: [{ functionDeclarations: names.map((name) => ({ name, parameters: TIDE })) }],
};
const bedrock = {
  messages: [],
  toolConfig: { tools: names.map((name) => ({ toolSpec: { name, inputSchema: { json: TIDE } } })) },
};
const SCHEMA = JSON.stringify(TIDE);

async function findingsOf(...parts) {
  const { findings } = await analysisOf(...parts);
  const own = findings.filter(({ rule }) => rule.startsWith('provider-error/'));
  return own.map((finding) => ({ ...finding, at: textAt(paste(...parts), finding.place) }));
}

test.each([
  {
    title: 'Anthropic',
    request: anthropic,
    rejection: error('tools.1.custom.input_schema: JSON schema is invalid.'),
    at: SCHEMA,
  },
  {
    title: 'OpenAI',
    request: openAi,
    rejection: error('String does not match pattern.', { param: 'tools[1].function.name' }),
    at: '"tide"',
  },
  {
    title: 'Gemini',
    request: gemini,
    rejection: [
      error(
        '* GenerateContentRequest.tools[0].function_declarations[1].parameters.properties[port].items: missing field.',
      ),
    ],
    at: '{"type":"string"}',
  },
  {
    title: 'Gemini, by number',
    request: gemini,
    rejection: error(`Unknown name "const" at 'tools[0].function_declarations[1].parameters.properties[0].value'`),
    at: '{"type":"string"}',
  },
  {
    title: 'Gemini behind a gateway',
    request: openAi,
    rejection: error('Provider returned error', {
      metadata: { raw: JSON.stringify(error('function_declarations[1].name: Invalid')) },
    }),
    at: /"tide"/,
  },
  {
    title: 'Bedrock',
    request: bedrock,
    rejection: { message: 'The value at toolConfig.tools.1.toolSpec.inputSchema.json.type must be object.' },
    at: '"object"',
  },
  {
    title: 'Bedrock, counting from 1',
    request: bedrock,
    rejection: { message: "Value at 'toolConfig.tools.2.member.toolSpec.name' failed to satisfy constraint" },
    at: '"tide"',
  },
  {
    title: 'a bare tools array',
    request: anthropic.tools,
    rejection: error('tools.1.custom.input_schema: invalid'),
    at: SCHEMA,
  },
])('names the tool that $title gives by position, above or below the request', async ({ request, rejection, at }) => {
  for (const parts of [
    [request, rejection],
    [rejection, request],
  ]) {
    const found = await findingsOf(...parts);
    expect(found).toMatchObject([{ rule: 'provider-error/refused', severity: 'error', tool: 'tide' }]);
    expect(found[0].at).toMatch(at);
    expect(found[0].message).toContain('the tool tide');
  }
});

test.each([
  {
    message: 'messages.1.content.1.tool_use.id: String should match pattern',
    subject: 'the call of tide (call_b)',
    at: '"call_b"',
  },
  {
    message: 'messages.2.content.1: unexpected tool_use_id',
    subject: 'the result of tide (call_b)',
    at: '{"type":"tool_result","tool_use_id":"call_b","content":"high"}',
  },
  {
    message: 'messages.1: `tool_use` ids were found without `tool_result` blocks immediately after: call_b.',
    subject: 'the call of tide (call_b),',
    at: '{"type":"tool_use","id":"call_b"',
  },
  { message: 'No result for call_b.', subject: 'the call of tide (call_b)', at: '{"type":"tool_use","id":"call_b"' },
])('names the call in $message', async ({ message, subject, at }) => {
  const [finding, ...others] = await findingsOf(anthropic, error(message));
  expect([finding.call?.id, finding.at.slice(0, at.length), others]).toEqual(['call_b', at, []]);
  expect(finding.message).toContain(subject);
});

test.each([
  {
    title: 'alone',
    parts: [error('tools.47.custom.input_schema: invalid')],
    advice: 'Paste the request body, or its tools array',
  },
  {
    title: 'as a line of text',
    parts: [
      'API Error: 400 {"type":"error","error":{"type":"invalid_request_error","message":"messages.5.content.0: unexpected"}}',
    ],
    advice: 'or its messages',
  },
  {
    title: 'beside another request',
    parts: [anthropic, error('tools.47.custom.input_schema: invalid')],
    advice: 'has no such tool',
  },
  {
    title: 'through a gateway',
    parts: [WIRES['openai-chat'].request(TIDE, calls), error('messages.1: `tool_use` ids are odd')],
    advice: 'after any gateway',
  },
])('says what to paste for a position $title', async ({ parts, advice }) => {
  expect(await findingsOf(...parts)).toMatchObject([
    { rule: 'provider-error/unresolved', message: expect.stringContaining(advice) },
  ]);
});

test('counts the positions past the limit', async () => {
  const lines = Array.from({ length: 23 }, () => '* tools[0].function_declarations[1].name: Invalid');
  const findings = await findingsOf(
    gemini,
    error(lines.map((line, i) => line.replace('.name', `.parameters.properties[p${i}]`)).join('\n')),
  );
  expect(findings).toHaveLength(20);
  expect(findings.at(-1).message).toContain('and 3 more positions');
});

test('quotes any other error once, with what the model wrote', async () => {
  const rejection = error('No usable output.', { failed_generation: '<function=tide>' });
  expect(await findingsOf(openAi, rejection, openAi, rejection)).toMatchObject([
    { rule: 'provider-error/other', severity: 'error', message: expect.stringContaining('<function=tide>') },
  ]);
});

test.each([
  {
    title: "a tool's own error",
    parts: [
      chat.request(
        [],
        [chat.assistant(chat.call('c', 'tide', {})), chat.result('c', JSON.stringify(error('tools.0 is down')))],
      ),
    ],
  },
  { title: 'a JSON-RPC error', parts: [{ jsonrpc: '2.0', id: 1, ...error('tools.0 is down') }] },
  {
    title: "an application's error",
    parts: [
      { level: 'error', ...error('Connection reset') },
      { type: 'error', message: 'No such user' },
    ],
  },
  { title: 'a log line', parts: [{ message: 'started' }] },
])("$title is not a provider's", async ({ parts }) => {
  expect(await findingsOf(...parts)).toEqual([]);
});
