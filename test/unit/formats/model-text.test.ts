import { describe, expect, test } from 'vitest';
import { createAnalyzer } from '../../../src/core/analyzer';
import { toReport } from '../../../src/core/report';

const parameters = {
  type: 'object',
  properties: {
    port: { type: 'string' },
    days: { anyOf: [{ type: 'integer', maximum: 9 }, { type: 'null' }] },
    stops: { $ref: '#/$defs/stops' },
  },
  required: ['port'],
  $defs: { stops: { type: 'array', items: { type: 'object' } } },
};
const tool = { type: 'function', function: { name: 'tide', parameters } };
const tools = JSON.stringify([tool]);
const ARGUMENTS = { port: '29', days: 3, stops: [{ at: 'a, b) {', open: true }] };

const json = JSON.stringify;
const text = (value) => (typeof value === 'string' ? value : json(value));
const each = (values, write, separator = '') => Object.entries(values).map(write).join(separator);
const python = (values) => `tide(${each(values, ([k, v]) => `${k}=${json(v).replace('true', 'True')}`, ', ')})`;
const gemma = (values) =>
  json(values)
    .replace(/"(\w+)":/g, '$1:')
    .replaceAll('"', '<|"|>');
const object = (values, key = 'arguments') => json({ name: 'tide', [key]: values });
const invoke = (values, prefix, attribute = () => '') =>
  `<${prefix}invoke name="tide">\n${each(values, ([k, v]) => `<${prefix}parameter name="${k}"${attribute(v)}>${text(v)}</${prefix}parameter>\n`)}</${prefix}invoke>`;
const dsml = (values) => invoke(values, '｜DSML｜', (value) => ` string="${typeof value === 'string'}"`);
const hermes = (values) => `<tool_call>\n${object(values)}\n</tool_call>`;
const qwen = (values) =>
  `<tool_call>\n<function=tide>\n${each(values, ([k, v]) => `<parameter=${k}>\n${text(v)}\n</parameter>\n`)}</function>\n</tool_call>`;
const glm = (values) => each(values, ([k, v]) => `<arg_key>${k}</arg_key><arg_value>${text(v)}</arg_value>`);

const FAMILIES = [
  { parser: 'hermes', write: hermes },
  { parser: 'qwen3_coder', write: qwen },
  { parser: 'seed_oss', write: (v) => qwen(v).replaceAll('tool_call', 'seed:tool_call') },
  { parser: 'glm45', write: (v) => `<tool_call>tide\n${glm(v)}\n</tool_call>` },
  { parser: 'glm47', write: (v) => `<tool_call>tide${glm(v)}</tool_call>` },
  { parser: 'mistral', write: (v) => `[TOOL_CALLS][${object(v)}]` },
  { parser: 'mistral', write: (v) => `[TOOL_CALLS]tide[CALL_ID]a1b2c3d4e[ARGS]${json(v)}` },
  { parser: 'llama3_json', write: (v) => `<|python_tag|>${object(v, 'parameters')}<|eom_id|>` },
  { parser: 'llama4_pythonic', write: (v) => `<|python_start|>[${python(v)}]<|python_end|>` },
  { parser: 'pythonic', write: (v) => `[${python(v)}]\n` },
  { parser: 'lfm2', write: (v) => `<|tool_call_start|>[${python(v)}]<|tool_call_end|>` },
  { parser: 'olmo3', write: (v) => `<function_calls>${python(v)}</function_calls>` },
  {
    parser: 'openai',
    write: (v) =>
      `<|start|>assistant<|channel|>commentary to=functions.tide <|constrain|>json<|message|>${json(v)}<|call|>`,
  },
  { parser: 'openai', write: (v) => `assistantcommentary to=functions.tide json${json(v)}` },
  {
    parser: 'deepseek_v3',
    write: (v) => `<｜tool▁call▁begin｜>function<｜tool▁sep｜>tide\n\`\`\`json\n${json(v)}\n\`\`\`<｜tool▁call▁end｜>`,
  },
  { parser: 'deepseek_v31', write: (v) => `<｜tool▁call▁begin｜>tide<｜tool▁sep｜>${json(v)}<｜tool▁call▁end｜>` },
  { parser: 'deepseek_v32', write: dsml },
  { parser: 'deepseek_v4', write: (v) => `<｜DSML｜tool_calls>\n${dsml(v)}\n</｜DSML｜tool_calls>` },
  { parser: 'minimax_m2', write: (v) => `<minimax:tool_call>\n${invoke(v, '')}\n</minimax:tool_call>` },
  { parser: 'muse', write: (v) => `<atem:function_calls>\n${invoke(v, 'atem:')}\n</atem:function_calls>` },
  {
    parser: 'kimi_k2',
    write: (v) => `<|tool_call_begin|>functions.tide:0<|tool_call_argument_begin|>${json(v)}<|tool_call_end|>`,
  },
  { parser: 'kimi_k2', write: (v) => `functions.tide:0${json(v)}` },
  { parser: 'gemma4', write: (v) => `<|tool_call>call:tide${gemma(v)}<tool_call|>` },
  {
    parser: 'functiongemma',
    write: (v) => `<start_function_call>call:tide${gemma(v).replaceAll('<|"|>', '<escape>')}<end_function_call>`,
  },
  { parser: 'granite', write: (v) => `<|tool_call|>[${object(v)}]` },
  {
    parser: 'cohere_command3',
    write: (v) => `<|START_ACTION|>[${json({ tool_call_id: '0', tool_name: 'tide', parameters: v })}]<|END_ACTION|>`,
  },
  { parser: 'phi4_mini_json', write: (v) => `functools[${object(v)}]` },
  { parser: 'internlm', write: (v) => `<|action_start|><|plugin|>\n${object(v, 'parameters')}<|action_end|>` },
  { parser: '--jinja', write: (v) => `[TOOL_REQUEST]${object(v)}[END_TOOL_REQUEST]` },
  { parser: 'host must parse', write: (v) => `Action: tide\nAction Input: ${json(v)}\n` },
];

