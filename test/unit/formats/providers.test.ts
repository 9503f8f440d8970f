import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chat, reportOf, rpc } from '../support';
import { BREST, callsOf, replyOf, requestOf, runOf, TIDE } from './support';
import { candidate } from './wires';

const SENT = '{"port":"Brest"}';
const messages = [chat.user('Go.')];
const contents = [{ parts: [{ text: 'Go.' }] }];
const spec = { toolSpec: { name: 'tide', inputSchema: { json: TIDE } } };

test.each([
  {
    title: 'Chat',
    request: { model: 'm', messages, response_format: { type: 'json_schema', json_schema: { schema: TIDE } } },
    response: chat.response({ content: SENT }, 'stop'),
  },
  {
    title: 'Anthropic',
    request: { model: 'm', messages, output_config: { format: { schema: TIDE } } },
    response: { content: [{ type: 'text', text: SENT }], stop_reason: 'end_turn' },
  },
  {
    title: 'Gemini',
    request: { contents, generationConfig: { responseJsonSchema: TIDE } },
    response: [
      candidate([{ text: 'Hm.', thought: true }, { text: '{"port":' }]),
      candidate([{ text: '"Brest"}' }], 'STOP'),
    ],
  },
  {
    title: 'Interactions',
    request: { model: 'gemini-3', input: 'Go.', response_format: [{ type: 'text', schema: TIDE }] },
    response: { status: 'completed', steps: [{ type: 'model_output', content: [{ type: 'text', text: SENT }] }] },
  },
  {
    title: 'Bedrock',
    request: {
      messages,
      outputConfig: { textFormat: { structure: { jsonSchema: { schema: JSON.stringify(TIDE) } } } },
    },
    response: { output: { message: { content: [{ text: SENT }] } }, stopReason: 'end_turn' },
  },
  {
    title: 'Ollama',
    request: { model: 'm', messages, format: TIDE },
    response: { message: { role: 'assistant', content: SENT }, done: true },
  },
])('finds the Structured Output of $title', ({ request, response }) => {
  const [{ text, schema }] = runOf(request, response).answers;
  expect([text.passage.text, schema.node.value]).toEqual([SENT, TIDE]);
});

test.each([
  {
    title: 'Responses',
    body: { model: 'm', input: 'Go.', instructions: 'Be brief.', tool_choice: { type: 'function', name: 'tide' } },
  },
  {
    title: 'Anthropic',
    body: {
      model: 'm',
      messages,
      system: [{ type: 'text', text: 'Be brief.' }],
      tool_choice: { type: 'tool', name: 'tide' },
    },
  },
  {
    title: 'Gemini',
    body: {
      contents,
      system_instruction: { parts: [{ text: 'Be brief.' }] },
      tool_config: { function_calling_config: { mode: 'ANY', allowed_function_names: ['tide'] } },
    },
  },
  {
    title: "Gemini's SDK",
    body: {
      model: 'm',
      contents: 'Go.',
      config: {
        systemInstruction: 'Be brief.',
        toolConfig: { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: ['tide'] } },
      },
    },
  },
  {
    title: 'Interactions',
    body: {
      model: 'm',
      input: 'Go.',
      system_instruction: 'Be brief.',
      generation_config: { tool_choice: { allowed_tools: { mode: 'any', tools: ['tide'] } } },
    },
  },
  {
    title: 'Bedrock',
    body: {
      messages,
      system: [{ text: 'Be brief.' }],
      toolConfig: { tools: [spec], toolChoice: { tool: { name: 'tide' } } },
    },
  },
])('reads the system prompt and tool choice of $title', ({ body }) => {
  const { steps, toolChoice } = requestOf(body);
  expect(steps.map((step) => step.type === 'text' && `${step.role}: ${step.text.text}`)).toEqual([
    'system: Be brief.',
    'user: Go.',
  ]);
  expect(toolChoice).toMatchObject({ mode: 'required', names: ['tide'] });
});

