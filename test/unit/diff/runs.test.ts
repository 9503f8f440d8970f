import { describe, expect, test } from 'vitest';
import { diffRuns } from '../../../src/core/diff';
import { toDiffReport } from '../../../src/core/diff/report';
import { describeDiff, describeDivergence } from '../../../src/core/diff/summary';
import { analysisOf, chat, object, rpc } from '../support';

let nextId = 0;

/** A conversation of `[tool, arguments, result]`, under ids that no other has. */
function conversation(calls, { tools, before = [], after = [], ...rest } = {}) {
  const turns = calls.flatMap(([name, sent = {}, result = 'ok']) => {
    const id = `call_${nextId++}`;
    return [chat.assistant(chat.call(id, name, sent)), chat.result(id, result)];
  });
  return [chat.request(tools, [...before, chat.user('Go.'), ...turns, ...after], rest)];
}

const served = (calls) =>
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
    ['fresh ids', [paris, rome], [paris, rome], 'same same'],
    ['an inserted call', [paris, rome], [paris, oslo, rome], 'same added same'],
    ['a dropped call', [paris, oslo, rome], [paris, rome], 'same removed same'],
    ['another order', [paris, rome, oslo], [oslo, paris, rome], 'moved same same'],
    ['other arguments', [paris], [['weather', { lat: 1 }]], 'changed'],
    ['another tool', [paris], [['climate', paris[1]]], 'removed added'],
    [
      'an insertion beside an edit',
      [search('red wool socks')],
      [search('tents'), search('red socks')],
      'added changed',
    ],
    ['the same in Japanese', [search('東京の天気')], [search('為替'), search('東京の明日の天気')], 'added changed'],
    ['a move with an edit', [paris, ['a'], ['b']], [['a'], ['b'], rome], 'same same changed'],
    ['one more poll', [poll('wait'), poll('done')], [poll('wait'), poll('wait'), poll('done')], 'same added same'],
    ['other results', [poll('x'), ['a'], poll('y')], [poll('y'), ['a'], poll('x')], 'changed same changed'],
  ])('%s', async (_, a, b, expected) => {
    const { calls } = await reportOf(conversation(a), conversation(b));
    expect(calls.map(({ status }) => status).join(' ')).toBe(expected);
  });

  test('leads with the first call that differs', async () => {
    const diff = await diffOf(conversation([paris, rome]), conversation([paris, oslo, rome], { temperature: 1 }));
    expect(describeDivergence(diff)).toBe('The runs first differ at call 2 of B, weather.');
    expect(describeDiff(diff)).toBe('Calls: 1 added, 2 same · 1 other difference');
  });
});

