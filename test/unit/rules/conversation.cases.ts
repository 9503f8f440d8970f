import { chat, rpc } from '../support';
import { asking, serving, text, TIDE } from './table';

const BREST = { port: 'Brest' };
const TOOLS = [chat.tool('tide', TIDE)];
const call = (id, name = 'tide') => chat.call(id, name, BREST);
const history = (...messages) => [chat.request(TOOLS, [chat.user('Go.'), ...messages])];
const saying = (content, rest) => [
  chat.request(TOOLS, undefined, rest),
  chat.response({ role: 'assistant', content }, 'stop'),
];
const [listing] = serving();
const changed = { jsonrpc: '2.0', method: 'notifications/tools/list_changed' };

const toolNames = [
  {
    title: 'a typo',
    input: asking(BREST, { name: 'tides' }),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unknown-tool',
        underlined: call('call_1', 'tides'),
        words: ['"tides"', 'nearest name is tide'],
      },
    ],
  },
  {
    title: 'a prefix',
    input: asking(BREST, { name: 'functions.tide' }),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unknown-tool',
        underlined: call('call_1', 'functions.tide'),
        words: ['nearest name is tide'],
      },
    ],
  },
  {
    title: 'doubled by a stream',
    input: asking(BREST, { name: 'tidetide' }),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unknown-tool',
        underlined: call('call_1', 'tidetide'),
        words: ['nearest name is tide'],
      },
    ],
  },
  {
    title: 'a typo in a history',
    input: history(chat.assistant(call('a', 'Tide')), chat.result('a', 'noon')),
    findings: [{ severity: 'warning', rule: 'conversation/unknown-tool', underlined: call('a', 'Tide') }],
  },
  {
    title: 'an invented name',
    input: asking(BREST, { name: 'moon' }),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unknown-tool',
        underlined: call('call_1', 'moon'),
        words: ['The tools are tide'],
      },
    ],
  },
  { title: 'no tools pasted', input: asking(BREST, { name: 'moon' }).slice(1) },
  {
    title: 'a tool that was removed later',
    input: history(chat.assistant(call('a', 'moon')), chat.result('a', 'full')),
    findings: [{ severity: 'note', rule: 'conversation/unknown-tool', underlined: call('a', 'moon') }],
  },
  {
    title: 'rejected by the host',
    input: history(chat.assistant(call('a', 'moon')), chat.result('a', 'Tool moon not found')),
    findings: [{ severity: 'warning', rule: 'conversation/unknown-tool', underlined: call('a', 'moon') }],
  },
  {
    title: 'rejected by the server',
    input: [listing, rpc.call(1, 'Tide', {}), rpc.error(1, -32602, 'Unknown tool')],
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unknown-tool',
        underlined: rpc.call(1, 'Tide', {}),
        words: ['nearest name is tide'],
      },
      { severity: 'note', rule: 'results/protocol-error', underlined: { code: -32602, message: 'Unknown tool' } },
    ],
  },
  {
    title: 'served though unlisted',
    input: [listing, rpc.call(1, 'moon', {}), rpc.result(1, text('full'))],
    findings: [{ severity: 'note', rule: 'conversation/unknown-tool', underlined: rpc.call(1, 'moon', {}) }],
  },
  { title: 'after the listing changed', input: [listing, changed, rpc.call(1, 'moon', {})] },
  {
    title: 'on a page not seen',
    input: [rpc.result(0, { ...listing.result, nextCursor: '' }), rpc.call(1, 'moon', {})],
  },
  {
    title: "another server's",
    input: [listing, rpc.listing({ name: 'moon', inputSchema: TIDE }), rpc.call(1, 'tide', BREST)],
  },
  {
    title: 'near a listed name',
    input: [listing, chat.response(chat.assistant(call('a', 'tides')))],
    findings: [
      { severity: 'warning', rule: 'conversation/unknown-tool', underlined: call('a', 'tides'), words: ['tide.'] },
    ],
  },
];

const [a, b] = [chat.result('a', 'noon'), chat.result('b', 'noon')];

