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
  ['Anthropic', anthropic, error('tools.1.custom.input_schema: JSON schema is invalid.'), SCHEMA],
  ['OpenAI', openAi, error('String does not match pattern.', { param: 'tools[1].function.name' }), '"tide"'],
  [
    'Gemini',
    gemini,
    [
      error(
        '* GenerateContentRequest.tools[0].function_declarations[1].parameters.properties[port].items: missing field.',
      ),
    ],
    '{"type":"string"}',
  ],
  [
    'Gemini, by number',
    gemini,
    error(`Unknown name "const" at 'tools[0].function_declarations[1].parameters.properties[0].value'`),
    '{"type":"string"}',
  ],
  [
    'Gemini behind a gateway',
    openAi,
    error('Provider returned error', {
      metadata: { raw: JSON.stringify(error('function_declarations[1].name: Invalid')) },
    }),
    /"tide"/,
  ],
  [
    'Bedrock',
    bedrock,
    { message: 'The value at toolConfig.tools.1.toolSpec.inputSchema.json.type must be object.' },
    '"object"',
  ],
  [
    'Bedrock, counting from 1',
    bedrock,
    { message: "Value at 'toolConfig.tools.2.member.toolSpec.name' failed to satisfy constraint" },
    '"tide"',
  ],
  ['a bare tools array', anthropic.tools, error('tools.1.custom.input_schema: invalid'), SCHEMA],
])('names the tool that %s gives by position, above or below the request', async (_, request, refusal, at) => {
  for (const parts of [
    [request, refusal],
    [refusal, request],
  ]) {
    const found = await findingsOf(...parts);
    expect(found).toMatchObject([{ rule: 'provider-error/refused', severity: 'error', tool: 'tide' }]);
    expect(found[0].at).toMatch(at);
    expect(found[0].message).toContain('the tool tide');
  }
});

test.each([
  ['messages.1.content.1.tool_use.id: String should match pattern', 'the call of tide (call_b)', '"call_b"'],
  [
    'messages.2.content.1: unexpected tool_use_id',
    'the result of tide (call_b)',
    '{"type":"tool_result","tool_use_id":"call_b","content":"high"}',
  ],
  [
    'messages.1: `tool_use` ids were found without `tool_result` blocks immediately after: call_b.',
    'the call of tide (call_b),',
    '{"type":"tool_use","id":"call_b"',
  ],
  ['No result for call_b.', 'the call of tide (call_b)', '{"type":"tool_use","id":"call_b"'],
])('names the call in %s', async (message, subject, at) => {
  const [finding, ...others] = await findingsOf(anthropic, error(message));
  expect([finding.call?.id, finding.at.slice(0, at.length), others]).toEqual(['call_b', at, []]);
  expect(finding.message).toContain(subject);
});

test.each([
  ['alone', [error('tools.47.custom.input_schema: invalid')], 'Paste the request body, or its tools array'],
  [
    'as a line of text',
    [
      'API Error: 400 {"type":"error","error":{"type":"invalid_request_error","message":"messages.5.content.0: unexpected"}}',
    ],
    'or its messages',
  ],
  ['beside another request', [anthropic, error('tools.47.custom.input_schema: invalid')], 'has no such tool'],
  [
    'through a gateway',
    [WIRES['openai-chat'].request(TIDE, calls), error('messages.1: `tool_use` ids must be unique')],
    'after any gateway',
  ],
])('says what to paste for a position %s', async (_, parts, advice) => {
  expect(await findingsOf(...parts)).toMatchObject([
    { rule: 'provider-error/unresolved', message: expect.stringContaining(advice) },
  ]);
});

test('quotes any other error once, with what the model wrote', async () => {
  const refusal = error('Failed to call a function.', { failed_generation: '<function=tide>' });
  expect(await findingsOf(openAi, refusal, openAi, refusal)).toMatchObject([
    { rule: 'provider-error/other', severity: 'warning', message: expect.stringContaining('<function=tide>') },
  ]);
});

test.each([
  [
    "a tool's own error",
    [
      chat.request(
        [],
        [chat.assistant(chat.call('c', 'tide', {})), chat.result('c', JSON.stringify(error('tools.0 is down')))],
      ),
    ],
  ],
  ['a JSON-RPC error', [{ jsonrpc: '2.0', id: 1, ...error('tools.0 is down') }]],
  [
    "an application's error",
    [
      { level: 'error', ...error('Connection reset') },
      { type: 'error', message: 'No such user' },
    ],
  ],
  ['a log line', [{ message: 'started' }]],
])("%s is not a provider's", async (_, parts) => {
  expect(await findingsOf(...parts)).toEqual([]);
});
