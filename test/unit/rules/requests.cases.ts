import { TIDE } from './table';

const post = (url, body) => `POST ${url} HTTP/1.1\ncontent-type: application/json\n\n${JSON.stringify(body)}`;
const user = { role: 'user', content: 'Tide?' };
const port = { port: 'Brest' };
const image = { type: 'image', data: 'aGk=', mimeType: 'image/png' };
const tool = { name: 'tide', description: 'Tides' };

const chatCall = ({ id = 'call_1', sent = JSON.stringify(port), ...rest } = {}) => ({
  id,
  type: 'function',
  function: { name: 'tide', arguments: sent },
  ...rest,
});
const chat = ({ call = chatCall(), content = 'high', after = [], ...rest } = {}) => ({
  model: 'gpt-5',
  tools: [{ type: 'function', function: { ...tool, parameters: TIDE } }],
  messages: [
    user,
    { role: 'assistant', tool_calls: [call] },
    { role: 'tool', tool_call_id: call.id, content },
    ...after,
  ],
  ...rest,
});
const openAi = (parts) => post('https://api.openai.com/v1/chat/completions', chat(parts));
const chatReply = { choices: [{ message: { role: 'assistant', content: 'High.' }, finish_reason: 'stop' }] };

const item = { type: 'function_call', call_id: 'call_1', name: 'tide', arguments: JSON.stringify(port) };
const responses = ({ before = [], call = {}, output = 'high', ...rest } = {}) => ({
  model: 'gpt-5',
  tools: [{ type: 'function', ...tool, parameters: TIDE }],
  input: [user, ...before, { ...item, ...call }, { type: 'function_call_output', call_id: 'call_1', output }],
  ...rest,
});

const toolResult = (rest) => ({ type: 'tool_result', tool_use_id: 'toolu_1', content: 'high', ...rest });
const toolUseBlock = { type: 'tool_use', id: 'toolu_1', name: 'tide', input: port };
const anthropic = ({
  id = 'toolu_1',
  input = port,
  before = [],
  call = {},
  result = {},
  role = 'user',
  ...rest
} = {}) => ({
  model: 'claude-sonnet-4-5',
  tools: [{ ...tool, input_schema: TIDE }],
  messages: [
    user,
    { role: 'assistant', content: [...before, { ...toolUseBlock, id, input, ...call }] },
    { role, content: [toolResult({ tool_use_id: id, ...result })] },
  ],
  ...rest,
});
const thinking = { type: 'enabled', budget_tokens: 2000 };

const part = { functionCall: { name: 'tide', args: port } };
const gemini = (
  model,
  {
    before = [{ role: 'user', parts: [{ text: 'Tide?' }] }],
    parts = [part],
    response = { output: 'high' },
    result = {},
    after = [],
    ...rest
  } = {},
) =>
  post(`https://generativelanguage.googleapis.com/v1beta/models/${model}:generateContent`, {
    tools: [{ functionDeclarations: [{ ...tool, parametersJsonSchema: TIDE }] }],
    contents: [
      ...before,
      { role: 'model', parts },
      { role: 'user', parts: parts.map(() => ({ functionResponse: { name: 'tide', response, ...result } })) },
      ...after,
    ],
    ...rest,
  });

const toolUse = { toolUseId: 't1', name: 'tide', input: port };
const toolConfig = { tools: [{ toolSpec: { ...tool, inputSchema: { json: TIDE } } }] };
const bedrock = ({ call = {}, result = {}, ...rest } = {}) => ({
  modelId: 'amazon.nova-pro-v1:0',
  toolConfig,
  messages: [
    { role: 'user', content: [{ text: 'Tide?' }] },
    { role: 'assistant', content: [{ toolUse: { ...toolUse, ...call } }] },
    { role: 'user', content: [{ toolResult: { toolUseId: 't1', content: [{ text: 'high' }], ...result } }] },
  ],
  ...rest,
});

const ollama = (url, { sent = port, content = 'high' } = {}) =>
  post(url, {
    model: 'qwen3',
    options: { num_ctx: 4096 },
    messages: [
      user,
      { role: 'assistant', tool_calls: [{ function: { name: 'tide', arguments: sent } }] },
      { role: 'tool', tool_name: 'tide', content },
    ],
  });

const finding =
  (severity) =>
  (rule, underlined, ...words) => [{ severity, rule, underlined: JSON.stringify(underlined), words }];
