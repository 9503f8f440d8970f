import { chat } from '../support';

/**
 * One conversation in each wire format. A call is `{ id, name, sent }`, and a streamed one has `fragments` too.
 * `request` gets the schema of `tide` and the calls so far, each answered with "high".
 */
const text = ({ sent }) => JSON.stringify(sent);
const prompt = { role: 'user', content: 'Go.' };
/** Every call's first fragment, then every call's second, and so on. */
const interleave = (calls, event) =>
  calls
    .flatMap((call, index) => call.fragments.map((fragment, round) => ({ round, event: event(fragment, index, call) })))
    .sort((a, b) => a.round - b.round)
    .map((entry) => entry.event);

export const chunk = (delta, finish_reason = null, id = 'chatcmpl-1') => ({
  id,
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason }],
});
const chatCalls = (calls) => chat.assistant(...calls.map(({ id, name, sent }) => chat.call(id, name, sent)));
const item = (call) => ({
  type: 'function_call',
  id: `fc_${call.id}`,
  call_id: call.id,
  name: call.name,
  arguments: text(call),
});
const use = ({ id, name, sent }) => ({ type: 'tool_use', id, name, input: sent });
export const candidate = (parts, finishReason?) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason }],
});
const part = ({ name, sent }) => ({ functionCall: { name, args: sent } });
const step = ({ id, name, sent }) => ({ type: 'function_call', id, name, arguments: sent });
const toolUse = ({ id, name, sent }) => ({ toolUse: { toolUseId: id, name, input: sent } });
const ollamaCalls = (calls) => ({
  role: 'assistant',
  content: '',
  tool_calls: calls.map(({ name, sent }) => ({ function: { name, arguments: sent } })),
});
const vercelCalls = (calls) => ({
  role: 'assistant',
  content: calls.map(({ id, name, sent }) => ({ type: 'tool-call', toolCallId: id, toolName: name, input: sent })),
});
const aiMessage = (calls) => ({
  type: 'ai',
  content: '',
  tool_calls: calls.map(({ id, name, sent }) => ({ type: 'tool_call', id, name, args: sent })),
});
const traced = (calls) => ({
  role: 'assistant',
  parts: calls.map(({ id, name, sent }) => ({ type: 'tool_call', id, name, arguments: sent })),
});
const turn = (calls, ...messages) => (calls.length > 0 ? messages : []);

