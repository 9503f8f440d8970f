import { chat } from '../support';
import { BREST, TIDE } from './support';

// Each sample is the same run: the user asks, a call succeeds, a call fails, and the model answers.
export const CORK = { port: 'Cork' };
const CALLS = [
  { id: 'call_a', sent: BREST, output: 'high', hasFailed: false },
  { id: 'call_b', sent: CORK, output: 'closed', hasFailed: true },
];
const text = JSON.stringify;
const tool = chat.tool('tide', TIDE);
const chatCall = ({ id, sent }) => chat.call(id, 'tide', sent);

export const claudeLine = (type, uuid, message, rest = {}) => ({
  parentUuid: null,
  sessionId: 's1',
  type,
  uuid,
  message: { role: type, ...message },
  ...rest,
});
const claudeUsage = { input_tokens: 2, cache_read_input_tokens: 8, output_tokens: 3 };
const claudeCode = [
  { type: 'summary', summary: 'Tides', leafUuid: 'x' },
  claudeLine('user', 'u', { content: 'Tide?' }),
  claudeLine('assistant', 't', { id: 'm1', content: [{ type: 'thinking', thinking: 'Hm.' }] }),
  ...CALLS.flatMap(({ id, sent, output, hasFailed }) => [
    claudeLine('assistant', id, {
      id: 'm1',
      content: [{ type: 'tool_use', id, name: 'tide', input: sent }],
      usage: claudeUsage,
    }),
    claudeLine('user', `${id} result`, {
      content: [{ type: 'tool_result', tool_use_id: id, content: output, is_error: hasFailed }],
    }),
  ]),
  claudeLine('assistant', 'a', { id: 'm2', content: [{ type: 'text', text: 'Done.' }] }),
  { type: 'custom-title', sessionId: 's1', customTitle: 'Tides' },
];

export const codexItem = (payload) => ({ type: 'response_item', payload });
const codexEvent = (payload) => ({ type: 'event_msg', payload });
const codex = [
  { type: 'session_meta', payload: { id: 's1' } },
  codexItem({ type: 'message', role: 'user', content: [{ type: 'input_text', text: 'Tide?' }] }),
  codexEvent({ type: 'user_message', message: 'Tide?' }),
  codexItem({ type: 'reasoning', summary: [{ type: 'summary_text', text: 'Hm.' }] }),
  ...CALLS.map(({ id, sent }) =>
    codexItem({ type: 'function_call', call_id: id, name: 'tide', arguments: text(sent) }),
  ),
  ...CALLS.flatMap(({ id, sent, output, hasFailed }) => [
    codexEvent({
      type: 'mcp_tool_call_end',
      call_id: id,
      invocation: { tool: 'tide', arguments: sent },
      result: hasFailed ? { Err: output } : { Ok: { content: [] } },
    }),
    codexItem({ type: 'function_call_output', call_id: id, output }),
  ]),
  codexEvent({ type: 'token_count', info: { last_token_usage: { input_tokens: 10, output_tokens: 3 } } }),
  codexItem({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }),
];

const geminiHeader = { sessionId: 's1', projectHash: 'p' };
const geminiMessages = [
  { id: '1', type: 'user', content: [{ text: 'Tide?' }] },
  {
    id: '2',
    type: 'gemini',
    content: '',
    thoughts: [{ subject: 'Tides', description: 'Hm.' }],
    tokens: { input: 10, output: 1, thoughts: 2 },
    toolCalls: CALLS.map(({ id, sent, output, hasFailed }) => ({
      id,
      name: 'tide',
      args: sent,
      result: [{ functionResponse: { id, name: 'tide', response: { output } } }],
      status: hasFailed ? 'error' : 'success',
    })),
  },
  { id: '3', type: 'gemini', content: 'Done.' },
];

export const atif = {
  schema_version: 'ATIF-v1.5',
  session_id: 's1',
  agent: { name: 'a', tool_definitions: [tool] },
  steps: [
    { source: 'user', message: 'Tide?' },
    {
      source: 'agent',
      reasoning_content: 'Hm.',
      tool_calls: CALLS.map(({ id, sent }) => ({ tool_call_id: id, function_name: 'tide', arguments: sent })),
      observation: {
        results: CALLS.map(({ id, output, hasFailed }) => ({
          source_call_id: id,
          content: output,
          extra: { tool_result_is_error: hasFailed },
        })),
      },
      metrics: { prompt_tokens: 10, completion_tokens: 3 },
    },
    { source: 'agent', message: 'Done.' },
  ],
};

const inspectReply = {
  role: 'assistant',
  content: [{ type: 'reasoning', reasoning: 'Hm.' }],
  tool_calls: CALLS.map(({ id, sent }) => ({ id, function: 'tide', arguments: sent })),
};
export const inspectEvent = (message, rest = {}) => ({
  event: 'model',
  tools: [tool.function],
  output: { choices: [{ message }], usage: { input_tokens: 2, output_tokens: 3, total_tokens: 13 } },
  ...rest,
});
export const inspectSample = {
  id: 7,
  epoch: 1,
  target: '',
  messages: [
    { role: 'user', content: 'attachment://a1' },
    inspectReply,
    ...CALLS.map(({ id, output, hasFailed }) => ({
      role: 'tool',
      tool_call_id: id,
      function: 'tide',
      ...(hasFailed ? { content: '', error: { type: 'unknown', message: output } } : { content: output }),
    })),
    { role: 'assistant', content: 'Done.' },
  ],
  events: [inspectEvent(inspectReply)],
  attachments: { a1: 'Tide?' },
};