const [error, warning] = [finding('error'), finding('warning')];
const rejection = (message) => ({ error: { type: 'invalid_request_error', message } });
const AGREES = "The provider's error agrees";
const imageUrl = { type: 'image_url', image_url: { url: 'data:image/png;base64,aGk=' } };
const longerId = 'c'.repeat(65);
const longId = 'c'.repeat(41);
const objectArguments = { call: chatCall({ sent: port }) };

export default [
  { title: 'sound requests', input: [openAi(), responses(), anthropic(), gemini('gemini-2.5-pro'), bedrock()] },
  {
    title: 'Chat: object arguments',
    input: [openAi(objectArguments)],
    findings: error('request/arguments', port, 'OpenAI rejects', 'tide (call_1)', 'must be a string'),
  },
  {
    title: 'Chat: object arguments, with only a model name',
    input: [chat(objectArguments)],
    findings: warning('request/arguments', port, 'may reject'),
  },
  { title: 'Chat: object arguments in a dataset row', input: [chat({ ...objectArguments, model: undefined })] },
  { title: 'Chat: object arguments that were accepted', input: [chat(objectArguments), chatReply] },
  {
    title: 'Chat: object arguments that an earlier request also had',
    input: [
      chat(objectArguments),
      chatReply,
      chat({ ...objectArguments, after: [chatReply.choices[0].message, user] }),
    ],
  },
  {
    title: 'Chat: a call with no type',
    input: [openAi({ call: chatCall({ type: undefined }) })],
    findings: error('request/call', chatCall({ type: undefined }), 'has no type'),
  },
  {
    title: 'Chat: a name with a dot',
    input: [openAi({ tools: undefined, call: chatCall({ function: { name: 'sea.tide', arguments: '{}' } }) })],
    findings: warning('request/call', 'sea.tide', 'in the name'),
  },
  {
    title: 'Chat: a long id',
    input: [openAi({ call: chatCall({ id: longId }) })],
    findings: warning('request/call-id', longId, 'maximum is 40'),
  },
  {
    title: 'Chat: a long id at another server',
    input: [post('https://openrouter.ai/api/v1/chat/completions', chat({ call: chatCall({ id: longId }) }))],
  },
  {
    title: 'Chat: an object result',
    input: [openAi({ content: { high: 4 } })],
    findings: error('request/result', { high: 4 }, '/messages/2/content'),
  },
  {
    title: 'Chat: an object result, and an error that names only its position',
    input: [
      chat({ content: { high: 4 } }),
      rejection(
        "Invalid type for 'messages[2].content': expected one of a string or array of objects, but got an object instead.",
      ),
    ],
    findings: error('request/result', { high: 4 }, AGREES),
  },
  {
    title: 'Chat: an empty list of calls',
    input: [openAi({ after: [{ role: 'assistant', content: 'High.', tool_calls: [] }] })],
    findings: error('request/empty-content', []),
  },
  {
    title: 'Chat: the tool choice of Responses',
    input: [openAi({ tool_choice: { type: 'function', name: 'tide' } })],
    findings: error('conversation/tool-choice', { type: 'function', name: 'tide' }, 'has no function'),
  },
  {
    title: 'Mistral: an id of another provider',
    input: [post('https://api.mistral.ai/v1/chat/completions', chat({ model: 'mistral-large-latest' }))],
    findings: warning('request/call-id', 'call_1', 'exactly 9'),
  },
  {
    title: 'DeepSeek: no reasoning_content',
    input: [post('https://api.deepseek.com/chat/completions', chat({ model: 'deepseek-reasoner' }))],
    findings: error('request/missing-reasoning', chat().messages[1], 'reasoning_content'),
  },
  {
    title: 'Responses: a call without its reasoning',
    input: [responses({ call: { id: 'fc_1' } })],
    findings: warning('request/missing-reasoning', { ...item, id: 'fc_1' }, 'reasoning item'),
  },
  {
    title: 'Responses: a call with its reasoning',
    input: [responses({ call: { id: 'fc_1' }, before: [{ type: 'reasoning', id: 'rs_1', summary: [] }] })],
  },
  {
    title: 'Responses: a call of a model that does not reason',
    input: [responses({ call: { id: 'fc_1' }, model: 'gpt-4.1' })],
  },
  {
    title: 'Responses: an MCP image',
    input: [responses({ output: [image] })],
    findings: error('request/result', image, 'input_image'),
  },
  {
    title: 'Responses: the tool choice of Chat',
    input: [responses({ tool_choice: { type: 'function', function: { name: 'tide' } } })],
    findings: error('conversation/tool-choice', { type: 'function', function: { name: 'tide' } }, 'has no name'),
  },
  {
    title: 'Anthropic: an invalid id',
    input: [anthropic({ id: 'tide:0' })],
    findings: error('request/call-id', 'tide:0'),
  },
  { title: 'Anthropic: a shortened id', input: [anthropic({ id: 'toolu_01...' })] },
  {
    title: 'Anthropic: an invalid id in a repeated request, and its error',
    input: [
      anthropic({ id: 'tide:0' }),
      anthropic({ id: 'tide:0' }),
      rejection("messages.1.content.0.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'"),
    ],
    findings: error('request/call-id', 'tide:0', AGREES),
  },
  {
    title: 'Anthropic: input as JSON text',
    input: [anthropic({ input: JSON.stringify(port) })],
    findings: error('syntax/double-encoded', JSON.stringify(port)),
  },
  {
    title: 'Anthropic: an MCP image',
    input: [anthropic({ result: { content: [image] } })],
    findings: error('request/result', image, 'has no source'),
  },
  {
    title: 'Anthropic: an MCP image, and its error',
    input: [
      anthropic({ result: { content: [image] } }),
      rejection('messages.2.content.0.tool_result.content.0.image.source: Field required'),
    ],
    findings: error('request/result', image, AGREES),
  },
  {
    title: 'Anthropic: a result in an assistant message',
    input: [anthropic({ role: 'assistant' })],
    findings: error('request/turn-order', toolResult()),
  },
  {
    title: 'Anthropic: a tool choice as a string',
    input: [anthropic({ tool_choice: 'auto' })],
    findings: error('conversation/tool-choice', 'auto', 'must be an object'),
  },
  {
    title: 'Anthropic: a forced call while thinking, and its error',
    input: [
      anthropic({ messages: [user], thinking, tool_choice: { type: 'any' } }),
      rejection('Thinking may not be enabled when tool_choice forces tool use.'),
    ],
    findings: error('conversation/tool-choice', { type: 'any' }, 'thinking is enabled', AGREES),
  },
  {
    title: 'Anthropic: a free choice while thinking',
    input: [anthropic({ messages: [user], thinking, tool_choice: { type: 'auto' } })],
  },
  {
    title: 'Gemini 3: no signature',
    input: [gemini('gemini-3-pro-preview')],
    findings: error('request/missing-reasoning', part, 'has no thoughtSignature'),
  },
  {
    title: 'Gemini: no signature, known only from the error',
    input: [gemini('tuned'), rejection('Function call is missing a thought_signature in functionCall parts.')],
    findings: error('request/missing-reasoning', part, AGREES),
  },
  {
    title: 'Gemini 3: a signature on the first parallel call only',
    input: [gemini('gemini-3-pro-preview', { parts: [{ ...part, thought_signature: 'c2ln' }, part] })],
  },
  {
    title: 'Gemini 3: no signature in an earlier turn',
    input: [gemini('gemini-3-pro-preview', { after: [{ role: 'user', parts: [{ text: 'Thanks' }] }] })],
  },
  {
    title: 'Gemini: a string response',
    input: [gemini('gemini-2.5-pro', { response: 'high' })],
    findings: error('request/result', 'high', 'must be an object'),
  },
  {
    title: 'Bedrock: calls with no toolConfig',
    input: [bedrock({ toolConfig: undefined })],
    findings: error('request/missing-tools', toolUse),
  },
  {
    title: 'Bedrock: an array in a json block',
    input: [bedrock({ result: { content: [{ json: [4] }] } })],
    findings: error('request/result', [4]),
  },
  {
    title: 'Bedrock: a failed result with no content',
    input: [bedrock({ result: { content: [], status: 'error' } })],
    findings: [
      ...warning('request/empty-content', []),
      ...finding('note')('results/tool-error', { toolUseId: 't1', content: [], status: 'error' }),
    ],
  },
  {
    title: 'a named answer format, sent to Claude through a gateway',
    input: [
      post('https://openrouter.ai/api/v1/chat/completions', {
        model: 'anthropic/claude-sonnet-4.5',
        messages: [user],
        response_format: {
          type: 'json_schema',
          json_schema: { name: 'tide', schema: { ...TIDE, additionalProperties: false } },
        },
      }),
    ],
  },
  {
    title: 'Anthropic: input as plain text',
    input: [anthropic({ input: 'Brest' })],
    findings: error('arguments/type', 'Brest'),
  },
  {
    title: 'Anthropic: input as plain text, with no schema',
    input: [anthropic({ input: 'Brest', tools: undefined })],
    findings: error('request/arguments', 'Brest'),
  },
  {
    title: 'Bedrock: a captured request with only messages',
    input: [
      post('https://bedrock-runtime.us-east-1.amazonaws.com/model/nova/converse', { messages: bedrock().messages }),
    ],
    findings: error('request/missing-tools', toolUse),
  },
  {
    title: 'Chat: a tool choice with no tools',
    input: [openAi({ tools: undefined, messages: [user], tool_choice: 'auto' })],
    findings: warning('conversation/tool-choice', 'auto', 'no tools'),
  },
  {
    title: 'Chat: a tool message sent to Anthropic',
    input: [post('https://api.anthropic.com/v1/messages', chat({ model: 'claude-sonnet-4-5' }))],
    findings: error('request/result', chat().messages[2], 'tool_result'),
  },
  {
    title: 'Chat: text arguments sent to the native API of Ollama',
    input: [post('http://localhost:11434/api/chat', chat({ model: 'qwen3' }))],
    findings: error('request/arguments', JSON.stringify(port), 'Ollama rejects'),
  },
  {
    title: 'Chat: no signature for Gemini 3',
    input: [
      post(
        'https://generativelanguage.googleapis.com/v1beta/openai/chat/completions',
        chat({ model: 'gemini-3-flash' }),
      ),
    ],
    findings: error('request/missing-reasoning', chatCall(), 'extra_content'),
  },
  {
    title: 'Mistral: a user message after a result',
    input: [
      chat({
        model: 'mistral-large-latest',
        call: chatCall({ id: 'a1b2c3d4e' }),
        after: [{ role: 'user', content: 'More' }],
      }),
    ],
    findings: warning('request/turn-order', { role: 'user', content: 'More' }),
  },
  {
    title: 'Responses: object arguments',
    input: [responses({ call: { arguments: port } })],
    findings: error('request/arguments', port),
  },
  {
    title: 'Responses: a call_id as the id of the item',
    input: [responses({ call: { id: 'call_9' } })],
    findings: warning('request/call-id', 'call_9', 'starts with "fc"'),
  },
  {
    title: 'Responses: a reasoning item without what followed it',
    input: [responses({ before: [{ type: 'reasoning', id: 'rs_1', summary: [] }, user] })],
    findings: warning('request/missing-reasoning', { type: 'reasoning', id: 'rs_1', summary: [] }),
  },
  {
    title: 'Anthropic: the error flag of MCP',
    input: [anthropic({ result: { isError: false } })],
    findings: error('request/result', toolResult({ isError: false }), 'isError'),
  },
  {
    title: 'Anthropic: a call without its thinking block',
    input: [anthropic({ thinking })],
    findings: warning('request/missing-reasoning', anthropic().messages[1].content[0], 'thinking block'),
  },
  {
    title: 'Gemini: parallel results in two contents',
    input: [
      {
        contents: [
          { role: 'user', parts: [{ text: 'Tide?' }] },
          { role: 'model', parts: [part, part] },
          ...[1, 2].map((output) => ({
            role: 'user',
            parts: [{ functionResponse: { name: 'tide', response: { output } } }],
          })),
        ],
        tools: [{ functionDeclarations: [{ ...tool, parametersJsonSchema: TIDE }] }],
      },
    ],
    findings: warning('conversation/unanswered-call', { name: 'tide', response: { output: 2 } }, 'one content'),
  },
  {
    title: 'Bedrock: the tool choice of Anthropic',
    input: [bedrock({ toolConfig: { ...toolConfig, toolChoice: { type: 'any' } } })],
    findings: error('conversation/tool-choice', { type: 'any' }),
  },
  {
    title: 'Interactions: the tool choice of OpenAI',
    input: [
      {
        model: 'gemini-3-flash',
        input: 'Tide?',
        tools: [{ type: 'function', ...tool, parameters: TIDE }],
        generation_config: { tool_choice: 'required' },
      },
    ],
    findings: error('conversation/tool-choice', 'required'),
  },
  {
    title: 'Chat: an image in a result',
    input: [openAi({ content: [imageUrl] })],
    findings: warning('request/result', imageUrl, 'only text parts'),
  },
  {
    title: 'Chat: the word for a forced call at Anthropic',
    input: [openAi({ tool_choice: 'any' })],
    findings: error('conversation/tool-choice', 'any', 'not allowed'),
  },
  {
    title: 'DeepSeek: a forced call in thinking mode',
    input: [chat({ model: 'deepseek-reasoner', messages: [user], tool_choice: 'required' })],
    findings: warning('conversation/tool-choice', 'required', 'thinking mode'),
  },
  {
    title: 'Responses: a call with no name',
    input: [responses({ tools: undefined, call: { name: 7 } })],
    findings: error('request/call', 7, 'must be a string'),
  },
  {
    title: 'Responses: the calls of Chat in a message',
    input: [responses({ before: [{ role: 'assistant', content: 'Wait.', tool_calls: [] }] })],
    findings: error('request/call', { role: 'assistant', content: 'Wait.', tool_calls: [] }, 'Chat Completions'),
  },
  {
    title: 'Responses: a long call_id',
    input: [
      responses({
        input: [
          user,
          { ...item, call_id: longerId },
          { type: 'function_call_output', call_id: longerId, output: 'high' },
        ],
      }),
    ],
    findings: warning('request/call-id', longerId, 'maximum is 64'),
  },
  {
    title: 'Anthropic: a call with an empty name',
    input: [anthropic({ tools: undefined, call: { name: '' } })],
    findings: error('request/call', '', 'is empty'),
  },
  {
    title: 'Anthropic: both is_error and status',
    input: [anthropic({ result: { is_error: false, status: 'completed' } })],
    findings: error('request/result', toolResult({ is_error: false, status: 'completed' }), 'only one'),
  },
  {
    title: 'Anthropic: a running result with no wait tool',
    input: [anthropic({ result: { status: 'running' } })],
    findings: error('request/result', toolResult({ status: 'running' }), 'no wait tool'),
  },
  {
    title: 'Anthropic: a call in a user message',
    input: [
      anthropic({
        messages: [
          { role: 'user', content: [toolUseBlock] },
          { role: 'user', content: [toolResult()] },
        ],
      }),
    ],
    findings: error('request/turn-order', toolUseBlock, 'assistant message'),
  },
  {
    title: 'Anthropic: a failed result with no content',
    input: [anthropic({ result: { content: '', is_error: true } })],
    findings: [
      ...warning('request/empty-content', ''),
      ...finding('note')('results/tool-error', toolResult({ content: '', is_error: true })),
    ],
  },
  {
    title: 'Anthropic: an empty text beside a call',
    input: [anthropic({ before: [{ type: 'text', text: '' }] })],
    findings: warning('request/empty-content', '', 'empty text block'),
  },
  {
    title: 'Anthropic: a thinking block with no signature',
    input: [anthropic({ before: [{ type: 'thinking', thinking: 'Hm.' }] })],
    findings: error('request/missing-reasoning', { type: 'thinking', thinking: 'Hm.' }, 'has no signature'),
  },
  {
    title: 'Anthropic: the switch for parallel calls of OpenAI',
    input: [anthropic({ parallel_tool_calls: false })],
    findings: error('conversation/tool-choice', anthropic({ parallel_tool_calls: false }), 'parallel_tool_calls'),
  },
  {
    title: 'Gemini: a signature inside the call',
    input: [
      gemini('gemini-2.5-pro', { parts: [{ functionCall: { ...part.functionCall, thoughtSignature: 'c2ln' } }] }),
    ],
    findings: error('request/missing-reasoning', { ...part.functionCall, thoughtSignature: 'c2ln' }, 'on the part'),
  },
  {
    title: 'Gemini: arguments beside args',
    input: [gemini('gemini-2.5-pro', { parts: [{ functionCall: { ...part.functionCall, arguments: port } }] })],
    findings: error('request/arguments', { ...part.functionCall, arguments: port }, 'in args'),
  },
  {
    title: 'Gemini: a result with no response',
    input: [gemini('gemini-2.5-pro', { response: null })],
    findings: warning('request/result', { name: 'tide', response: null }, 'has no response'),
  },
  {
    title: 'Gemini: a result with an empty name',
    input: [
      gemini('gemini-2.5-pro', {
        parts: [{ functionCall: { ...part.functionCall, id: 'c1' } }],
        result: { id: 'c1', name: '' },
      }),
    ],
    findings: error('conversation/wrong-result-id', '', 'name of its call'),
  },
  {
    title: 'Gemini: a history that starts with a call',
    input: [gemini('gemini-2.5-pro', { before: [] })],
    findings: warning('request/turn-order', part.functionCall, 'no user turn'),
  },
  {
    title: 'Gemini: the mode of OpenAI',
    input: [gemini('gemini-2.5-pro', { toolConfig: { functionCallingConfig: { mode: 'required' } } })],
    findings: error('conversation/tool-choice', 'required', 'ANY forces'),
  },
  {
    title: 'Interactions: arguments in a list',
    input: [
      {
        model: 'gemini-3-flash',
        input: [
          { type: 'user_input', content: 'Tide?' },
          { type: 'function_call', id: 'c1', name: 'tide', arguments: ['Brest'] },
          { type: 'function_result', call_id: 'c1', result: 'high' },
        ],
      },
    ],
    findings: error('request/arguments', ['Brest']),
  },
  {
    title: 'Bedrock: a call with no input',
    input: [
      bedrock({
        call: { input: undefined },
        toolConfig: { tools: [{ toolSpec: { ...tool, inputSchema: { json: { type: 'object' } } } }] },
      }),
    ],
    findings: error('request/arguments', { toolUseId: 't1', name: 'tide' }),
  },
  {
    title: 'Bedrock: an id with a space',
    input: [bedrock({ call: { toolUseId: 'tide 0' }, result: { toolUseId: 'tide 0' } })],
    findings: error('request/call-id', 'tide 0'),
  },
  {
    title: 'Bedrock: a name with a dot',
    input: [bedrock({ call: { name: 'sea.tide' } })],
    findings: [
      ...error('request/call', 'sea.tide'),
      ...warning('conversation/unknown-tool', { ...toolUse, name: 'sea.tide' }),
    ],
  },
  {
    title: 'Bedrock: a string as content',
    input: [bedrock({ result: { content: 'high' } })],
    findings: error('request/result', 'high', 'must be an array'),
  },
  {
    title: 'Bedrock: an unknown status',
    input: [bedrock({ result: { status: 'ok' } })],
    findings: error('request/result', 'ok'),
  },
  {
    title: 'Bedrock: a text block of MCP',
    input: [bedrock({ result: { content: [{ type: 'text', text: 'high' }] } })],
    findings: warning('request/result', { type: 'text', text: 'high' }),
  },
  {
    title: 'Bedrock: parallel results in two messages',
    input: [
      bedrock({
        messages: [
          bedrock().messages[0],
          {
            role: 'assistant',
            content: [{ toolUse }, { toolUse: { ...toolUse, toolUseId: 't2', input: { port: 'Cork' } } }],
          },
          bedrock().messages[2],
          bedrock({ result: { toolUseId: 't2' } }).messages[2],
        ],
      }),
    ],
    findings: warning(
      'conversation/unanswered-call',
      { toolUseId: 't2', content: [{ text: 'high' }] },
      'one user message',
    ),
  },
  {
    title: 'Bedrock: a forced call while thinking',
    input: [
      bedrock({ toolConfig: { ...toolConfig, toolChoice: { any: {} } }, additionalModelRequestFields: { thinking } }),
    ],
    findings: error('conversation/tool-choice', { any: {} }, 'thinking is enabled'),
  },
  {
    title: 'Ollama: an object result',
    input: [ollama('http://localhost:11434/api/chat', { content: { high: 4 } })],
    findings: error('request/result', { high: 4 }),
  },
  {
    title: 'Ollama: one call with text arguments',
    input: [ollama('http://localhost:11434/api/chat', { sent: JSON.stringify(port) })],
    findings: error('request/arguments', JSON.stringify(port), 'Ollama rejects'),
  },
  {
    title: 'Ollama: its calls, sent to OpenAI',
    input: [ollama('https://api.openai.com/v1/chat/completions')],
    findings: error('request/arguments', port, 'OpenAI rejects'),
  },
];
