import { describe, expect, test } from 'vitest';
import { analysisOf, chat, rpc } from '../support';
import { asking, serving, table, text, TIDE } from './table';

const BREST = { port: 'Brest' };
const TOOLS = [chat.tool('tide', TIDE)];
const call = (id, name = 'tide') => chat.call(id, name, BREST);
const history = (...messages) => [chat.request(TOOLS, [chat.user('Go.'), ...messages])];
const saying = (content, rest) => [
  chat.request(TOOLS, undefined, rest),
  chat.response({ role: 'assistant', content }, 'stop'),
];

describe('names', () => {
  const unknown = (severity, ...words) => [severity, 'conversation/unknown-tool', ...words];
  const [listing] = serving();
  const changed = { jsonrpc: '2.0', method: 'notifications/tools/list_changed' };
  table([
    ['a slip', asking(BREST, { name: 'tides' }), unknown('error', '"tides"', 'nearest name is tide')],
    ['a prefix', asking(BREST, { name: 'functions.tide' }), unknown('error', 'nearest name is tide')],
    ['doubled by a stream', asking(BREST, { name: 'tidetide' }), unknown('error', 'nearest name is tide')],
    ['a slip in a history', history(chat.assistant(call('a', 'Tide')), chat.result('a', 'noon')), unknown('warning')],
    ['an invention', asking(BREST, { name: 'moon' }), unknown('error', 'The tools are tide')],
    ['no tools pasted', asking(BREST, { name: 'moon' }).slice(1)],
    ['withdrawn since', history(chat.assistant(call('a', 'moon')), chat.result('a', 'full')), unknown('note')],
    [
      'refused by the host',
      history(chat.assistant(call('a', 'moon')), chat.result('a', 'Tool moon not found')),
      unknown('warning'),
    ],
    [
      'refused by the server',
      [listing, rpc.call(1, 'Tide', {}), rpc.error(1, -32602, 'Unknown tool')],
      unknown('error', 'nearest name is tide'),
      ['note', 'results/protocol-error'],
    ],
    ['served though unlisted', [listing, rpc.call(1, 'moon', {}), rpc.result(1, text('full'))], unknown('note')],
    ['after the listing changed', [listing, changed, rpc.call(1, 'moon', {})]],
    ['on a page not seen', [rpc.result(0, { ...listing.result, nextCursor: '' }), rpc.call(1, 'moon', {})]],
    ["another server's", [listing, rpc.listing({ name: 'moon', inputSchema: TIDE }), rpc.call(1, 'tide', BREST)]],
    ['near a listed name', [listing, chat.response(chat.assistant(call('a', 'tides')))], unknown('warning', 'tide.')],
  ]);
});

describe('calls and results', () => {
  const [a, b] = [chat.result('a', 'noon'), chat.result('b', 'noon')];
  table([
    ['in any order', history(chat.assistant(call('a'), call('b')), b, a)],
    ['an id used again in a later turn', history(chat.assistant(call('a')), a, chat.assistant(call('a')), a)],
    [
      'a result with no id',
      history(chat.assistant(call('a')), chat.result(undefined, 'noon')),
      ['warning', 'conversation/wrong-result-id', 'no call id'],
    ],
    [
      'a call that was announced',
      [chat.response(chat.assistant())],
      ['warning', 'conversation/lost-call', 'has no tool call'],
    ],
    [
      'a call with no name',
      asking(BREST, { name: '' }),
      ['warning', 'conversation/lost-call', 'call_1 has no tool name'],
    ],
    ['an orphan', history(a), ['error', 'conversation/orphan-result', 'result for a', 'rejected']],
    [
      'unanswered',
      history(chat.assistant(call('a'), call('b')), a, chat.user('And?')),
      ['error', 'conversation/unanswered-call', 'tide (b)'],
    ],
    [
      'one wrong id is one finding',
      history(chat.assistant(call('a')), b),
      ['error', 'conversation/wrong-result-id', 'addressed to b', 'address it to a'],
    ],
    [
      'late',
      history(chat.assistant(call('a')), chat.user('Hurry.'), a),
      ['error', 'conversation/late-result', 'tide (a)'],
    ],
    ['twice', history(chat.assistant(call('a')), a, a), ['error', 'conversation/second-result']],
    [
      'twice, and served',
      [...history(chat.assistant(call('a')), a, a), saying('Noon.')[1]],
      ['note', 'conversation/second-result'],
    ],
    ['one id for two calls', history(chat.assistant(call('a'), call('a')), a), ['error', 'conversation/repeated-id']],
    [
      'one id for two calls of a reply',
      [chat.response(chat.assistant(call('a'), call('a')))],
      ['warning', 'conversation/repeated-id', 'id a'],
    ],
  ]);
});