test.each([
  {
    title: 'Responses',
    tool: { type: 'function', name: 'tide', parameters: TIDE },
    call: { type: 'function_call', call_id: 'c', name: 'tide', arguments: SENT },
  },
  {
    title: 'Anthropic',
    tool: { name: 'tide', input_schema: TIDE },
    call: { type: 'tool_use', id: 'c', name: 'tide', input: BREST },
  },
  {
    title: 'Gemini',
    tool: { function_declarations: [{ name: 'tide', parameters_json_schema: TIDE }] },
    call: { function_call: { name: 'tide', args: BREST }, text: null },
  },
  { title: 'Bedrock', tool: spec, call: { toolUse: { toolUseId: 'c', name: 'tide', input: BREST } } },
])('checks a bare call of $title against a bare definition, alone or in lists', async ({ tool, call }) => {
  for (const parts of [
    [tool, call],
    [[tool], [call]],
  ])
    expect((await reportOf(...parts)).calls).toMatchObject([{ verdict: 'valid' }]);
});

test.each([
  { value: { name: 'paint', args: { layer: 1 }, ph: 'X', id: '0x1' } },
  { value: { name: 'job', arguments: { retries: 1 }, queue: 'mail' } },
  { value: { messages: ['Saved.'], choices: ['yes', 'no'], tools: ['saw'] } },
])('does not read unrelated JSON as a call or a request: $value', ({ value }) => {
  expect(runOf(value).exchanges).toEqual([]);
});