const exchange = (message, settings = {}, finish_reason = 'stop') =>
  `${json({ model: 'm', messages: [{ role: 'user', content: 'Hi' }], tools: [tool], ...settings })}\n` +
  json({ choices: [{ message: { role: 'assistant', ...message }, finish_reason }] });

const PLACES = {
  bare: (output) => `${tools}\n\n${output}`,
  content: (content) => exchange({ content }),
  reasoning: (reasoning_content) => exchange({ content: '', reasoning_content }),
  'a JSON log': (output) => `${tools}\n${json({ level: 'debug', output })}`,
  'an escaped log line': (output) =>
    `${tools}\nINFO 01-04 10:00:00 Generated response: output: ${json(output)}, finish_reason: stop`,
};

const analyzer = createAnalyzer();
const analyze = (input) => analyzer.analyze([{ name: 'paste', text: input }]);
const reportOf = async (input) => toReport(await analyze(input));
const alarmsOf = ({ findings }) => findings.filter(({ severity }) => severity !== 'note');

describe.each(FAMILIES)('$parser', ({ parser, write }) => {
  test.each(Object.keys(PLACES))('reads parallel calls in %s', async (place) => {
    const report = await reportOf(PLACES[place](write(ARGUMENTS) + write({ port: 'Brest' })));
    expect(report.calls).toEqual([]);
    expect(report.textCalls).toMatchObject([
      { tool: 'tide', verdict: 'valid', arguments: ARGUMENTS },
      { tool: 'tide', verdict: 'valid', arguments: { port: 'Brest' } },
    ]);
    expect(alarmsOf(report)).toMatchObject([
      { rule: 'conversation/call-as-text', message: expect.stringContaining(parser) },
    ]);
  });

  test.each(Object.keys(PLACES))('underlines an invalid value in %s', async (place) => {
    const input = PLACES[place](write({ port: 'Brest', days: 14 }));
    const [{ pointer, place: found }] = alarmsOf(await analyze(input));
    const { start, end } = found.span();
    expect([pointer, input.slice(start, end)]).toEqual(['/days', '14']);
  });

  test('blames the token limit, not the parser, for a call that is cut off', async () => {
    const [content] = write({ days: 1, port: 'Brest' }).split('est');
    const report = await reportOf(exchange({ content }, {}, 'length'));
    expect(report.textCalls).toMatchObject([{ tool: 'tide', verdict: 'unparsable' }]);
    expect(alarmsOf(report)).toMatchObject([{ message: expect.stringContaining('token limit') }]);
  });
});