describe('tool_choice', () => {
  const breach = (...words) => ['warning', 'conversation/tool-choice', ...words];
  const only = (name) => ({ tool_choice: { type: 'function', function: { name } } });
  table([
    ['kept', asking(BREST, only('tide'))],
    ['none', asking(BREST, { tool_choice: 'none' }), breach('is none')],
    ['another tool', asking(BREST, only('moon')), breach('only moon')],
    ['required', saying('Noon.', { tool_choice: 'required' }), breach('called no tool')],
    [
      'parallel calls turned off',
      [
        chat.request(TOOLS, undefined, { parallel_tool_calls: false }),
        chat.response(chat.assistant(call('a'), call('b'))),
      ],
      breach('2 calls'),
    ],
    [
      'no room for the call',
      [
        chat.request(TOOLS, undefined, { tool_choice: 'required' }),
        chat.response({ role: 'assistant', content: 'Let' }, 'length'),
      ],
      ['warning', 'conversation/cut-short', 'token limit'],
    ],
  ]);
});

describe('a call written as text', () => {
  const json = '{"name":"tide","arguments":{"port":"Brest"}}';
  const marked = [
    `<tool_call>\n${json}\n</tool_call>`,
    `I would check the tide.\n<tool_call>\n${json}\n</tool_call>`,
    `<tool_call>{"arguments": {"port": "Brest"}, "name": "tide"}`,
    `<tool_call>{"name": "tide", "arguments": {"name": "Bre`,
    '<tool_call>\n<function=tide>\n<parameter=port>\nBrest\n</parameter>\n</function>\n</tool_call>',
    '<tool_call>tide<arg_key>port</arg_key><arg_value>Brest</arg_value></tool_call>',
    `[TOOL_CALLS][${json}]`,
    '[TOOL_CALLS]tide[ARGS]{"port":"Brest"}',
    '[TOOL_CALLS]tide[CALL_ID]a1b2c3d4e[ARGS]{}',
    '<|python_tag|>{"name":"tide","parameters":{}}<|eom_id|>',
    '<|channel|>commentary to=functions.tide <|constrain|>json<|message|>{}<|call|>',
    'assistantcommentary to=functions.tidejson{"port":"Brest"}',
    '<｜tool▁call▁begin｜>function<｜tool▁sep｜>tide\n```json\n{}\n```',
    '<｜tool▁call▁begin｜>tide<｜tool▁sep｜>{}<｜tool▁call▁end｜>',
    '<｜DSML｜invoke name="tide"></｜DSML｜invoke>',
    '<|tool_call>call:tide{port:<|"|>Brest<|"|>}<tool_call|>',
    'Sure.\n```tool_code\nprint(default_api.tide(port="a"))\n```',
    `[TOOL_REQUEST]${json}[END_TOOL_REQUEST]`,
    `<|tool_call|>[${json}]`,
    `<TOOLCALL>[${json}]</TOOLCALL>`,
    `functools[${json}]`,
    '<function=tide{"port":"Brest"}</function>',
    '<use_mcp_tool>\n<server_name>sea</server_name>\n<tool_name>tide</tool_name>\n</use_mcp_tool>',
  ];
  const bare = [
    `I will call it: ${json}`,
    'Thought: look\nAction: tide\nAction Input: {}',
    json,
    `Checking.\n\`\`\`json\n${json}\n\`\`\``,
    '{"name":"tide","parameters":{"port":"a"}}; {',
    '[tide(port="Brest"), moon()]',
    'One moment.\n[tide(port="Brest")]',
    '[Tool call: tide({"port":"Brest"})]',
    'tide{"port":"Brest"}',
    '<tide>\n<port>Brest</port>\n</tide>',
    `Checking.\n\`\`\`json\n${json}\n\`\`\`\nOne moment.`,
    "{'name': 'tide', 'arguments': {'port': 'Brest'}}",
    '{"action":"tide","action_input":{"port":"Brest"}}',
    '{"tool_uses":[{"recipient_name":"functions.tide","parameters":{"port":"Brest"}}]}',
  ];
  const prose = [
    `Write \`<tool_call>${json}</tool_call>\` to call it.`,
    `A call looks like this:\n\`\`\`\n<tool_call>${json}</tool_call>\n\`\`\``,
    `For example:\n${json}`,
    '{"name":"Ana","parameters":{"age":3}}',
    '{"name":"tide","parameters":{"type":"object"}}',
    'The <tool_call> tag opens a call.',
    'max(a=1)',
    '<tide>\n<height>4</height>\n</tide>',
    'Here it is:\n```python\nfrom sea import tide\n\ntide(port="Brest")\n```',
    `I called the tool with:\n\`\`\`json\n${json}\n\`\`\`\nIt worked.`,
    `It is sent like this:\n\`\`\`json\n${json}\n\`\`\`\nShall I?`,
    'You would write:\ntide(port="Brest")',
    '<report>\n<port>Brest</port>\n</report>',
  ];
  table([
    ...marked.map((one) => [
      one,
      saying(one, { tool_choice: 'required' }),
      ['warning', 'conversation/call-as-text', 'call of tide as'],
    ]),
    ...bare.map((one) => [one, saying(one), ['warning', 'conversation/call-as-text', 'call of tide as']]),
    ...prose.map((one) => [one, saying(one)]),
    [
      'repeated by a history',
      [...saying(marked[0]), ...history({ role: 'assistant', content: marked[0] })],
      ['warning', 'conversation/call-as-text'],
    ],
    ['beside the real call', [chat.response({ ...chat.assistant(call('a')), content: marked[0] })]],
  ]);

  test('is not among the calls', async () => {
    expect((await analysisOf(...saying(marked[0]))).calls).toEqual([]);
  });
});