describe('a pair of calls', () => {
  const change = (part, pointer, before, after) => ({ part, pointer, before, after });
  const model = (sent, result) => conversation([['t', sent, result]]);
  const server = (result) => served([['t', {}, result]]);
  const structured = (value, content = JSON.stringify(value)) => server(text(content, { structuredContent: value }));
  const image = (data) => server({ content: [{ type: 'image', data, mimeType: 'image/png' }] });

  test.each([
    [
      'layout',
      model('{"a":1.0,"b":"{\\"x\\":1}"}', '{"r":1,"s":2}'),
      model('{"b":"{ \\"x\\": 1 }","a":1}', '{"s":2, "r":1}'),
      [],
    ],
    ['JSON in a string', model({ q: '{"n":1}' }), model({ q: '{"n":2}' }), [change('arguments', '/q/n', 1, 2)]],
    ['an object sent as a string', model({ q: {} }), model({ q: '{}' }), [change('arguments', '/q', {}, '{}')]],
    ['an id in a result', model({}, '{"id":"a"}'), model({}, '{"id":"b"}'), [change('result', '/id', 'a', 'b')]],
    ['text', model({}, 'yes'), model({}, '"yes"'), [change('result', '', 'yes', '"yes"')]],
    ['text that reads as a number', model({}, '3.10'), model({}, '3.1'), [change('result', '', '3.10', '3.1')]],
    ['the same from a server', server(text('1e3')), server(text('1000')), [change('result', '', '1e3', '1000')]],
    ['a model and a server', model({}, '{"n":1}'), structured({ n: 1 }), []],
    ['the envelope of a result', server(text('ok')), server(text('ok', { isError: false, _meta: { at: 1 } })), []],
    ['a mirrored result, once', structured({ n: 1 }), structured({ n: 2 }), [change('result', '/n', 1, 2)]],
    ['content beside it', structured({}, 'one'), structured({}, 'two'), [change('content', '', 'one', 'two')]],
    ['lost structuredContent', structured({}), server(text('{}')), [change('structuredContent', '', {}, undefined)]],
    ['an image', image('AA'), image('BB'), [change('result', '/0/data', 'AA', 'BB')]],
    [
      'isError',
      server(text('x')),
      server(text('x', { isError: true })),
      [change('outcome', '', 'success', 'tool error')],
    ],
  ])('%s', async (_, a, b, expected) => {
    const { calls } = await reportOf(a, b);
    expect(calls).toMatchObject([{ status: expected.length > 0 ? 'changed' : 'same' }]);
    expect(calls[0].changes).toEqual(expected);
  });

  const tools = [chat.tool('t', object({ n: { type: 'integer' } }))];
  const checked = (sent) => conversation([['t', sent]], { tools });

  test.each([
    ['invalid to valid', checked({ n: 'x' }), checked({ n: 1 }), 'fixed'],
    ['unparsable to valid', checked('{"n":'), checked({ n: 1 }), 'fixed'],
    ['valid to invalid', checked({ n: 1 }), checked({ n: 'x' }), 'newly-failing'],
    ['invalid both times', checked({ n: 'x' }), checked({ n: 'y' }), undefined],
    ['invalid to not checked', checked({ n: 'x' }), model({ n: 'x' }), undefined],
    ['a tool error to success', server(text('x', { isError: true })), server(text('y')), 'fixed'],
  ])('%s', async (_, a, b, trend) => expect((await reportOf(a, b)).calls.map((call) => call.trend)).toEqual([trend]));

  test('an ignored path is counted, and plays no part in the alignment', async () => {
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
    ['inputSchema', object({ a: text }), object({ a: text }, { required: ['a'] }), 'breaking'],
    ['inputSchema', object({ a: { enum: [1, 2] } }), object({ a: { enum: [1] } }), 'breaking'],
    ['inputSchema', object({ a: { enum: [1] } }), object({ a: { enum: [1, 2] } }), 'safe'],
    ['inputSchema', object({ a: text }), object({ a: text, b: number }), 'safe'],
    ['inputSchema', object({ a: text }), object({ a: { ...text, description: 'New.' } }), 'safe'],
    ['outputSchema', object({ a: text }), object({ a: text }, { required: ['a'] }), 'safe'],
    ['outputSchema', object({ a: text }, { required: ['a'] }), object({ a: text }), 'breaking'],
    ['outputSchema', object({ a: text }), undefined, 'breaking'],
  ])('%s from %j to %j is %s', async (field, before, after, impact) => {
    const listing = (schema) => [rpc.listing({ name: 't', inputSchema: object({}), [field]: schema })];
    expect((await reportOf(listing(before), listing(after))).tools).toMatchObject([{ status: 'changed', impact }]);
  });

  test('tools are paired by name, also across mounts', async () => {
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
    ['Anthropic', anthropic([{ type: 'text', text: '{"celsius": 4}' }])],
    ['Gemini', gemini],
  ])('the same run at OpenAI and %s does not differ', async (_, other) => {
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

test('says when a run is cut off, since what it lacks shows as removed', async () => {
  const whole = JSON.stringify(conversation([['a'], ['b']])[0]);
  expect((await reportOf([whole], [whole.slice(0, -40)])).caveats).toEqual([expect.stringMatching(/^B: .*cut off/)]);
});

test.each([
  [{ isError: true }, ['/isError']],
  [{ content: [] }, ['/content/0']],
  [{ page: 2 }, ['/page']],
  [{ isError: false, _meta: { took: 3 } }, []],
])('a result with no request is compared whole, but for its envelope: %j', async (change, pointers) => {
  const result = text('One', { structuredContent: { n: 1 } });
  const { changes } = await reportOf([result], [{ ...result, ...change }]);
  expect(changes.map(({ pointer }) => pointer)).toEqual(pointers);
});
