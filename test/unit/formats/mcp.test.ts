import { expect, test } from 'vitest';
import { analysisOf, object, reportOf, rpc } from '../support';

const inputSchema = object({ port: { type: 'string' } });
const outputSchema = object({ high: { type: 'integer' } }, { required: ['high'] });
const tool = { name: 'tide', inputSchema, outputSchema };
const listing = rpc.listing(tool);
const params = { name: 'tide', arguments: { port: 'Brest' } };
const call = (id, rest) => rpc.request(id, 'tools/call', { ...params, ...rest });
const bareCall = { method: 'tools/call', params };
const result = (high) => ({ content: [], structuredContent: { high } });
const dumped = { name: 'tide', input_schema: inputSchema, output_schema: outputSchema, meta: null };
const loose = { ...tool, outputSchema: {} };

test.each([
  [
    'answers out of order',
    [listing, call(1), call(2), rpc.result(2, result('x')), rpc.result(1, result(1))],
    ['valid', 'invalid'],
  ],
  [
    '1 and "1"',
    [listing, call(1), call('1'), rpc.result('1', result('x')), rpc.result(1, result(1))],
    ['valid', 'invalid'],
  ],
  [
    'an id that both sides use',
    [
      listing,
      call(2),
      rpc.request(2, 'sampling/createMessage', {}),
      rpc.result(2, { role: 'assistant', model: 'm', content: {} }),
      rpc.result(2, result(1)),
    ],
    ['valid'],
  ],
  [
    'ids that restart',
    [listing, call(1), rpc.request(0, 'initialize', {}), call(1), rpc.result(1, result(1))],
    ['unchecked', 'valid'],
  ],
  [
    'pages',
    [
      rpc.request(1, 'tools/list'),
      rpc.result(1, { tools: [tool], nextCursor: '' }),
      rpc.request(2, 'tools/list', { cursor: '' }),
      rpc.result(2, { tools: [] }),
      call(3),
      rpc.result(3, result(1)),
    ],
    ['valid'],
  ],
  [
    'a changed listing',
    [listing, call(1), rpc.result(1, result('x')), rpc.listing(loose), call(2), rpc.result(2, result('x'))],
    ['invalid', 'valid'],
  ],
  [
    'a batch',
    [listing, [call(1), call(2)], [rpc.result(2, result(1)), rpc.result(1, { content: [] })]],
    ['missing', 'valid'],
  ],
  [
    'null as a value',
    [
      rpc.listing({ ...tool, outputSchema: { type: 'null' } }),
      call(1),
      rpc.result(1, { content: [], structuredContent: null }),
    ],
    ['valid'],
  ],
  [
    'input_required and its retry',
    [
      listing,
      call(1),
      rpc.result(1, { resultType: 'input_required', requestState: 's' }),
      call(2, { requestState: 's' }),
      rpc.result(2, result(1)),
    ],
    ['unchecked', 'valid'],
  ],
  [
    'a task of 2025-11-25',
    [
      listing,
      call(1, { task: {} }),
      rpc.result(1, { task: { taskId: 't' } }),
      rpc.request(2, 'tasks/result', { taskId: 't' }),
      rpc.result(2, result('x')),
    ],
    ['invalid'],
  ],
  [
    'a task of the extension',
    [
      listing,
      call(1),
      rpc.result(1, { resultType: 'task', taskId: 't', content: [] }),
      rpc.request(2, 'tasks/get', { taskId: 't' }),
      rpc.result(2, { taskId: 't', status: 'completed', result: result(1) }),
    ],
    ['valid'],
  ],
  ['bare parts', [{ tools: [tool] }, bareCall, result(1), bareCall, { result: result('x') }], ['valid', 'invalid']],
  ['bare params', [{ tools: [tool] }, params, result(1), { meta: null, ...params }, result('x')], ['valid', 'invalid']],
  ['a bare failure, which ends its call', [tool, bareCall, { error: 'boom' }, result(1)], ['unchecked']],
  [
    'ids without jsonrpc',
    [[tool], { id: 1, ...bareCall }, { id: 2, ...bareCall }, { id: 1, result: result(1) }],
    ['valid', 'unchecked'],
  ],
  [
    'a Python dump',
    [
      { meta: null, next_cursor: null, tools: [dumped] },
      bareCall,
      { content: [], structured_content: { high: 1 }, is_error: false },
      bareCall,
      { content: [], structured_content: null },
    ],
    ['valid', 'missing'],
  ],
  [
    "the Inspector's export",
    [
      [
        {
          id: 'x',
          direction: 'request',
          origin: 'client',
          message: rpc.request(1, 'tools/list'),
          response: rpc.result(1, { tools: [tool] }),
        },
        { id: 'y', direction: 'request', origin: 'client', message: call(2), response: rpc.result(2, result('x')) },
      ],
    ],
    ['invalid'],
  ],
])('%s', async (_, parts, outputs) => {
  const { calls } = await reportOf(...parts);
  expect(calls.map(({ verdict, output }) => [verdict, output])).toEqual(outputs.map((output) => ['valid', output]));
});

test.each([
  { name: 'tide', input_schema: inputSchema },
  { name: 'tide', inputSchema: { json: inputSchema } },
  { tool_call_id: 'a', content: [{ type: 'text', text: 'noon' }] },
  { content: [{ type: 'tool_use', id: 'a', name: 'tide', input: {} }] },
])("%j is another format's", async (document) => {
  const { tools, unpairedResults } = await analysisOf(document);
  expect([...tools.filter(({ format }) => format === 'mcp'), ...unpairedResults]).toEqual([]);
});