const pairing = [
  { title: 'in any order', input: history(chat.assistant(call('a'), call('b')), b, a) },
  {
    title: 'an id used again in a later turn',
    input: history(chat.assistant(call('a')), a, chat.assistant(call('a')), a),
  },
  {
    title: 'a result with no id',
    input: history(chat.assistant(call('a')), chat.result(undefined, 'noon')),
    findings: [
      {
        severity: 'warning',
        rule: 'conversation/wrong-result-id',
        underlined: chat.result(undefined, 'noon'),
        words: ['no call id'],
      },
    ],
  },
  {
    title: 'a call that was announced',
    input: [chat.response(chat.assistant())],
    findings: [
      { severity: 'warning', rule: 'conversation/lost-call', underlined: '"tool_calls"', words: ['has no tool call'] },
    ],
  },
  {
    title: 'a call with no name',
    input: asking(BREST, { name: '' }),
    findings: [
      {
        severity: 'warning',
        rule: 'conversation/lost-call',
        underlined: call('call_1', ''),
        words: ['call_1 has no tool name'],
      },
    ],
  },
  {
    title: 'an orphan',
    input: history(a),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/orphan-result',
        underlined: chat.result('a', 'noon'),
        words: ['result for a', 'rejected'],
      },
    ],
  },
  {
    title: 'unanswered',
    input: history(chat.assistant(call('a'), call('b')), a, chat.user('And?')),
    findings: [{ severity: 'error', rule: 'conversation/unanswered-call', underlined: call('b'), words: ['tide (b)'] }],
  },
  {
    title: 'one wrong id is one finding',
    input: history(chat.assistant(call('a')), b),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/wrong-result-id',
        underlined: chat.result('b', 'noon'),
        words: ['addressed to b', 'address it to a'],
      },
    ],
  },
  {
    title: 'late',
    input: history(chat.assistant(call('a')), chat.user('Hurry.'), a),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/late-result',
        underlined: chat.result('a', 'noon'),
        words: ['tide (a)'],
      },
    ],
  },
  {
    title: 'twice',
    input: history(chat.assistant(call('a')), a, a),
    findings: [{ severity: 'error', rule: 'conversation/second-result', underlined: chat.result('a', 'noon') }],
  },
  {
    title: 'twice, and served',
    input: [...history(chat.assistant(call('a')), a, a), saying('Noon.')[1]],
    findings: [{ severity: 'note', rule: 'conversation/second-result', underlined: chat.result('a', 'noon') }],
  },
  {
    title: 'one id for two calls',
    input: history(chat.assistant(call('a'), call('a')), a),
    findings: [{ severity: 'error', rule: 'conversation/repeated-id', underlined: call('a') }],
  },
  {
    title: 'one id for two calls of a reply',
    input: [chat.response(chat.assistant(call('a'), call('a')))],
    findings: [{ severity: 'warning', rule: 'conversation/repeated-id', underlined: call('a'), words: ['id a'] }],
  },
];

const only = (name) => ({ tool_choice: { type: 'function', function: { name } } });

const toolChoice = [
  { title: 'kept', input: asking(BREST, only('tide')) },
  {
    title: 'none',
    input: asking(BREST, { tool_choice: 'none' }),
    findings: [
      { severity: 'warning', rule: 'conversation/tool-choice', underlined: call('call_1'), words: ['is none'] },
    ],
  },
  {
    title: 'another tool',
    input: asking(BREST, only('moon')),
    findings: [
      { severity: 'warning', rule: 'conversation/tool-choice', underlined: call('call_1'), words: ['only moon'] },
    ],
  },
  {
    title: 'required',
    input: saying('Noon.', { tool_choice: 'required' }),
    findings: [
      { severity: 'warning', rule: 'conversation/tool-choice', underlined: '"required"', words: ['called no tool'] },
    ],
  },
  {
    title: 'parallel calls turned off',
    input: [
      chat.request(TOOLS, undefined, { parallel_tool_calls: false }),
      chat.response(chat.assistant(call('a'), call('b'))),
    ],
    findings: [{ severity: 'warning', rule: 'conversation/tool-choice', underlined: call('b'), words: ['2 calls'] }],
  },
  {
    title: 'no room for the call',
    input: [
      chat.request(TOOLS, undefined, { tool_choice: 'required' }),
      chat.response({ role: 'assistant', content: 'Let' }, 'length'),
    ],
    findings: [{ severity: 'warning', rule: 'conversation/cut-short', underlined: '"length"', words: ['token limit'] }],
  },
];

const json = '{"name":"tide","arguments":{"port":"Brest"}}';
const marked = `<tool_call>${json}`;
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

const escaped = (text) => JSON.stringify(text).slice(1, -1);
const asText = { severity: 'warning', rule: 'conversation/call-as-text', underlined: escaped(marked) };

const textCalls = [
  { title: 'markup where a call is required', input: saying(marked, { tool_choice: 'required' }), findings: [asText] },
  { title: 'plain JSON', input: saying(json), findings: [{ ...asText, underlined: escaped(json) }] },
  {
    title: 'a value with no closing tag',
    input: saying('<function=tide><parameter=port>Brest</function>'),
    findings: [{ severity: 'warning', rule: 'conversation/broken-markup', underlined: '<parameter=port>' }],
  },
  ...prose.map((content) => ({ title: content, input: saying(content) })),
  {
    title: 'repeated by a history',
    input: [...saying(marked), ...history({ role: 'assistant', content: marked })],
    findings: [asText],
  },
  {
    title: 'beside the real call',
    input: [chat.response({ ...chat.assistant(call('a')), content: marked })],
  },
];

