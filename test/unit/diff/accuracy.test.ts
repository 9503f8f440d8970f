import { expect, test } from 'vitest';
import { toDiffReport } from '../../../src/core/diff/report';
import { diffSources } from '../../../src/core/diff/sources';
import { describeDiff } from '../../../src/core/diff/summary';
import { Validator } from '../../../src/core/schema/validator';
import { chat, object, paste, rpc } from '../support';

const string = { type: 'string' };

async function diffOf(a, b, options = {}, validator = new Validator()) {
  const [before, after] = [a, b].map((parts) => ({ name: 'paste', text: paste(...parts) }));
  const diff = await diffSources(before, after, { ignored: [], unordered: [], ...options }, validator);
  return { summary: describeDiff(diff), ...toDiffReport(diff) };
}

const openAi = (result, prompt = 'Go.') => ({
  messages: [chat.user(prompt), chat.assistant(chat.call('c1', 'weather', { city: 'X' })), chat.result('c1', result)],
});
const anthropic = (content, is_error, prompt = 'Go.') => ({
  messages: [
    chat.user(prompt),
    { role: 'assistant', content: [{ type: 'tool_use', id: 't1', name: 'weather', input: { city: 'X' } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't1', content, is_error }] },
  ],
});

test.each(['Error: no such city', 'We do not serve X.'])(
  'the result %j with and without an error flag is the same',
  async (text) => {
    const [plain, flagged] = [[openAi(text)], [anthropic(text, true)]];
    for (const { calls } of [await diffOf(plain, flagged), await diffOf(flagged, plain)])
      expect(calls).toMatchObject([{ status: 'same', trend: undefined }]);
    const { conversations } = await diffOf(
      [...plain, openAi('ok', 'Two.')],
      [...flagged, anthropic('ok', false, 'Two.')],
    );
    expect(conversations.map(({ trend }) => trend)).toEqual([undefined, undefined]);
  },
);

test.each([
  { case: 'another result is flagged', a: openAi('Sunny'), b: anthropic('We do not serve X.', true) },
  { case: 'only the flag changed', a: anthropic('X', false), b: anthropic('X', true) },
  { case: 'the text is an error', a: openAi('Sunny'), b: openAi('Error: no such city') },
])('a call newly fails if $case', async ({ a, b }) => {
  expect((await diffOf([a], [b])).calls).toMatchObject([{ trend: 'newly-failing' }]);
});

test("an error's code is compared", async () => {
  const { changes } = await diffOf([{ error: { code: 404, message: 'x' } }], [{ error: { code: 500, message: 'x' } }]);
  expect(changes).toMatchObject([{ before: 404, after: 500 }]);
});

const reply = (fields) => ({ ...chat.response({ role: 'assistant', content: 'Hi.' }, 'stop'), ...fields });

test.each([
  { a: [reply({ id: 'a' })], b: [reply({ id: 'a' })], rest: '' },
  {
    a: [reply({ id: 'a', created: 1 })],
    b: [reply({ id: 'b', created: 2 })],
    rest: ', apart from fields that are not compared: id and created',
  },
  { a: [reply({})], b: [JSON.stringify(reply({}), null, 2)], rest: ', apart from formatting, key order or notation' },
  {
    a: ['INFO one', reply({})],
    b: ['INFO two', reply({})],
    rest: ', apart from what is not compared, such as ids, timestamps, usage and reasoning',
  },
  { a: ['{"a":1.0}'], b: ['{"a":1}'], rest: ', apart from formatting, key order or notation' },
])('No differences$rest', async ({ a, b, rest }) => {
  expect((await diffOf(a, b)).summary).toBe(`No differences${rest}`);
});

const run = (schema, ...calls) => [
  chat.request(
    [chat.tool('find', schema)],
    [
      chat.user('Go.'),
      ...calls.flatMap(([name, sent], i) => [
        chat.assistant(chat.call(`c${i}`, name, sent)),
        chat.result(`c${i}`, 'ok'),
      ]),
    ],
  ),
];

test.each([
  { case: 'closes the object', after: object({ q: string }, { additionalProperties: false }), impact: 'breaking' },
  {
    case: 'types undeclared properties',
    after: object({ q: string }, { additionalProperties: string }),
    impact: 'breaking',
  },
  {
    case: 'declares a property that a call sends in another type',
    after: object({ q: string, page: string }),
    impact: 'breaking',
  },
  {
    case: 'declares a property that no call breaks',
    after: object({ q: string, page: { type: 'integer' } }),
    impact: 'safe',
  },
])('B $case: $impact', async ({ after, impact }) => {
  const call = ['find', { q: 'x', page: 2 }];
  expect((await diffOf(run(object({ q: string }), call), run(after, call))).tools).toMatchObject([{ impact }]);
});

test('the impact of plain changes is found without compiling a schema', async () => {
  const listing = (extra) => [
    rpc.listing(...[1, 2].map((i) => ({ name: `t${i}`, inputSchema: object({ n: { type: 'integer', ...extra } }) }))),
  ];
  const validator = new Validator();
  const bind = validator.bind.bind(validator);
  let validations = 0;
  validator.bind = (schema) => ({
    ...bind(schema),
    validate: (value) => (validations++, bind(schema).validate(value)),
  });
  const { tools } = await diffOf(listing({}), listing({ maximum: 9 }), {}, validator);
  expect(tools.map(({ reasons }) => reasons)).toEqual(
    Array(2).fill(['B\'s inputSchema has "maximum": 9 on /n, so it rejects {"n":10}.']),
  );
  expect(validations).toBe(0);
});

test('the calls of an ignored tool are hidden, also if they were added', async () => {
  const [a, b] = [run(object({}), ['find', {}]), run(object({}), ['log', { n: 1 }], ['find', {}])];
  const report = await diffOf(a, b, { ignored: ['/log'] });
  expect(report.calls).toMatchObject([{ tool: 'find', status: 'same', a: 0, b: 1 }]);
  expect(report.summary).toMatch(/^No differences · \d hidden$/);
  expect(report.unusedFilters).toBeUndefined();
});

test('filters that hide nothing are named', async () => {
  const [a, b] = [
    run(object({}), ['find', { at: 1, tags: [1, 2] }]),
    run(object({}), ['find', { at: 2, tags: [2, 1] }]),
  ];
  const { unusedFilters } = await diffOf(a, b, { ignored: ['at', '/at', '/find/result'], unordered: ['tags', 'tag'] });
  expect(unusedFilters).toEqual(['/at', '/find/result', 'tag']);
});

test('a call that is written as text is compared', async () => {
  const tools = [chat.tool('find', object({ q: string }))];
  const asText = (q) => [
    chat.request(tools),
    chat.response(
      { role: 'assistant', content: `<tool_call>${JSON.stringify({ name: 'find', arguments: { q } })}</tool_call>` },
      'stop',
    ),
  ];
  expect((await diffOf(asText('x'), asText(1))).calls).toMatchObject([
    { status: 'changed', changes: [{ pointer: '/q' }, { part: 'verdict' }] },
  ]);
  const asCall = [chat.request(tools), chat.response(chat.assistant(chat.call('c', 'find', { q: 'x' })))];
  expect((await diffOf(asCall, asText('x'))).calls).toMatchObject([
    { changes: [{ part: 'form', after: 'written as text' }] },
  ]);
});