test.each([
  ...[
    '<tool_call>{"arguments": {"port": "a"}, "name": "tide"}',
    `<TOOLCALL>[${object({ port: 'a' })}]</TOOLCALL>`,
    'assistantcommentary to=functions.tidejson{"port":"a"}',
    'Sure.\n```tool_code\nprint(default_api.tide(port="a"))\n```',
    '<function=tide{"port":"a"}</function>',
    '<use_mcp_tool>\n<server_name>sea</server_name>\n<tool_name>tide</tool_name>\n<arguments>{"port":"a"}</arguments>',
    `I will call it: ${object({ port: 'a' })}`,
    `Checking.\n\`\`\`json\n${object({ port: 'a' })}\n\`\`\`\nOne moment.`,
    '{"name":"tide","parameters":{"port":"a"}}; {',
    'One moment.\n[tide(port="a")]',
    '[Tool call: tide({"port":"a"})]',
    '<tide>\n<port>a</port>\n</tide>',
    "{'name': 'tide', 'arguments': {'port': 'a'}}",
    '{"action":"tide","action_input":{"port":"a"}}',
    '{"tool_uses":[{"recipient_name":"functions.tide","parameters":{"port":"a"}}]}',
  ].map((content) => ({ content, expected: { port: 'a' } })),
  { content: 'call:tide{days:3,port:29}', expected: { days: 3, port: '29' } },
  { content: 'tide{"port":"Brest"}', expected: { port: 'Brest' } },
  { content: `tide\n${glm({ port: '29' })}`, expected: { port: '29' } },
  { content: 'functiontide\n```json\n{"port":"a"}\n```', expected: { port: 'a' } },
  { content: qwen({ port: 'null', days: 'None' }), expected: { port: 'null', days: null } },
  { content: qwen({ port: ' a\n<b>\n' }), expected: { port: ' a\n<b>\n' } },
  { content: qwen({ port: 'a', days: 3 }).replaceAll('\n', '\r\n'), expected: { port: 'a', days: 3 } },
  { content: hermes({ port: '</tool_call></think>' }), expected: { port: '</tool_call></think>' } },
  { content: `<think>${hermes({ port: 'draft' })}</think>${hermes({ port: 'a' })}`, expected: { port: 'a' } },
  { content: `I would check the tide.\n${hermes({ port: 'a' })}`, expected: { port: 'a' } },
])('reads $content', async ({ content, expected }) => {
  const { textCalls } = await reportOf(exchange({ content }));
  expect(textCalls.map((call) => [call.verdict, call.arguments])).toEqual([['valid', expected]]);
});

test.each([
  {
    content: qwen({ port: 'a', days: 1 }).replace('</parameter>', ''),
    words: 'port has no closing tag',
    underlined: '<parameter=port>',
  },
  {
    content: qwen({ port: 'a' }).replace('<parameter=port>', '<port>'),
    words: 'where a parameter',
    underlined: '<port>',
  },
  { content: hermes({ port: 'a' }).replace('}}', '}'), words: 'no closing }', underlined: '}' },
  { content: hermes({ port: 'a' }).replace('}}', '}}}'), words: 'an extra }', underlined: '}' },
  { content: hermes({ port: 'a' }).replace('}}', ',}}'), words: 'comma', underlined: ',' },
  { content: hermes({ port: 'a' }).replaceAll('"', "'"), words: 'not JSON', underlined: "'" },
  { content: qwen({ port: 'a' }).replace('<tool_call>', ''), words: '<tool_call> is missing', underlined: '<function' },
  { content: hermes({ port: 'a' }).replace('}}', '}} ok'), words: 'between the call and', underlined: 'ok' },
  { content: 'to=functions.tide<|message|>{"a":{}\nINFO done', words: 'left out a closing }', underlined: '}' },
  { content: 'to=functions.tide<|message|>{"stops":[{}]<|call|>', words: 'left out a closing }', underlined: ']' },
  {
    content: '<|tool_call_start|>[tide(port=Brest)]<|tool_call_end|>',
    words: 'not a literal',
    underlined: 'port=Brest',
  },
])('says where the markup is broken: $words', async ({ content, words, underlined }) => {
  const input = PLACES.bare(content);
  const findings = alarmsOf(await analyze(input));
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
  expect(input.slice(findings[0].place.span().start).startsWith(underlined)).toBe(true);
});

test('does not blame the model when the paste ends inside its text', async () => {
  const report = await reportOf(exchange({ content: qwen({ port: 'Brest' }) }).split('est')[0]);
  expect(report.textCalls).toMatchObject([{ verdict: 'unchecked' }]);
  expect(report.findings.map(({ rule }) => rule)).not.toContain('conversation/broken-markup');
});

test('blames tool_choice, not the parser, when it is none', async () => {
  const [{ message }] = alarmsOf(await reportOf(exchange({ content: hermes({ port: 'a' }) }, { tool_choice: 'none' })));
  expect(message).toContain('tool_choice is "none"');
  expect(message).not.toContain('parser');
});