const tries = (...answers) =>
  history(...answers.flatMap((answer, i) => [chat.assistant(call(`c${i}`)), chat.result(`c${i}`, answer)]));
const busy = 'Error: the port is closed';

const turn = (id, name, sent, answer) => [chat.assistant(chat.call(id, name, sent)), chat.result(id, answer)];
const alternating = (edits) =>
  edits.flatMap((edit, i) => [...turn(`e${i}`, 'edit', edit, 'Done'), ...turn(`t${i}`, 'test', {}, busy)]);

const loops = [
  { title: 'edit and test', input: alternating([{ line: 1 }, { line: 2 }, { line: 3 }, { line: 4 }]) },
  {
    title: 'the same edit each time',
    input: alternating(Array(4).fill({ line: 1 })),
    findings: [
      { severity: 'warning', rule: 'conversation/loop', underlined: chat.call('t3', 'test', {}), words: ['3 times'] },
    ],
  },
  { title: 'polling', input: tries('pending', 'pending', 'pending') },
  { title: 'one retry', input: tries(busy, busy) },
  { title: 'broken by a success', input: tries(busy, busy, 'noon', busy) },
  {
    title: 'four failures',
    input: tries(busy, busy, busy, busy),
    findings: [
      {
        severity: 'warning',
        rule: 'conversation/loop',
        underlined: call('c3'),
        words: ['tide (c3)', '4 times', 'port is closed'],
      },
    ],
  },
];

const chunk = (delta, finish_reason = null) => ({
  object: 'chat.completion.chunk',
  id: 's',
  choices: [{ index: 0, delta, finish_reason }],
});
const piece = (index, id) => chunk({ tool_calls: [{ index, ...call(id) }] });
const end = chunk({}, 'tool_calls');

const streams = [
  { title: 'an index each', input: [piece(0, 'a'), piece(1, 'b'), end] },
  {
    title: 'one index',
    input: [piece(0, 'a'), piece(0, 'b'), end],
    findings: [
      {
        severity: 'warning',
        rule: 'conversation/reused-index',
        underlined: { index: 0, ...call('b') },
        words: ['tide (a) and tide (b)', 'index 0'],
      },
    ],
  },
  {
    title: 'no end',
    input: [piece(0, 'a')],
    findings: [
      {
        severity: 'note',
        rule: 'conversation/cut-short',
        underlined: { index: 0, ...call('a') },
        words: ['no stop reason'],
      },
    ],
  },
];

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

const otherFormats = [
  {
    title: 'Anthropic: an id in two turns',
    input: [anthropic(use('a'), answer('a'), use('a'), answer('a'))],
    findings: [
      {
        severity: 'warning',
        rule: 'conversation/repeated-id',
        underlined: { type: 'tool_use', id: 'a', name: 'tide', input: { port: 'Brest' } },
        words: ['Anthropic'],
      },
    ],
  },
  {
    title: 'Anthropic: isError dropped',
    input: [anthropic(use('a'), answer('a')), ...serving(BREST, text('noon', { isError: true }))],
    findings: [
      {
        severity: 'warning',
        rule: 'hops/error-dropped',
        underlined: { type: 'tool_result', tool_use_id: 'a', content: 'noon' },
        words: ['error flag'],
      },
      { severity: 'note', rule: 'results/tool-error', underlined: text('noon', { isError: true }) },
    ],
  },
  {
    title: "Responses: the item's id",
    input: [{ model: 'm', input: [item, output('fc_9')] }],
    findings: [
      {
        severity: 'error',
        rule: 'conversation/wrong-result-id',
        underlined: { type: 'function_call_output', call_id: 'fc_9', output: 'noon' },
        words: ['not its call_id'],
      },
    ],
  },
  { title: 'Responses: a stored call', input: [{ model: 'm', previous_response_id: 'r', input: [output('call_1')] }] },
  {
    title: 'Gemini: fewer responses than calls',
    input: [
      {
        tools: [{ functionDeclarations: [{ name: 'tide', parameters: TIDE }] }],
        contents: [
          { role: 'model', parts: [asked, asked] },
          { role: 'user', parts: [given] },
        ],
      },
    ],
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unanswered-call',
        underlined: { name: 'tide', args: { port: 'Brest' } },
        words: ['tide'],
      },
    ],
  },
];

export default [...toolNames, ...pairing, ...toolChoice, ...textCalls, ...loops, ...streams, ...otherFormats];
