import { describe } from 'vitest';
import { object, rpc } from '../support';
import { opening, serving, table, text } from './table';

const call = (id, sent = {}) => rpc.call(id, 'tide', sent);
const done = (id) => rpc.result(id, text('noon'));
const R4 = opening('2025-11-25');

const _meta = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
};
const stateless = (id, params = {}, method = 'tools/call') =>
  rpc.request(id, method, { name: 'tide', _meta, ...params });
const complete = (id, result = text('noon')) => rpc.result(id, { resultType: 'complete', ...result });
const asks = (id, rest) => rpc.result(id, { resultType: 'input_required', ...rest });

describe('any revision', () => {
  table([
    ['sound', [...R4, { jsonrpc: '2.0', method: 'notifications/initialized' }, call(1), done(1)]],
    [
      'one wrong version in many messages',
      [1, 2, 3].map((id) => ({ ...call(id), jsonrpc: '1.0' })),
      ['error', 'mcp/envelope', '"1.0"', '2 later messages'],
    ],
    ['a null id', [call(null)], ['error', 'mcp/envelope', 'neither a string nor an integer']],
    ['a call with no id', [call(undefined)], ['error', 'mcp/envelope', 'gets no answer']],
    [
      'a notification with an id',
      [rpc.request(1, 'notifications/initialized')],
      ['error', 'mcp/envelope', 'has an id'],
    ],
    ['result and error', [call(1), { ...done(1), error: null }], ['error', 'mcp/envelope', 'both']],
    ['arguments as an array', [call(1, [1])], ['error', 'mcp/call-params', 'type array']],
    [
      'arguments under another key',
      [rpc.request(1, 'tools/call', { name: 'tide', args: {} })],
      ['warning', 'mcp/call-params', 'has args'],
    ],
    [
      'a listing that failed',
      [rpc.request(1, 'tools/list'), rpc.error(1, -32603, 'boom')],
      ['warning', 'mcp/request-failed', 'tools/list', 'boom'],
    ],
    [
      'a method that the server lacks',
      [rpc.request(1, 'prompts/list'), rpc.error(1, -32601, 'no')],
      ['note', 'mcp/request-failed'],
    ],
    ['a refused probe', [stateless('p', {}, 'server/discover'), rpc.error('p', -32601, 'no'), ...R4, call(1), done(1)]],
  ]);
});

describe('ids', () => {
  table([
    ['reused while open', [call(1), call(1, { a: 1 }), done(1), done(1)], ['warning', 'mcp/id-reused', 'still open']],
    ['reused once answered', [...R4, call(1), done(1), call(1), done(1)], ['warning', 'mcp/id-reused', 'forbids']],
    ['reused after a reconnection', [...R4, call(1), done(1), ...R4, call(1), done(1)]],
    ['reused where that is allowed', [stateless(1), complete(1), stateless(1), complete(1)]],
    [
      'used by both sides',
      [
        ...R4,
        call(1),
        rpc.request(1, 'roots/list'),
        rpc.result(1, { roots: [] }),
        rpc.request(1, 'ping'),
        rpc.result(1, {}),
        done(1),
      ],
    ],
    ['answered as a string', [call(4), done('4')], ['error', 'mcp/response-id', 'a string and a number differ']],
    ['answered under another id', [...R4, call(1), done(7)], ['warning', 'mcp/response-id', 'id 1 is never answered']],
    [
      'answered twice',
      [...R4, call(1), done(1), rpc.result(1, text('one'))],
      ['warning', 'mcp/response-id', 'second answer'],
    ],
  ]);
});

describe('batches and tasks', () => {
  const tool = (taskSupport) => ({ inputSchema: object({}), execution: { taskSupport } });
  table([
    ['a batch where they exist', [...opening('2025-03-26'), [call(1), call(2)], [done(1), done(2)]]],
    ['a batch where they do not', [...R4, [call(1), call(2)]], ['warning', 'mcp/batch', '2025-11-25']],
    ['a log saved as an array', [[...R4, call(1), done(1)]]],
    ['a task that is optional', [...R4, ...serving({}, undefined, tool('optional'))]],
    [
      'a task that is required',
      [...R4, ...serving({}, undefined, tool('required'))],
      ['warning', 'mcp/task-support', 'Add params.task'],
    ],
  ]);
});

describe('the stateless revision', () => {
  const bare = { _meta: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' } };
  const first = [stateless(1), asks(1, { requestState: 'a' })];
  table([
    [
      'no capabilities, refused',
      [stateless(1, bare, 'prompts/list'), rpc.error(1, -32602, 'no')],
      ['error', 'mcp/request-meta', 'clientCapabilities'],
      ['note', 'mcp/request-failed'],
    ],
    ['no capabilities, served', [stateless(1, bare), complete(1)], ['note', 'mcp/request-meta']],
    ['a request from the server', [stateless(1), rpc.request(1, 'roots/list')], ['warning', 'mcp/server-request']],
    ['no resultType', [stateless(1), done(1)], ['warning', 'mcp/result-fields', 'resultType']],
    [
      'an undeclared resultType',
      [stateless(1), rpc.result(1, { resultType: 'task', taskId: 't' })],
      ['warning', 'mcp/result-fields', '"task"'],
    ],
    [
      'a list with no cache fields',
      [stateless(1, {}, 'tools/list'), complete(1, { tools: [], ttlMs: 0 })],
      ['warning', 'mcp/result-fields', 'needs cacheScope'],
    ],
    ['asking for nothing', [stateless(1), asks(1)], ['error', 'mcp/input-required', 'neither']],
    [
      'asking for what the client lacks',
      [stateless(1), asks(1, { inputRequests: { a: { method: 'sampling/createMessage' } } })],
      ['error', 'mcp/input-required', 'sampling'],
    ],
    ['a sound retry', [...first, stateless(2, { requestState: 'a' }), complete(2)]],
    [
      'a retry with another state',
      [...first, stateless(2, { requestState: 'b' })],
      ['error', 'mcp/retry', '"a"', '"b"'],
    ],
    ['a retry under the old id', [...first, stateless(1, { requestState: 'a' })], ['error', 'mcp/retry', 'new one']],
    [
      'a retired code',
      [stateless(1, {}, 'resources/read'), rpc.error(1, -32002, 'no')],
      ['warning', 'mcp/retired-code'],
      ['note', 'mcp/request-failed'],
    ],
  ]);

  const inputSchema = object({ port: { type: 'string', 'x-mcp-header': 'Port' } });
  const sound = {
    'MCP-Protocol-Version': '2026-07-28',
    'Mcp-Method': 'tools/call',
    'Mcp-Name': 'tide',
    'Mcp-Param-Port': '=?base64?5riv?=',
  };
  const posted = (change) => [
    rpc.listing({ name: 'tide', inputSchema }),
    'POST /mcp HTTP/1.1',
    ...Object.entries({ ...sound, ...change }).flatMap(([name, value]) => (value ? `${name}: ${value as string}` : [])),
    '',
    stateless(1, { arguments: { port: '港' } }),
  ];
  table([
    ['headers that repeat the body', posted({})],
    ['another name in a header', posted({ 'Mcp-Name': 'moon' }), ['error', 'mcp/header', 'Mcp-Name: "moon"']],
    ['another argument in a header', posted({ 'Mcp-Param-Port': 'Brest' }), ['error', 'mcp/header', '"Brest"', '"港"']],
    ['a header left out', posted({ 'Mcp-Method': '' }), ['warning', 'mcp/header', 'lacks the header Mcp-Method']],
  ]);
});