describe('loops', () => {
  const tries = (...answers) =>
    history(...answers.flatMap((answer, i) => [chat.assistant(call(`c${i}`)), chat.result(`c${i}`, answer)]));
  const busy = 'Error: the port is closed';
  table([
    ['polling', tries('pending', 'pending', 'pending')],
    ['one retry', tries(busy, busy)],
    ['broken by a success', tries(busy, busy, 'noon', busy)],
    [
      'four failures',
      tries(busy, busy, busy, busy),
      ['warning', 'conversation/loop', 'tide (c3)', '4 times', 'port is closed'],
    ],
  ]);
});

describe('streams', () => {
  const chunk = (delta, finish_reason = null) => ({
    object: 'chat.completion.chunk',
    id: 's',
    choices: [{ index: 0, delta, finish_reason }],
  });
  const piece = (index, id) => chunk({ tool_calls: [{ index, ...call(id) }] });
  const end = chunk({}, 'tool_calls');
  table([
    ['an index each', [piece(0, 'a'), piece(1, 'b'), end]],
    [
      'one index',
      [piece(0, 'a'), piece(0, 'b'), end],
      ['warning', 'conversation/reused-index', 'tide (a) and tide (b)', 'index 0'],
    ],
    ['no end', [piece(0, 'a')], ['note', 'conversation/cut-short', 'no stop reason']],
  ]);
});

describe('other formats', () => {
  const use = (id) => ({ role: 'assistant', content: [{ type: 'tool_use', id, name: 'tide', input: BREST }] });
  const answer = (id) => ({ role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: 'noon' }] });
  const anthropic = (...messages) => ({
    model: 'm',
    max_tokens: 9,
    tools: [{ name: 'tide', input_schema: TIDE }],
    messages: [chat.user('Go.'), ...messages],
  });
  const item = { type: 'function_call', id: 'fc_9', call_id: 'call_1', name: 'tide', arguments: JSON.stringify(BREST) };
  const output = (call_id) => ({ type: 'function_call_output', call_id, output: 'noon' });
  const asked = { functionCall: { name: 'tide', args: BREST } };
  const given = { functionResponse: { name: 'tide', response: { output: 'noon' } } };
  table([
    [
      'Anthropic: an id in two turns',
      [anthropic(use('a'), answer('a'), use('a'), answer('a'))],
      ['warning', 'conversation/repeated-id', 'Anthropic'],
    ],
    [
      'Anthropic: isError dropped',
      [anthropic(use('a'), answer('a')), ...serving(BREST, text('noon', { isError: true }))],
      ['warning', 'hops/error-dropped', 'error flag'],
      ['note', 'results/tool-error'],
    ],
    [
      "Responses: the item's id",
      [{ model: 'm', input: [item, output('fc_9')] }],
      ['error', 'conversation/wrong-result-id', 'not its call_id'],
    ],
    ['Responses: a stored call', [{ model: 'm', previous_response_id: 'r', input: [output('call_1')] }]],
    [
      'Gemini: fewer responses than calls',
      [
        {
          tools: [{ functionDeclarations: [{ name: 'tide', parameters: TIDE }] }],
          contents: [
            { role: 'model', parts: [asked, asked] },
            { role: 'user', parts: [given] },
          ],
        },
      ],
      ['error', 'conversation/unanswered-call', 'tide'],
    ],
  ]);
});