describe('Anthropic', () => {
  const use = { type: 'tool_use', id: 'toolu_1', name: 'tide', input: BREST };
  const result = (rest) => ({ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', ...rest }] });
  const history = (...rest) => ({
    model: 'm',
    messages: [...messages, { role: 'assistant', content: [use] }, ...rest],
  });

  test('a running result keeps its call open', () => {
    const body = history(
      result({ status: 'running', content: '…' }),
      chat.user('And?'),
      result({ status: 'failed', content: [{ type: 'text', text: 'down' }] }),
    );
    expect([callsOf(body), runOf(body).pairingErrors]).toEqual([[`tide ${SENT} → error down`], []]);
  });

  test('text ahead of a result makes it late', () => {
    const { content } = result({ content: 'high' });
    expect(runOf(history(chat.user([{ type: 'text', text: 'Here:' }, ...content]))).pairingErrors).toMatchObject([
      { kind: 'late-result' },
    ]);
  });

  test('reads a history that complete responses were appended to', () => {
    const response = { type: 'message', role: 'assistant', content: [use], stop_reason: 'tool_use' };
    expect(callsOf([...messages, response, result({ content: 'high' })])).toEqual([`tide ${SENT} → high`]);
  });

  test('input given as a string is a wrong value', async () => {
    expect((await reportOf({ name: 'tide', input_schema: TIDE }, { ...use, input: SENT })).calls).toMatchObject([
      { verdict: 'invalid' },
    ]);
  });

  test('checks a hosted MCP call by its listing, and skips server tools', async () => {
    const content = [
      { type: 'mcp_tool_listing', mcp_server_name: 'sea', tools: [{ name: 'tide', input_schema: TIDE }] },
      { type: 'server_tool_use', id: 's', name: 'web_search', input: {} },
      { ...use, type: 'mcp_tool_use', server_name: 'sea' },
      { type: 'mcp_tool_result', tool_use_id: 'toolu_1', content: 'high' },
      { ...use, id: 'toolu_2', type: 'mcp_tool_use', server_name: 'soap' },
    ];
    const response = { type: 'message', role: 'assistant', content, stop_reason: 'end_turn' };
    expect((await reportOf(response)).calls.map(({ verdict }) => verdict)).toEqual(['valid', 'unchecked']);
    expect(callsOf(response)[0]).toBe(`tide ${SENT} → high`);
  });

  test('a stream keeps the blocks of its start event, and input that has no fragments', () => {
    const events = [
      { type: 'message_start', message: { content: [use] } },
      { type: 'content_block_start', index: 1, content_block: { ...use, id: 'toolu_2', input: {} } },
      { type: 'content_block_delta', index: 1, delta: { type: 'input_json_delta', partial_json: '' } },
    ];
    expect(callsOf(...events)).toEqual([`tide ${SENT}`, 'tide {}']);
  });
});

describe('Gemini', () => {
  const asked = (port) => ({ functionCall: { name: 'tide', args: { port } } });
  const answered = (response) => ({ functionResponse: { name: 'tide', response } });
  const streamed = (partials) => [
    candidate([{ functionCall: { name: 'tide', willContinue: true } }]),
    ...partials.map((partial) => candidate([{ functionCall: { partialArgs: [partial], willContinue: true } }])),
    candidate([{ functionCall: {} }], 'STOP'),
  ];

  test('pairs by name and order, with media between the results', () => {
    const parts = [answered({ output: 'high' }), { text: 'A chart:' }, answered({ error: 'down' })];
    const body = {
      contents: [
        { role: 'model', parts: [asked('A'), asked('B')] },
        { role: 'user', parts },
      ],
    };
    expect([callsOf(body), runOf(body).pairingErrors]).toEqual([
      ['tide {"port":"A"} → high', 'tide {"port":"B"} → error down'],
      [],
    ]);
  });

  test('recognises repeated calls with no id in a history that was trimmed', () => {
    const turn = (port) => [
      { role: 'user', parts: [{ text: port }] },
      { role: 'model', parts: [asked(port)] },
      { role: 'user', parts: [answered({})] },
    ];
    expect(
      callsOf({ contents: [...turn('A'), ...turn('B')] }, { contents: [...turn('B'), ...turn('C')] }),
    ).toHaveLength(3);
  });

  test.each([{ response: { result: BREST } }, { response: BREST }])(
    'checks the value in $response against the output schema',
    async ({ response }) => {
      const tools = [{ functionDeclarations: [{ name: 'tide', responseJsonSchema: TIDE }] }];
      const body = {
        tools,
        contents: [
          { role: 'model', parts: [asked('A')] },
          { role: 'user', parts: [answered(response)] },
        ],
      };
      expect((await reportOf(body)).calls).toMatchObject([{ output: 'valid' }]);
    },
  );

  test('marks the dialect of parameters, and keeps the message of a failed finish', () => {
    const request = { contents, tools: { functionDeclarations: [{ name: 'tide', parameters: { type: 'OBJECT' } }] } };
    expect(requestOf(request).tools[0].input).toMatchObject({ dialect: 'gemini', field: 'parameters' });
    const { stop } = replyOf({ candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'tide(' }] });
    expect(stop).toMatchObject({ kind: 'failed', detail: 'tide(' });
  });

  test('rebuilds any arguments from partialArgs, wherever their strings are split', () => {
    const flatten = (value, jsonPath, cut) => {
      if (typeof value === 'string')
        return [value.slice(0, cut), value.slice(cut)].map((stringValue) => ({ jsonPath, stringValue }));
      if (value === null) return [{ jsonPath, nullValue: null }];
      if (typeof value !== 'object')
        return [{ jsonPath, [typeof value === 'number' ? 'numberValue' : 'boolValue']: value }];
      const isList = Array.isArray(value);
      const inner = Object.entries(value).flatMap(([key, item]) =>
        flatten(item, isList ? `${jsonPath}[${key}]` : `${jsonPath}.${key}`, cut),
      );
      return [...inner, { jsonPath: jsonPath + (isList ? '[]' : '{}') }];
    };
    const key = fc.constantFrom('a', 'b c', '__proto__', 'constructor');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.string({ unit: 'binary' }),
        fc.integer(),
        fc.boolean(),
        fc.constant(null),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value')),
      ),
    }));
    fc.assert(
      fc.property(fc.dictionary(key, value), fc.nat(6), (sent, cut) => {
        const { calls } = runOf(...streamed(flatten(sent, '$', cut)));
        expect(calls.map((call) => JSON.stringify(call.arguments.node?.value))).toEqual([JSON.stringify(sent)]);
      }),
      { seed: 5 },
    );
  });

  test('accepts a very large index, and shows the received part of a truncated call', () => {
    const events = streamed([{ jsonPath: '$.a[4000000000]', stringValue: 'Bre' }]);
    expect([callsOf(...events), callsOf(...events.slice(0, -1))]).toEqual([
      ['tide {"a":["Bre"]}'],
      ['tide {"a":["Bre'],
    ]);
  });
});

