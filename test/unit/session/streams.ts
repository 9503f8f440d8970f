import { chat, paste } from '../support';

const chunk = (delta, finish_reason = null) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason }],
});
const argumentsChunk = (index, text) => chunk({ tool_calls: [{ index, function: { arguments: text } }] });
const candidate = (part, rest) => ({ candidates: [{ content: { role: 'model', parts: [part] }, ...rest }] });

/** The events of a reply that calls `login` with these pieces of arguments. */
export const ARGUMENT_STREAMS = {
  'OpenAI Chat, interleaved with another call': (pieces) => [
    chunk({ role: 'assistant', tool_calls: [{ index: 0, ...chat.call('call_1', 'login', '') }] }),
    chunk({ tool_calls: [{ index: 1, ...chat.call('call_2', 'other', '{"n":"') }] }),
    ...pieces.flatMap((piece) => [argumentsChunk(0, piece), argumentsChunk(1, 'unrelated')]),
    argumentsChunk(1, '"}'),
    chunk({}, 'tool_calls'),
  ],
  'OpenAI Responses': (pieces) => {
    const item = { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'login', arguments: '' };
    return [
      { type: 'response.output_item.added', output_index: 0, item },
      ...pieces.map((delta) => ({ type: 'response.function_call_arguments.delta', output_index: 0, delta })),
      {
        type: 'response.completed',
        response: { status: 'completed', output: [{ ...item, arguments: pieces.join('') }] },
      },
    ];
  },
  Anthropic: (pieces) => [
    { type: 'message_start', message: { id: 'msg_1', type: 'message', role: 'assistant', content: [] } },
    { type: 'content_block_start', index: 0, content_block: { type: 'tool_use', id: 't1', name: 'login', input: {} } },
    ...pieces.map((partial_json) => ({
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'input_json_delta', partial_json },
    })),
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'tool_use' } },
  ],
  Bedrock: (pieces) => [
    { messageStart: { role: 'assistant' } },
    { contentBlockStart: { contentBlockIndex: 0, start: { toolUse: { toolUseId: 't1', name: 'login' } } } },
    ...pieces.map((input) => ({ contentBlockDelta: { contentBlockIndex: 0, delta: { toolUse: { input } } } })),
    { messageStop: { stopReason: 'tool_use' } },
  ],
};

/** The events of a reply that streams these pieces as text or as one string value. */
export const TEXT_STREAMS = {
  'OpenAI Chat': (pieces) => [...pieces.map((content) => chunk({ content })), chunk({}, 'stop')],
  Gemini: (pieces) => [...pieces.map((text) => candidate({ text })), candidate({ text: '' }, { finishReason: 'STOP' })],
  'Vertex AI partial arguments': (pieces) => [
    candidate({ functionCall: { name: 'login', willContinue: true } }),
    ...pieces.map((stringValue) =>
      candidate({
        functionCall: { partialArgs: [{ jsonPath: '$.note', stringValue, willContinue: true }], willContinue: true },
      }),
    ),
    candidate({ functionCall: {} }, { finishReason: 'STOP' }),
  ],
  Ollama: (pieces) =>
    [...pieces, ''].map((content) => ({ model: 'm', message: { role: 'assistant', content }, done: content === '' })),
};

const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const python = (value) =>
  JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"|null|true|false/g, (token) =>
    token[0] === '"'
      ? `'${token.slice(1, -1).replaceAll('\\"', '"')}'`
      : { null: 'None', true: 'True', false: 'False' }[token],
  );
const har = (request, content) =>
  JSON.stringify({
    log: {
      entries: [
        {
          request: {
            method: 'POST',
            url: 'https://example.com/v1',
            headers: [],
            postData: { text: JSON.stringify(request) },
          },
          response: { status: 200, headers: [], content: { mimeType: 'text/event-stream', ...content } },
        },
      ],
    },
  });

/** Ways to paste a request and the events of its reply. */
export const FORMS = {
  SSE: (request, events) => paste(request, sse(events)),
  'a JSON array': (request, events) => paste(request, JSON.stringify(events, null, 2)),
  'Python prints': (request, events) => [request, ...events].map((one) => `12:00:01 DEBUG ${python(one)}`).join('\r\n'),
  curl: (request, events) => `curl https://example.com/v1 \\\n  -d '${JSON.stringify(request)}'\n${sse(events)}`,
  HAR: (request, events) => har(request, { text: sse(events) }),
  'HAR in base64': (request, events) => har(request, { encoding: 'base64', text: btoa(sse(events)) }),
};

export const cutAt = (text, points) =>
  [0, ...points].map((start, index) => text.slice(start, points[index])).filter(Boolean);
