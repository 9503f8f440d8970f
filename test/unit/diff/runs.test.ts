import { describe, expect, test } from 'vitest';
import { diffRuns } from '../../../src/core/diff';
import { toDiffReport } from '../../../src/core/diff/report';
import { describeDiff, describeDivergence } from '../../../src/core/diff/summary';
import { analysisOf, chat, object, rpc } from '../support';

let nextId = 0;

/** A conversation from `[tool, arguments, result]` triples. Every call gets a new id. */
function conversation(calls, { tools, before = [], after = [], ...rest } = {}) {
  const turns = calls.flatMap(([name, sent = {}, result = 'ok']) => {
    const id = `call_${nextId++}`;
    return [chat.assistant(chat.call(id, name, sent)), chat.result(id, result)];
  });
  return [chat.request(tools, [...before, chat.user('Go.'), ...turns, ...after], rest)];
}

const mcpCalls = (calls) =>
  calls.flatMap(([name, sent, result]) => [rpc.call(++nextId, name, sent), rpc.result(nextId, result)]);
const text = (content, rest) => ({ content: [{ type: 'text', text: content }], ...rest });
const diffOf = async (a, b, filters) =>
  diffRuns(await analysisOf(...a), await analysisOf(...b), { ignored: [], unordered: [], ...filters });
const reportOf = async (a, b, filters) => toDiffReport(await diffOf(a, b, filters));

describe('aligning calls', () => {
  const [paris, rome, oslo] = ['Paris', 'Rome', 'Oslo'].map((city) => ['weather', { city }]);
  const search = (query) => ['search', { query }];
  const poll = (state) => ['poll', {}, state];

  test.each([
    { name: 'only different ids', a: [paris, rome], b: [paris, rome], expected: 'same same' },
    { name: 'an inserted call', a: [paris, rome], b: [paris, oslo, rome], expected: 'same added same' },
    { name: 'a dropped call', a: [paris, oslo, rome], b: [paris, rome], expected: 'same removed same' },
    { name: 'another order', a: [paris, rome, oslo], b: [oslo, paris, rome], expected: 'moved same same' },
    { name: 'other arguments', a: [paris], b: [['weather', { lat: 1 }]], expected: 'changed' },
    { name: 'another tool', a: [paris], b: [['climate', paris[1]]], expected: 'removed added' },
    {
      name: 'an insertion beside an edit',
      a: [search('red wool socks')],
      b: [search('tents'), search('red socks')],
      expected: 'added changed',
    },
    {
      name: 'the same in Japanese',
      a: [search('東京の天気')],
      b: [search('為替'), search('東京の明日の天気')],
      expected: 'added changed',
    },
    { name: 'a move with an edit', a: [paris, ['a'], ['b']], b: [['a'], ['b'], rome], expected: 'same same changed' },
    {
      name: 'one more poll',
      a: [poll('wait'), poll('done')],
      b: [poll('wait'), poll('wait'), poll('done')],
      expected: 'same added same',
    },
    {
      name: 'other results',
      a: [poll('x'), ['a'], poll('y')],
      b: [poll('y'), ['a'], poll('x')],
      expected: 'changed same changed',
    },
  ])('$name', async ({ a, b, expected }) => {
    const { calls } = await reportOf(conversation(a), conversation(b));
    expect(calls.map(({ status }) => status).join(' ')).toBe(expected);
  });

  test('names the first call that differs', async () => {
    const diff = await diffOf(conversation([paris, rome]), conversation([paris, oslo, rome], { temperature: 1 }));
    expect(describeDivergence(diff)).toBe('The calls first differ at call 2 of B, weather.');
    expect(describeDiff(diff)).toBe('Calls: 1 added, 2 same · 1 other difference');
  });
});