test('Interactions: an older stream has each complete call in one delta', () => {
  const events = [
    { event_type: 'content.start', index: 0, content: { type: 'mcp_server_tool_call', id: 'c', server_name: 'sea' } },
    { event_type: 'content.delta', index: 0, delta: { type: 'mcp_server_tool_call', name: 'tide', arguments: BREST } },
    { event_type: 'content.delta', index: 1, delta: { type: 'mcp_server_tool_result', call_id: 'c', result: 'high' } },
  ];
  expect(callsOf(...events)).toEqual([`tide ${SENT} → high`]);
});

describe('frameworks', () => {
  const id = 'call_1';
  const parsed = { id, name: 'tide', args: BREST };
  const serialised = (name, kwargs) => ({
    lc: 1,
    type: 'constructor',
    id: ['langchain_core', 'messages', name],
    kwargs,
  });

  test.each([
    {
      title: 'Vercel UI messages',
      part: {
        role: 'assistant',
        parts: [{ type: 'tool-tide', toolCallId: id, state: 'output-error', input: BREST, errorText: 'down' }],
      },
    },
    {
      title: 'Vercel version 4 parts',
      part: [
        { type: 'tool-call', toolCallId: id, toolName: 'tide', args: BREST },
        { type: 'tool-result', toolCallId: id, result: 'down', isError: true },
      ],
    },
    {
      title: 'serialised LangChain messages',
      part: [
        serialised('AIMessage', { content: '', tool_calls: [parsed] }),
        serialised('ToolMessage', { content: 'down', tool_call_id: id, status: 'error' }),
      ],
    },
    {
      title: 'stored LangChain messages',
      part: [
        { type: 'ai', data: { content: [{ type: 'tool_use', id, name: 'tide', input: BREST }], tool_calls: [parsed] } },
        { type: 'tool', data: { content: 'down', tool_call_id: id, status: 'error' } },
      ],
    },
    {
      title: 'LangChain reprs',
      part: `[AIMessage(content='', tool_calls=[{'name': 'tide', 'args': ${SENT}, 'id': 'c'}]), ToolMessage(content='down', tool_call_id='c', status='error')]`,
    },
    {
      title: 'a tool span',
      part: {
        'gen_ai.tool.name': 'tide',
        'gen_ai.tool.call.arguments': SENT,
        'gen_ai.tool.call.result': 'down',
        'error.type': 'Timeout',
      },
    },
  ])('reads $title', ({ part }) => {
    expect(callsOf(part)).toEqual([`tide ${SENT} → error down`]);
  });

  test.each([
    {
      title: 'invalid_tool_calls',
      fields: { tool_calls: [], invalid_tool_calls: [{ id, name: 'tide', args: '{"port":"Br' }] },
    },
    {
      title: 'the text that its parser closed',
      fields: {
        tool_calls: [{ ...parsed, args: { port: 'Br' } }],
        additional_kwargs: { tool_calls: [chat.call(id, 'tide', '{"port":"Br')] },
      },
    },
  ])('LangChain: shows $title as sent', ({ fields }) => {
    expect(callsOf({ type: 'ai', content: '', ...fields })).toEqual(['tide {"port":"Br']);
  });

  test('LangChain: reads the running sum of chunks', () => {
    const sums = ['', '{"po', '{"port":', SENT].map((args) => [
      { type: 'tool_call_chunk', id, name: 'tide', index: 0, args },
    ]);
    expect(callsOf(...sums)).toEqual([`tide ${SENT}`]);
  });

  test.each([
    {
      prefix: 'gen_ai.completion.0.tool_calls.0.',
      tools: { 'llm.request.functions.0.name': 'tide', 'llm.request.functions.0.parameters': JSON.stringify(TIDE) },
    },
    {
      prefix: 'llm.output_messages.0.message.tool_calls.0.tool_call.function.',
      tools: { 'llm.tools.0.tool.json_schema': JSON.stringify(chat.tool('tide', TIDE)) },
    },
  ])('reads flattened attributes under $prefix', async ({ prefix, tools }) => {
    const { calls } = await reportOf({
      attributes: { ...tools, [`${prefix}name`]: 'tide', [`${prefix}arguments`]: SENT },
    });
    expect(calls).toMatchObject([{ tool: 'tide', verdict: 'valid' }]);
  });
});