const system = `Tools are in <tools></tools> tags:\n<tools>\n${json(tool)}\n</tools>\nReply with:\n<tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>\nor\n<tool_call>\n<function=example_function_name>\n<parameter=example_parameter_1>\nvalue_1\n</parameter>\n</function>\n</tool_call>`;
const turns = [
  ['system', system],
  ['user', 'Hi'],
  ['assistant', qwen({ port: '29' })],
  ['tool', '<tool_response>\nnoon\n</tool_response>'],
  ['assistant', hermes({ port: 'a', days: 14 })],
];
const prompt = turns
  .map(([role, content]) => `<|im_start|>${role.replace('tool', 'user')}\n${content}<|im_end|>\n`)
  .join('');
const SHAREGPT_ROLES = { user: 'human', assistant: 'gpt' };

test.each([
  { form: 'a rendered prompt', row: prompt },
  { form: 'a text row', row: json({ text: prompt }) },
  {
    form: 'a Llama prompt',
    row: turns
      .map(
        ([role, content]) =>
          `<|start_header_id|>${role.replace('tool', 'ipython')}<|end_header_id|>\n\n${content}<|eot_id|>`,
      )
      .join(''),
  },
  {
    form: 'a logged prompt',
    row: `INFO Received request: prompt: '${json(prompt).slice(1, -1).replaceAll('\\"', '"')}', params: x`,
  },
  { form: 'a messages row', row: json({ messages: turns.map(([role, content]) => ({ role, content })) }) },
  {
    form: 'a ShareGPT row',
    row: json({ conversations: turns.map(([role, value]) => ({ from: SHAREGPT_ROLES[role] ?? role, value })) }),
  },
])('checks each of two copies of $form against the tools in its system turn', async ({ row }) => {
  const report = await reportOf(`${row}\n${row}`);
  const calls = (conversation) => [
    { verdict: 'valid', outcome: 'ok', arguments: { port: '29' }, conversation },
    { verdict: 'invalid', outcome: 'none', conversation },
  ];
  expect([report.calls, report.textCalls]).toMatchObject([[], [...calls(0), ...calls(1)]]);
  expect(alarmsOf(report).map(({ pointer }) => pointer)).toEqual(['/days', '/days']);
});

test.each([
  {
    form: 'XML',
    declaration:
      '<function>\n<name>tide</name>\n<parameters>\n<parameter>\n<name>days</name>\n<type>integer</type>\n</parameter>\n<parameter>\n<name>port</name>\n<type>string</type>\n<enum>["a"]</enum>\n</parameter>\n<required>["port"]</required>\n</parameters>\n</function>',
  },
  {
    form: 'Harmony',
    declaration:
      '// Tides.\ntype tide = (_: {\n// Note: a port\nport: "a" | "c",\nat?: {\nx: number,\n},\ndays?: number, // default: 1\n}) => any;',
  },
  {
    form: 'Gemma',
    declaration: `<|tool>declaration:tide${gemma({ parameters: { type: 'OBJECT', properties: { port: { type: 'STRING', enum: ['a'] }, days: { type: 'INTEGER' } }, required: ['port'] } })}<tool|>`,
  },
])('reads the tools that a prompt declares as $form', async ({ declaration }) => {
  const output = [{ port: 'a', days: 2 }, { port: 'b' }, { days: 2 }].map(qwen).join('');
  const { textCalls } = await reportOf(
    `<|im_start|>system\n${declaration}<|im_end|>\n<|im_start|>assistant\n${output}`,
  );
  expect(textCalls.map(({ verdict }) => verdict)).toEqual(['valid', 'invalid', 'invalid']);
});

test('accepts plain text as the input of a ReAct action', async () => {
  const report = await reportOf('Action: tide\nAction Input: Brest\nObservation: noon');
  expect([report.textCalls, alarmsOf(report)]).toMatchObject([[{ arguments: 'Brest', outcome: 'ok' }], []]);
});

test('does not count logged output that the server then parsed', async () => {
  const call = { id: 'a', type: 'function', function: { name: 'tide', arguments: '{"port":"a"}' } };
  const [request, response] = exchange({ tool_calls: [call] }).split('\n');
  const report = await reportOf(`${request}\nModel output: ${hermes({ port: 'a' })}\n${response}`);
  expect([report.calls.length, report.textCalls, report.findings]).toEqual([1, [], []]);
});

test.each([system, `For example, you can write \`${hermes({ port: 'a' }).replaceAll('\n', '')}\` here.`])(
  'finds no call in %s',
  async (input) => {
    const { calls, textCalls } = await reportOf(input);
    expect([calls, textCalls]).toEqual([[], []]);
  },
);