describe('a pair of calls', () => {
  const change = (part, pointer, before, after) => ({ part, pointer, before, after });
  const model = (sent, result) => conversation([['t', sent, result]]);
  const server = (result) => mcpCalls([['t', {}, result]]);
  const structured = (value, content = JSON.stringify(value)) => server(text(content, { structuredContent: value }));
  const image = (data) => server({ content: [{ type: 'image', data, mimeType: 'image/png' }] });

  test.each([
    {
      name: 'JSON formatting',
      a: model('{"a":1.0,"b":"{\\"x\\":1}"}', '{"r":1,"s":2}'),
      b: model('{"b":"{ \\"x\\": 1 }","a":1}', '{"s":2, "r":1}'),
      expected: [],
    },
    {
      name: 'JSON in a string',
      a: model({ q: '{"n":1}' }),
      b: model({ q: '{"n":2}' }),
      expected: [change('arguments', '/q/n', 1, 2)],
    },
    {
      name: 'an object sent as a string',
      a: model({ q: {} }),
      b: model({ q: '{}' }),
      expected: [change('arguments', '/q', {}, '{}')],
    },
    {
      name: 'an id in a result',
      a: model({}, '{"id":"a"}'),
      b: model({}, '{"id":"b"}'),
      expected: [change('result', '/id', 'a', 'b')],
    },
    { name: 'text', a: model({}, 'yes'), b: model({}, '"yes"'), expected: [change('result', '', 'yes', '"yes"')] },
    {
      name: 'text that reads as a number',
      a: model({}, '3.10'),
      b: model({}, '3.1'),
      expected: [change('result', '', '3.10', '3.1')],
    },
    {
      name: 'the same from a server',
      a: server(text('1e3')),
      b: server(text('1000')),
      expected: [change('result', '', '1e3', '1000')],
    },
    { name: 'a model and a server', a: model({}, '{"n":1}'), b: structured({ n: 1 }), expected: [] },
    {
      name: 'protocol metadata in a result',
      a: server(text('ok')),
      b: server(text('ok', { isError: false, _meta: { at: 1 } })),
      expected: [],
    },
    {
      name: 'a result repeated as text is reported once',
      a: structured({ n: 1 }),
      b: structured({ n: 2 }),
      expected: [change('result', '/n', 1, 2)],
    },
    {
      name: 'content that differs beside structuredContent',
      a: structured({}, 'one'),
      b: structured({}, 'two'),
      expected: [change('content', '', 'one', 'two')],
    },
    {
      name: 'lost structuredContent',
      a: structured({}),
      b: server(text('{}')),
      expected: [change('structuredContent', '', {}, undefined)],
    },
    { name: 'an image', a: image('AA'), b: image('BB'), expected: [change('result', '/0/data', 'AA', 'BB')] },
    {
      name: 'isError',
      a: server(text('x')),
      b: server(text('x', { isError: true })),
      expected: [change('outcome', '', 'success', 'tool error')],
    },
  ])('$name', async ({ a, b, expected }) => {
    const { calls } = await reportOf(a, b);
    expect(calls).toMatchObject([{ status: expected.length > 0 ? 'changed' : 'same' }]);
    expect(calls[0].changes).toEqual(expected);
  });

  const tools = [chat.tool('t', object({ n: { type: 'integer' } }))];
  const checked = (sent) => conversation([['t', sent]], { tools });

  test.each([
    { name: 'invalid to valid', a: checked({ n: 'x' }), b: checked({ n: 1 }), trend: 'fixed' },
    { name: 'unparsable to valid', a: checked('{"n":'), b: checked({ n: 1 }), trend: 'fixed' },
    { name: 'valid to invalid', a: checked({ n: 1 }), b: checked({ n: 'x' }), trend: 'newly-failing' },
    { name: 'invalid both times', a: checked({ n: 'x' }), b: checked({ n: 'y' }), trend: undefined },
    { name: 'invalid to not checked', a: checked({ n: 'x' }), b: model({ n: 'x' }), trend: undefined },
    { name: 'a tool error to success', a: server(text('x', { isError: true })), b: server(text('y')), trend: 'fixed' },
  ])('$name', async ({ a, b, trend }) =>
    expect((await reportOf(a, b)).calls.map((call) => call.trend)).toEqual([trend]),
  );

  test('an ignored path is counted, and does not affect the alignment', async () => {
    const calls = (...pairs) => conversation(pairs.map(([q, nonce]) => ['t', { q, nonce }]));
    const report = await reportOf(calls(['a', 1], ['b', 2]), calls(['b', 1]), { ignored: ['/t/arguments/nonce'] });
    expect(report.calls.map(({ status }) => status)).toEqual(['removed', 'same']);
    expect(report.hidden).toBe(1);
  });
});