export const WIRES = {
  'openai-chat': {
    request: (schema, calls) =>
      chat.request(
        [chat.tool('tide', schema)],
        [prompt, ...turn(calls, chatCalls(calls)), ...calls.map(({ id }) => chat.result(id, 'high'))],
        { max_completion_tokens: 9 },
      ),
    response: (calls) => chat.response(chatCalls(calls)),
    stream: (calls) => [
      chunk({ role: 'assistant' }),
      ...calls.map(({ id, name }, index) => chunk({ tool_calls: [{ index, ...chat.call(id, name, '') }] })),
      ...interleave(calls, (fragment, index) => chunk({ tool_calls: [{ index, function: { arguments: fragment } }] })),
      chunk({}, 'tool_calls'),
    ],
  },
  'openai-responses': {
    request: (parameters, calls) => ({
      model: 'm',
      max_output_tokens: 9,
      tools: [{ type: 'function', name: 'tide', parameters }],
      input: [
        prompt,
        ...calls.map(item),
        ...calls.map(({ id }) => ({ type: 'function_call_output', call_id: id, output: 'high' })),
      ],
    }),
    response: (calls) => ({ object: 'response', status: 'completed', output: calls.map(item) }),
    stream: (calls) => [
      { type: 'response.created', response: { id: 'resp_1', status: 'in_progress', output: [] } },
      ...calls.map((call, output_index) => ({
        type: 'response.output_item.added',
        output_index,
        item: { ...item(call), arguments: '' },
      })),
      ...interleave(calls, (delta, output_index) => ({
        type: 'response.function_call_arguments.delta',
        output_index,
        delta,
      })),
      ...calls.map((call, output_index) => ({ type: 'response.output_item.done', output_index, item: item(call) })),
      { type: 'response.completed', response: { id: 'resp_1', status: 'completed', output: calls.map(item) } },
    ],
  },
  anthropic: {
    request: (input_schema, calls) => ({
      model: 'm',
      max_tokens: 9,
      tools: [{ name: 'tide', input_schema }],
      messages: [
        prompt,
        ...turn(
          calls,
          { role: 'assistant', content: calls.map(use) },
          { role: 'user', content: calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: 'high' })) },
        ),
      ],
    }),
    response: (calls) => ({ type: 'message', role: 'assistant', content: calls.map(use), stop_reason: 'tool_use' }),
    stream: (calls) => [
      { type: 'message_start', message: { id: 'msg_1', content: [] } },
      ...calls.map((call, index) => ({
        type: 'content_block_start',
        index,
        content_block: use({ ...call, sent: {} }),
      })),
      ...interleave(calls, (partial_json, index) => ({
        type: 'content_block_delta',
        index,
        delta: { type: 'input_json_delta', partial_json },
      })),
      { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
      { type: 'message_stop' },
    ],
  },
  gemini: {
    request: (parametersJsonSchema, calls) => ({
      generationConfig: { maxOutputTokens: 9 },
      tools: [{ functionDeclarations: [{ name: 'tide', parametersJsonSchema }] }],
      contents: [
        { role: 'user', parts: [{ text: 'Go.' }] },
        ...turn(
          calls,
          { role: 'model', parts: calls.map(part) },
          {
            role: 'user',
            parts: calls.map(({ name }) => ({ functionResponse: { name, response: { output: 'high' } } })),
          },
        ),
      ],
    }),
    response: (calls) => candidate(calls.map(part), 'STOP'),
    stream: (calls) => [...calls.map((call) => candidate([part(call)])), candidate([{ text: '' }], 'STOP')],
  },
  'gemini-interactions': {
    request: (parameters, calls) => ({
      model: 'm',
      generation_config: { max_output_tokens: 9 },
      tools: [{ type: 'function', name: 'tide', parameters }],
      input: [
        { type: 'user_input', content: 'Go.' },
        ...calls.map(step),
        ...calls.map(({ id }) => ({ type: 'function_result', call_id: id, result: 'high' })),
      ],
    }),
    response: (calls) => ({ status: 'requires_action', steps: calls.map(step) }),
    stream: (calls) => [
      { event_type: 'interaction.created', interaction: { id: 'i1' } },
      ...calls.map((call, index) => ({ event_type: 'step.start', index, step: step({ ...call, sent: {} }) })),
      ...interleave(calls, (fragment, index) => ({
        event_type: 'step.delta',
        index,
        delta: { type: 'arguments_delta', arguments: fragment },
      })),
      { event_type: 'interaction.completed', interaction: { status: 'requires_action' } },
    ],
  },
  bedrock: {
    request: (json, calls) => ({
      inferenceConfig: { maxTokens: 9 },
      toolConfig: { tools: [{ toolSpec: { name: 'tide', inputSchema: { json } } }] },
      messages: [
        { role: 'user', content: [{ text: 'Go.' }] },
        ...turn(
          calls,
          { role: 'assistant', content: calls.map(toolUse) },
          {
            role: 'user',
            content: calls.map(({ id }) => ({ toolResult: { toolUseId: id, content: [{ text: 'high' }] } })),
          },
        ),
      ],
    }),
    response: (calls) => ({
      output: { message: { role: 'assistant', content: calls.map(toolUse) } },
      stopReason: 'tool_use',
    }),
    stream: (calls) => [
      { messageStart: { role: 'assistant' } },
      ...calls.map((call, contentBlockIndex) => ({
        contentBlockStart: { contentBlockIndex, start: toolUse({ ...call, sent: undefined }) },
      })),
      ...interleave(calls, (input, contentBlockIndex) => ({
        contentBlockDelta: { contentBlockIndex, delta: { toolUse: { input } } },
      })),
      { messageStop: { stopReason: 'tool_use' } },
    ],
  },
  ollama: {
    request: (schema, calls) => ({
      model: 'm',
      options: { num_predict: 9 },
      tools: [chat.tool('tide', schema)],
      messages: [
        prompt,
        ...turn(calls, ollamaCalls(calls)),
        ...calls.map(({ name }) => ({ role: 'tool', tool_name: name, content: 'high' })),
      ],
    }),
    response: (calls) => ({ model: 'm', message: ollamaCalls(calls), done: true, done_reason: 'stop' }),
    stream: (calls) => [
      ...calls.map((call) => ({ message: ollamaCalls([call]), done: false })),
      { message: { role: 'assistant', content: '' }, done: true, done_reason: 'stop' },
    ],
  },
  'vercel-ai': {
    request: (inputSchema, calls) => ({
      maxOutputTokens: 9,
      tools: [{ type: 'function', name: 'tide', inputSchema }],
      prompt: [
        prompt,
        ...turn(calls, vercelCalls(calls), {
          role: 'tool',
          content: calls.map(({ id, name }) => ({
            type: 'tool-result',
            toolCallId: id,
            toolName: name,
            output: { type: 'text', value: 'high' },
          })),
        }),
      ],
    }),
    response: vercelCalls,
    stream: (calls) => [
      { type: 'start-step' },
      ...calls.map(({ id, name }) => ({ type: 'tool-input-start', toolCallId: id, toolName: name })),
      ...interleave(calls, (inputTextDelta, _, { id }) => ({
        type: 'tool-input-delta',
        toolCallId: id,
        inputTextDelta,
      })),
      ...calls.map(({ id, name, sent }) => ({
        type: 'tool-input-available',
        toolCallId: id,
        toolName: name,
        input: sent,
      })),
      { type: 'finish-step' },
    ],
  },
  langchain: {
    request: (schema, calls) => ({
      max_tokens: 9,
      tools: [chat.tool('tide', schema)],
      messages: [
        { type: 'human', content: 'Go.' },
        ...turn(calls, aiMessage(calls)),
        ...calls.map(({ id }) => ({ type: 'tool', tool_call_id: id, content: 'high' })),
      ],
    }),
    response: aiMessage,
    stream: (calls) => [
      ...calls.map(({ id, name }, index) => ({ content: '', tool_call_chunks: [{ index, id, name, args: '' }] })),
      ...interleave(calls, (args, index) => ({
        content: '',
        tool_call_chunks: [{ index, id: null, name: null, args }],
      })),
      { content: '', tool_call_chunks: [], response_metadata: { finish_reason: 'tool_calls' } },
    ],
  },
  opentelemetry: {
    request: (parameters, calls) => ({
      attributes: {
        'gen_ai.request.max_tokens': 9,
        'gen_ai.tool.definitions': JSON.stringify([{ type: 'function', name: 'tide', parameters }]),
        'gen_ai.input.messages': JSON.stringify([
          { role: 'user', parts: [{ type: 'text', content: 'Go.' }] },
          ...turn(calls, traced(calls), {
            role: 'tool',
            parts: calls.map(({ id }) => ({ type: 'tool_call_response', id, response: 'high' })),
          }),
        ]),
      },
    }),
    response: (calls) => ({
      attributes: [{ key: 'gen_ai.output.messages', value: { stringValue: JSON.stringify([traced(calls)]) } }],
    }),
    stream: undefined,
  },
};