const reasoningItem = { type: 'reasoning', id: 'rs_1', summary: [{ text: 'Hm.' }] };
const answerItem = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
const agentCalls = (key) =>
  CALLS.map(({ id, sent }) => ({ type: 'function_call', [key]: id, name: 'tide', arguments: text(sent) }));
/** These formats have no error flag. */
const plainOutput = ({ output, hasFailed }) => (hasFailed ? `Error: ${output}` : output);
const jsItems = [
  reasoningItem,
  ...agentCalls('callId'),
  ...CALLS.map((call) => ({
    type: 'function_call_result',
    callId: call.id,
    output: { type: 'text', text: plainOutput(call) },
  })),
  answerItem,
];
const pythonItems = [
  reasoningItem,
  ...agentCalls('call_id'),
  agentCalls('call_id')[1], // The request for approval.
  ...CALLS.map((call) => ({ type: 'function_call_output', call_id: call.id, output: plainOutput(call) })),
  answerItem,
];

const harmony = [
  { role: 'developer', content: [{ type: 'developer_content', tools: { functions: { tools: [tool.function] } } }] },
  chat.user('Tide?'),
  { role: 'assistant', channel: 'analysis', content: [{ type: 'text', text: 'Hm.' }] },
  ...CALLS.flatMap((call) => [
    { role: 'assistant', channel: 'commentary', recipient: 'functions.tide', content: [{ text: text(call.sent) }] },
    { role: 'tool', name: 'functions.tide', recipient: 'assistant', content: [{ text: plainOutput(call) }] },
  ]),
  { role: 'assistant', channel: 'final', content: [{ type: 'text', text: 'Done.' }] },
];

const firstReply = { ...chat.assistant(...CALLS.map(chatCall)), reasoning_content: 'Hm.' };
const lastReply = { role: 'assistant', content: 'Done.' };
const history = [chat.user('Tide?'), firstReply, ...CALLS.map(({ id, output }) => chat.result(id, output))];
const time = (second) => `2026-01-01T00:00:0${second}Z`;

const observation = (type, second, rest) => ({
  id: `o${second}`,
  traceId: 't1',
  type,
  startTime: time(second),
  ...rest,
});
const observations = [
  observation('GENERATION', 0, { input: 'Tide?', output: firstReply }),
  observation('GENERATION', 1, {
    parentObservationId: 'o0',
    input: text([history[0], { role: 'tool', content: tool }]),
    output: text(firstReply),
    usageDetails: { input: 2, input_cache_read: 8, output: 3, total: 13 },
  }),
  observation('TOOL', 2, { name: 'tide', input: CORK, level: 'ERROR', statusMessage: 'at line 3' }),
  observation('SPAN', 3, { name: 'tide', input: BREST, output: 'high' }),
  observation('GENERATION', 4, { parentObservationId: 'o0', input: history, output: lastReply }),
].reverse();

const run = (run_type, second, rest) => ({
  id: `r${second}`,
  trace_id: 't1',
  session_id: 'project',
  run_type,
  start_time: time(second),
  ...rest,
});
const rootRun = run('chain', 0, { inputs: { messages: [history[0]] }, outputs: { messages: [...history, lastReply] } });
const childRuns = [
  run('llm', 1, {
    inputs: { messages: [[history[0]]] },
    outputs: { generations: [[{ text: '', message: firstReply }]] },
    extra: { invocation_params: { tools: [tool] } },
    prompt_tokens: 10,
    completion_tokens: 3,
  }),
  run('tool', 2, { name: 'tide', inputs: BREST, outputs: { output: 'high' } }),
  run('tool', 3, { name: 'tide', inputs: CORK, error: 'at line 3' }),
  run('llm', 4, { inputs: { messages: [history] }, outputs: chat.response(lastReply, 'stop') }),
];

const vercelPart = (type, id, rest) => ({ type, toolCallId: id, toolName: 'tide', ...rest });
const vercelSteps = [
  {
    content: [
      { type: 'reasoning', text: 'Hm.' },
      ...CALLS.map(({ id, sent }) => vercelPart('tool-call', id, { input: sent })),
      vercelPart('tool-result', 'call_a', { output: 'high' }),
      vercelPart('tool-error', 'call_b', { error: {} }),
    ],
    finishReason: 'tool-calls',
    usage: { inputTokens: 10, outputTokens: 3 },
    request: { body: chat.request([tool], [history[0]]) },
    response: {
      messages: [
        {
          role: 'tool',
          content: [vercelPart('tool-result', 'call_b', { output: { type: 'error-text', value: 'closed' } })],
        },
      ],
    },
  },
  { content: [{ type: 'text', text: 'Done.' }], finishReason: 'stop', usage: {} },
];