describe('the rest of a run', () => {
  test('model, settings, prompt and answer', async () => {
    const run = (model, temperature, prompt, answer) =>
      conversation([['t']], {
        model,
        temperature,
        before: [{ role: 'system', content: prompt }],
        after: [{ role: 'assistant', content: answer }],
      });
    const { changes } = await reportOf(run('m1', 0, 'Be brief.', '{"n":1}'), run('m2', 1, 'Be kind.', '{"n":2}'));
    expect(changes).toEqual([
      { part: 'model', pointer: '', before: 'm1', after: 'm2' },
      { part: 'settings', pointer: '/temperature', before: 0, after: 1 },
      { part: 'system', pointer: '', before: 'Be brief.', after: 'Be kind.' },
      { part: 'answer', pointer: '/n', before: 1, after: 2 },
    ]);
  });

  test('ids, timestamps and usage of a response are left out', async () => {
    const run = (n) => [
      chat.request([]),
      {
        ...chat.response(chat.assistant(chat.call(`c${n}`, 't', {}))),
        id: `r${n}`,
        created: n,
        usage: { total_tokens: n },
      },
    ];
    expect(describeDiff(await diffOf(run(1), run(2)))).toBe('No differences');
  });

  const [text, number] = [{ type: 'string' }, { type: 'number' }];

  test.each([
    {
      field: 'inputSchema',
      before: object({ a: text }),
      after: object({ a: text }, { required: ['a'] }),
      impact: 'breaking',
    },
    {
      field: 'inputSchema',
      before: object({ a: { enum: [1, 2] } }),
      after: object({ a: { enum: [1] } }),
      impact: 'breaking',
    },
    {
      field: 'inputSchema',
      before: object({ a: { enum: [1] } }),
      after: object({ a: { enum: [1, 2] } }),
      impact: 'safe',
    },
    { field: 'inputSchema', before: object({ a: text }), after: object({ a: text, b: number }), impact: 'safe' },
    {
      field: 'inputSchema',
      before: object({ a: text }),
      after: object({ a: { ...text, description: 'New.' } }),
      impact: 'safe',
    },
    {
      field: 'outputSchema',
      before: object({ a: text }),
      after: object({ a: text }, { required: ['a'] }),
      impact: 'safe',
    },
    {
      field: 'outputSchema',
      before: object({ a: text }, { required: ['a'] }),
      after: object({ a: text }),
      impact: 'breaking',
    },
    { field: 'outputSchema', before: object({ a: text }), after: undefined, impact: 'breaking' },
  ])('$field from $before to $after is $impact', async ({ field, before, after, impact }) => {
    const listing = (schema) => [rpc.listing({ name: 't', inputSchema: object({}), [field]: schema })];
    expect((await reportOf(listing(before), listing(after))).tools).toMatchObject([{ status: 'changed', impact }]);
  });

  test('tools are paired by name, also between the model and the server', async () => {
    const schema = object({ n: { type: 'integer' } });
    const a = conversation([], { tools: [chat.tool('old', schema), chat.tool('kept', schema)] });
    const b = [rpc.listing({ name: 'kept', inputSchema: schema }, { name: 'new', inputSchema: schema })];
    const { tools } = await reportOf(a, b);
    expect(tools.map(({ name, status }) => `${name} ${status}`)).toEqual(['kept same', 'new added', 'old removed']);
  });
});