describe('a Gemini answer in chunks', () => {
  const request = { contents, generationConfig: { responseJsonSchema: TIDE } };
  const stopped = (text) => candidate([{ text }], 'STOP');

  test('is one reply though every chunk has STOP', async () => {
    const chunks = ['{"po', 'rt":"Br', 'est"}', ''].map(stopped);
    expect(runOf(request, ...chunks).answers.map(({ text }) => text.passage.text)).toEqual([SENT]);
    expect((await reportOf(request, ...chunks)).findings).toEqual([]);
  });

  test('is not joined with the next complete response', async () => {
    expect((await reportOf(request, stopped(SENT), stopped('{"port":"Oban"}'))).findings).toEqual([]);
  });

  test('reports only an early end if the capture has one chunk', async () => {
    const { findings } = await reportOf(request, candidate([{ text: '{"po' }]));
    expect(findings.filter(({ severity }) => severity !== 'note')).toMatchObject([
      { rule: 'syntax/stream-ends-early' },
    ]);
  });
});

describe('an event that was truncated before its index', () => {
  const sse = (...events) => events.map((event) => `data: ${event.at ? event : JSON.stringify(event)}\n`);
  const outline = async (...parts) => {
    const { calls, findings } = await reportOf([chat.tool('tide', TIDE)], ...parts);
    return [...calls.map(({ tool, verdict }) => `${tool} ${verdict}`), ...findings.map(({ severity }) => severity)];
  };

  test('does not affect another call of OpenAI Chat', async () => {
    const delta = (index, call) => ({ choices: [{ delta: { tool_calls: [{ ...call, index }] } }] });
    const events = sse(
      delta(0, chat.call('a', 'tide', '{"po')),
      delta(1, chat.call('b', 'tide', SENT)),
      '{"choices":[{"delta":{"tool_calls":[{"function":{"arguments":"rt',
      delta(0, { function: { arguments: 'st"}' } }),
      { choices: [{ delta: {}, finish_reason: 'tool_calls' }] },
    );
    expect([...new Set(await outline(...events))]).toEqual(['tide unchecked', 'tide valid', 'note']);
  });

  test('starts no call of Anthropic', async () => {
    const events = sse(
      { type: 'content_block_start', index: 0, content_block: { type: 'tool_use', id: 'a', name: 'tide', input: {} } },
      '{"type":"content_block_delta","delta":{"partial_json":"{',
      { type: 'content_block_delta', delta: { partial_json: 'st"}' }, index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
    );
    expect([...new Set(await outline(...events))]).toEqual(['tide unchecked', 'note']);
  });
});

describe('Pydantic AI', () => {
  test('is read from reprs', () => {
    const history = `[ModelRequest(parts=[UserPromptPart(content='Go.')]),
      ModelResponse(parts=[TextPart(content='Yes.'), ToolCallPart(tool_name='tide', args='{}', tool_call_id='a')]),
      ModelRequest(parts=[RetryPromptPart(content='No port', tool_name='tide', tool_call_id='a')]),
      ModelResponse(parts=[ToolCallPart(tool_name='tide', args={'port':'Brest'}, tool_call_id='b')]),
      ModelRequest(parts=[ToolReturnPart(tool_name='tide', content='high', tool_call_id='b')])]`;
    expect(callsOf(history)).toEqual(['tide {} → error No port', `tide ${SENT} → high`]);
  });

  test('is read from JSON, with its definitions', async () => {
    const tool = { name: 'tide', parameters_json_schema: TIDE, kind: 'function' };
    const parts = [{ tool_name: 'tide', args: '', tool_call_id: 'a', part_kind: 'tool-call' }];
    expect((await reportOf(tool, [{ parts, kind: 'response' }])).calls).toMatchObject([{ verdict: 'invalid' }]);
  });
});

describe('a call that is printed again', () => {
  const part = { type: 'tool-tide', toolCallId: 'call_0123456789abcdef' };

  test('is read from its complete copy', () => {
    const growing = { ...part, state: 'input-streaming', input: { port: 'Br' } };
    expect(callsOf(growing, { ...part, state: 'input-available', input: BREST })).toEqual([`tide ${SENT}`]);
  });

  test('is the same call where the host has replaced arguments that did not parse', () => {
    const history = (sent) => [chat.assistant(chat.call('a', 'tide', sent)), chat.result('a', 'No.')];
    expect(callsOf(history('{port'), [chat.user('Go.'), ...history('{}')])).toEqual(['tide {port → No.']);
  });
});

describe('gives one valid call and no warning', () => {
  const delta = (call) => ({ choices: [{ delta: { tool_calls: [{ index: 0, ...call }] } }] });
  const record = (block) => ({ id: 'm', role: 'assistant', content: [block], stop_reason: 'tool_use' });
  const item = { type: 'function_call', call_id: 'a', name: 'tide' };
  const part = (args) => `part=ToolCallPart(tool_name='tide', args=${args}, tool_call_id='a')`;
  const traced = { role: 'assistant', parts: [{ type: 'tool_call', id: 'a', name: 'tide', arguments: BREST }, {}] };

  test.each([
    {
      title: 'a name in fragments',
      parts: [delta(chat.call('a', 'ti', '')), delta({ function: { name: 'de', arguments: SENT } })],
    },
    {
      title: 'a transcript with a record for each block',
      parts: [
        record({ type: 'text', text: 'Yes.' }),
        record({ type: 'tool_use', id: 'a', name: 'tide', input: BREST }),
      ],
    },
    {
      title: 'an item in progress',
      parts: [
        { ...item, status: 'in_progress', arguments: '' },
        { ...item, arguments: SENT },
      ],
    },
    {
      title: "Vercel's older data stream",
      parts: ['b:{"toolCallId":"a","toolName":"tide"}', `9:{"toolCallId":"a","toolName":"tide","args":${SENT}}`],
    },
    {
      title: "Pydantic AI's events",
      parts: [`Start(index=0, ${part("''")})`, `Call(${part(`ArgsJson(args_json='${SENT}')`)})`],
    },
    {
      title: "early LangChain's chunks",
      parts: [chat.call('a', 'tide', ''), { function: { arguments: SENT } }].map((call) => ({
        content: '',
        additional_kwargs: { tool_calls: [{ index: 0, ...call }] },
      })),
    },
    {
      title: 'Responses with a Gemini model',
      parts: [
        {
          model: 'gemini-3',
          input: [
            { ...item, arguments: SENT },
            { type: 'function_call_output', call_id: 'a', output: 'high' },
          ],
        },
      ],
    },
    {
      title: 'a trace attribute truncated at its limit',
      parts: [{ 'gen_ai.output.messages': JSON.stringify([traced]).slice(0, -4) }],
    },
  ])('from $title', async ({ parts }) => {
    const { calls, findings } = await reportOf([chat.tool('tide', TIDE)], ...parts);
    expect(calls).toMatchObject([{ tool: 'tide', arguments: BREST, verdict: 'valid' }]);
    expect(findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  });

  test('but no verdict where a trace did not record the arguments', async () => {
    const message = { role: 'assistant', parts: [{ type: 'tool_call', id: 'a', name: 'tide' }] };
    expect((await reportOf([chat.tool('tide', TIDE)], message)).calls).toMatchObject([{ verdict: 'unchecked' }]);
  });
});

test("a tools/call that the Python SDK's log prints at each layer is one call", () => {
  const params = `{'name': 'tide', 'arguments': ${SENT}}`;
  const printed = `root=JSONRPCRequest(method='tools/call', params=${params}, jsonrpc='2.0', id=2)`;
  expect(runOf(rpc.call(2, 'tide', BREST), printed, printed).calls).toHaveLength(1);
});

test('checks a call of Interactions against the definition that a search returned', async () => {
  const steps = [
    { type: 'tool_search_result', call_id: 's', result: [{ type: 'function', name: 'tide', parameters: TIDE }] },
    { type: 'function_call', id: 'a', name: 'tide', arguments: {} },
  ];
  const events = steps.map((step, index) => ({ event_type: 'step.start', index, step }));
  events.push({ event_type: 'interaction.completed', interaction: { status: 'completed' } });
  for (const parts of [[{ object: 'interaction', steps }], events])
    expect((await reportOf(...parts)).calls).toMatchObject([{ verdict: 'invalid' }]);
});