const otlpValue = (value) =>
  Array.isArray(value) ? { arrayValue: { values: value.map(otlpValue) } } : { stringValue: String(value) };
const aiSpan = (start, operationId, fields, status) => ({
  traceId: 't1',
  startTimeUnixNano: String(start),
  status,
  attributes: Object.entries({ operationId, ...fields }).map(([key, value]) => ({
    key: `ai.${key}`,
    value: otlpValue(value),
  })),
});
const aiCalls = text(CALLS.map(({ id, sent }) => ({ toolCallId: id, toolName: 'tide', input: text(sent) })));
const aiSdkSpans = [
  aiSpan(3, 'ai.toolCall', { 'toolCall.name': 'tide', 'toolCall.id': 'call_a', 'toolCall.result': 'high' }),
  aiSpan(4, 'ai.toolCall', { 'toolCall.name': 'tide', 'toolCall.id': 'call_b' }, { code: 2, message: 'closed' }),
  aiSpan(2, 'ai.streamText.doStream', {
    'prompt.messages': text([history[0]]),
    'prompt.tools': ['moon', 'tide'].map((name) => text({ type: 'function', name, inputSchema: TIDE })),
    'response.reasoning': 'Hm.',
    'response.text': 'Done.',
    'response.toolCalls': aiCalls,
    'usage.inputTokens': 10,
    'usage.outputTokens': 3,
  }),
  aiSpan(1, 'ai.streamText', { prompt: text({ prompt: 'Tide?' }), 'response.toolCalls': aiCalls }),
];

const usage = { input: 10, output: 3 };

/** `label` is that of the conversation. `usage` is that of the first reply. */
export const SAVED_RUNS = [
  { source: 'Claude Code transcript', parts: claudeCode, label: 's1', usage },
  { source: 'Codex transcript', parts: codex, label: 's1', usage },
  { source: 'Gemini CLI transcript', parts: [{ ...geminiHeader, messages: geminiMessages }], label: 's1', usage },
  {
    source: 'Gemini CLI transcript',
    parts: [
      geminiHeader,
      geminiMessages[0],
      { ...geminiMessages[1], toolCalls: [] },
      { $set: {} },
      ...geminiMessages.slice(1),
    ],
    label: 's1',
    usage,
  },
  { source: 'ATIF trajectory', parts: [atif], label: 's1', usage, hasTools: true },
  { source: 'Inspect log', parts: [{ samples: [inspectSample] }], label: 'id 7, epoch 1', usage, hasTools: true },
  { source: 'Harmony conversation', parts: [{ id: 'row', messages: harmony }], label: 'row', hasTools: true },
  { source: 'OpenAI Agents SDK messages', parts: [[chat.user('Tide?'), ...jsItems]] },
  {
    source: 'OpenAI Agents SDK run state',
    parts: [
      {
        $schemaVersion: '1.2',
        originalInput: 'Tide?',
        modelResponses: [
          {
            usage: { inputTokens: 10, outputTokens: 3 },
            output: agentCalls('callId'),
            providerData: { tools: [{ type: 'function', ...tool.function }] },
          },
        ],
        generatedItems: jsItems.map((rawItem) => ({ type: 'item', rawItem })),
      },
    ],
    usage,
    hasTools: true,
  },
  {
    source: 'OpenAI Agents SDK run state',
    parts: [
      {
        $schemaVersion: '1.2',
        original_input: [chat.user('Tide?')],
        model_responses: [{ usage: { input_tokens: 10, output_tokens: 3 }, output: agentCalls('call_id') }],
        generated_items: pythonItems.map((raw_item) => ({ type: 'item', raw_item })),
      },
    ],
    usage,
  },
  { source: 'OpenTelemetry span', parts: aiSdkSpans, label: 't1', usage, hasTools: true },
  { source: 'Vercel AI SDK step', parts: [vercelSteps], usage, hasTools: true },
  {
    source: 'Langfuse observation',
    parts: [{ trace: { id: 't1', bookmarked: false, input: history, observations }, observations }],
    label: 't1',
    usage,
    hasTools: true,
  },
  { source: 'LangSmith run', parts: [{ ...rootRun, child_runs: childRuns }], label: 't1', usage, hasTools: true },
  { source: 'LangSmith run', parts: [rootRun, ...childRuns].reverse(), label: 't1', usage, hasTools: true },
  {
    source: 'Spring AI messages',
    parts: [
      [
        { messageType: 'USER', text: 'Tide?' },
        {
          messageType: 'ASSISTANT',
          metadata: { messageType: 'ASSISTANT', reasoningContent: 'Hm.' },
          toolCalls: CALLS.map(({ id, sent }) => ({ id, type: 'function', name: 'tide', arguments: text(sent) })),
        },
        { messageType: 'TOOL', responses: CALLS.map((call) => ({ id: call.id, responseData: plainOutput(call) })) },
        { messageType: 'ASSISTANT', text: 'Done.' },
      ],
    ],
  },
];
