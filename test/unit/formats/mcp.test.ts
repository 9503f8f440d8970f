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
const pythonTool = { name: 'tide', input_schema: inputSchema, output_schema: outputSchema, meta: null };
const permissive = { ...tool, outputSchema: {} };

test.each([
  {
    title: 'answers out of order',
    parts: [listing, call(1), call(2), rpc.result(2, result('x')), rpc.result(1, result(1))],
    outputs: ['valid', 'invalid'],
  },
  {
    title: '1 and "1"',
    parts: [listing, call(1), call('1'), rpc.result('1', result('x')), rpc.result(1, result(1))],
    outputs: ['valid', 'invalid'],
  },
  {
    title: 'an id that both sides use',
    parts: [
      listing,
      call(2),
      rpc.request(2, 'sampling/createMessage', {}),
      rpc.result(2, { role: 'assistant', model: 'm', content: {} }),
      rpc.result(2, result(1)),
    ],
    outputs: ['valid'],
  },
  {
    title: 'ids that restart',
    parts: [listing, call(1), rpc.request(0, 'initialize', {}), call(1), rpc.result(1, result(1))],
    outputs: ['unchecked', 'valid'],
  },
  {
    title: 'pages',
    parts: [
      rpc.request(1, 'tools/list'),
      rpc.result(1, { tools: [tool], nextCursor: '' }),
      rpc.request(2, 'tools/list', { cursor: '' }),
      rpc.result(2, { tools: [] }),
      call(3),
      rpc.result(3, result(1)),
    ],
    outputs: ['valid'],
  },
  {
    title: 'a changed listing',
    parts: [listing, call(1), rpc.result(1, result('x')), rpc.listing(permissive), call(2), rpc.result(2, result('x'))],
    outputs: ['invalid', 'valid'],
  },
  {
    title: 'a batch',
    parts: [listing, [call(1), call(2)], [rpc.result(2, result(1)), rpc.result(1, { content: [] })]],
    outputs: ['missing', 'valid'],
  },
  {
    title: 'null as a value',
    parts: [
      rpc.listing({ ...tool, outputSchema: { type: 'null' } }),
      call(1),
      rpc.result(1, { content: [], structuredContent: null }),
    ],
    outputs: ['valid'],
  },
  {
    title: 'input_required and its retry',
    parts: [
      listing,
      call(1),
      rpc.result(1, { resultType: 'input_required', requestState: 's' }),
      call(2, { requestState: 's' }),
      rpc.result(2, result(1)),
    ],
    outputs: ['unchecked', 'valid'],
  },
  {
    title: 'a task of 2025-11-25',
    parts: [
      listing,
      call(1, { task: {} }),
      rpc.result(1, { task: { taskId: 't' } }),
      rpc.request(2, 'tasks/result', { taskId: 't' }),
      rpc.result(2, result('x')),
    ],
    outputs: ['invalid'],
  },
  {
    title: 'a task of the extension',
    parts: [
      listing,
      call(1),
      rpc.result(1, { resultType: 'task', taskId: 't', content: [] }),
      rpc.request(2, 'tasks/get', { taskId: 't' }),
      rpc.result(2, { taskId: 't', status: 'completed', result: result(1) }),
    ],
    outputs: ['valid'],
  },
  {
    title: 'bare parts',
    parts: [{ tools: [tool] }, bareCall, result(1), bareCall, { result: result('x') }],
    outputs: ['valid', 'invalid'],
  },
  {
    title: 'bare params',
    parts: [{ tools: [tool] }, params, result(1), { meta: null, ...params }, result('x')],
    outputs: ['valid', 'invalid'],
  },
  {
    title: 'a bare failure, which ends its call',
    parts: [tool, bareCall, { error: 'boom' }, result(1)],
    outputs: ['unchecked'],
  },
  {
    title: 'ids without jsonrpc',
    parts: [[tool], { id: 1, ...bareCall }, { id: 2, ...bareCall }, { id: 1, result: result(1) }],
    outputs: ['valid', 'unchecked'],
  },
  {
    title: 'a Python dump',
    parts: [
      { meta: null, next_cursor: null, tools: [pythonTool] },
      bareCall,
      { content: [], structured_content: { high: 1 }, is_error: false },
      bareCall,
      { content: [], structured_content: null },
    ],
    outputs: ['valid', 'missing'],
  },
  {
    title: "the Inspector's export",
    parts: [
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
    outputs: ['invalid'],
  },
])('$title', async ({ parts, outputs }) => {
  const { calls } = await reportOf(...parts);
  expect(calls.map(({ verdict, output }) => [verdict, output])).toEqual(outputs.map((output) => ['valid', output]));
});

test.each([
  { name: 'tide', input_schema: inputSchema },
  { name: 'tide', inputSchema: { json: inputSchema } },
  { tool_call_id: 'a', content: [{ type: 'text', text: 'noon' }] },
  { content: [{ type: 'tool_use', id: 'a', name: 'tide', input: {} }] },
])('%j is not read as MCP', async (document) => {
  const { tools, unpairedResults } = await analysisOf(document);
  expect([...tools.filter(({ format }) => format === 'mcp'), ...unpairedResults]).toEqual([]);
});