describe('across providers', () => {
  const schema = object({ city: { type: 'string' } }, { required: ['city'] });
  const openAi = conversation([['weather', { city: 'Oslo' }, '{"celsius":4}']], {
    tools: [chat.tool('weather', schema)],
    max_completion_tokens: 100,
    before: [{ role: 'system', content: 'Be brief.' }],
  });
  const anthropic = (content) => [
    {
      model: 'local',
      max_tokens: 100,
      system: 'Be brief.',
      tools: [{ name: 'weather', description: 'A tool.', input_schema: schema }],
      messages: [
        chat.user('Go.'),
        {
          role: 'assistant',
          content: [
            { type: 'thinking', thinking: 'Hm.', signature: 'abc' },
            { type: 'tool_use', id: 'toolu_1', name: 'weather', input: { city: 'Oslo' } },
          ],
        },
        chat.user([{ type: 'tool_result', tool_use_id: 'toolu_1', content }]),
      ],
    },
  ];
  const parameters = { type: 'OBJECT', properties: { city: { type: 'STRING' } }, required: ['city'] };
  const gemini = [
    {
      model: 'local',
      generationConfig: { maxOutputTokens: 100 },
      systemInstruction: { parts: [{ text: 'Be brief.' }] },
      tools: [{ functionDeclarations: [{ name: 'weather', description: 'A tool.', parameters }] }],
      contents: [
        { role: 'user', parts: [{ text: 'Go.' }] },
        {
          role: 'model',
          parts: [{ functionCall: { name: 'weather', args: { city: 'Oslo' } }, thoughtSignature: 'x' }],
        },
        { role: 'user', parts: [{ functionResponse: { name: 'weather', response: { celsius: 4 } } }] },
      ],
    },
  ];

  test.each([
    { name: 'Anthropic', other: anthropic([{ type: 'text', text: '{"celsius": 4}' }]) },
    { name: 'Gemini', other: gemini },
  ])('the same run at OpenAI and $name does not differ', async ({ other }) => {
    expect(await reportOf(openAi, other)).toMatchObject({
      calls: [{ status: 'same' }],
      tools: [{ status: 'same' }],
      changes: [],
    });
  });

  test('a picture beside the text of a result is compared too', async () => {
    const run = (url) =>
      anthropic([
        { type: 'text', text: 'Map' },
        { type: 'image', source: { type: 'url', url } },
      ]);
    const { calls } = await reportOf(run('a.png'), run('b.png'));
    expect(calls[0].changes).toEqual([{ part: 'result', pointer: '/1/source/url', before: 'a.png', after: 'b.png' }]);
  });
});

test('a check that was stopped is a caveat, since its verdict cannot be compared', async () => {
  const $defs = Object.fromEntries(
    Array.from({ length: 20 }, (_, i) => [i, { allOf: Array(2).fill(i < 19 ? { $ref: `#/$defs/${i + 1}` } : {}) }]),
  );
  const run = (inputSchema) => analysisOf(rpc.listing({ name: 'tide', inputSchema }), rpc.call(1, 'tide', {}));
  const { caveats } = await diffRuns(await run(object({})), await run(object({}, { $ref: '#/$defs/0', $defs })), {
    ignored: [],
    unordered: [],
  });
  expect(caveats).toEqual([expect.stringMatching(/^B: The arguments of tide were not checked/)]);
});

test('warns about a truncated run, because its missing calls appear as removed', async () => {
  const complete = JSON.stringify(conversation([['a'], ['b']])[0]);
  expect((await reportOf([complete], [complete.slice(0, -40)])).caveats).toEqual([
    expect.stringMatching(/^B: .*cut off/),
  ]);
});

test.each([
  { change: { isError: true }, pointers: ['/isError'] },
  { change: { content: [] }, pointers: ['/content/0'] },
  { change: { page: 2 }, pointers: ['/page'] },
  { change: { isError: false, _meta: { took: 3 } }, pointers: [] },
])(
  'a result with no request is compared completely, except for protocol metadata: $change',
  async ({ change, pointers }) => {
    const result = text('One', { structuredContent: { n: 1 } });
    const { changes } = await reportOf([result], [{ ...result, ...change }]);
    expect(changes.map(({ pointer }) => pointer)).toEqual(pointers);
  },
);
