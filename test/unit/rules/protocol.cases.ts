import { object, rpc } from '../support';
import { opening, serving, text } from './table';

const call = (id, sent = {}) => rpc.call(id, 'tide', sent);
const done = (id) => rpc.result(id, text('noon'));
const HANDSHAKE = opening('2025-11-25');

const _meta = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
};
const stateless = (id, params = {}, method = 'tools/call') =>
  rpc.request(id, method, { name: 'tide', _meta, ...params });
const complete = (id, result = text('noon')) => rpc.result(id, { resultType: 'complete', ...result });
const asks = (id, rest) => rpc.result(id, { resultType: 'input_required', ...rest });

const anyRevision = [
  { title: 'valid', input: [...HANDSHAKE, { jsonrpc: '2.0', method: 'notifications/initialized' }, call(1), done(1)] },
  {
    title: 'one wrong version in many messages',
    input: [1, 2, 3].map((id) => ({ ...call(id), jsonrpc: '1.0' })),
    findings: [{ severity: 'error', rule: 'mcp/envelope', underlined: '"1.0"', words: ['"1.0"', '2 later messages'] }],
  },
  {
    title: 'a null id',
    input: [call(null)],
    findings: [
      { severity: 'error', rule: 'mcp/envelope', underlined: 'null', words: ['neither a string nor an integer'] },
    ],
  },
  {
    title: 'a call with no id',
    input: [call(undefined)],
    findings: [
      {
        severity: 'error',
        rule: 'mcp/envelope',
        underlined: rpc.call(undefined, 'tide', {}),
        words: ['gets no answer'],
      },
    ],
  },
  {
    title: 'a notification with an id',
    input: [rpc.request(1, 'notifications/initialized')],
    findings: [{ severity: 'error', rule: 'mcp/envelope', underlined: '1', words: ['has an id'] }],
  },
  {
    title: 'result and error',
    input: [call(1), { ...done(1), error: null }],
    findings: [{ severity: 'error', rule: 'mcp/envelope', underlined: 'null', words: ['both'] }],
  },
  {
    title: 'arguments as an array',
    input: [call(1, [1])],
    findings: [{ severity: 'error', rule: 'mcp/call-params', underlined: [1], words: ['type array'] }],
  },
  {
    title: 'arguments under another key',
    input: [rpc.request(1, 'tools/call', { name: 'tide', args: {} })],
    findings: [{ severity: 'warning', rule: 'mcp/call-params', underlined: {}, words: ['has args'] }],
  },
  {
    title: 'a listing that failed',
    input: [rpc.request(1, 'tools/list'), rpc.error(1, -32603, 'boom')],
    findings: [
      {
        severity: 'warning',
        rule: 'mcp/request-failed',
        underlined: { code: -32603, message: 'boom' },
        words: ['tools/list', 'boom'],
      },
    ],
  },
  {
    title: 'a method that the server lacks',
    input: [rpc.request(1, 'prompts/list'), rpc.error(1, -32601, 'no')],
    findings: [{ severity: 'note', rule: 'mcp/request-failed', underlined: { code: -32601, message: 'no' } }],
  },
  {
    title: 'a rejected probe',
    input: [stateless('p', {}, 'server/discover'), rpc.error('p', -32601, 'no'), ...HANDSHAKE, call(1), done(1)],
  },
];

const ids = [
  {
    title: 'reused while open',
    input: [call(1), call(1, { a: 1 }), done(1), done(1)],
    findings: [{ severity: 'warning', rule: 'mcp/id-reused', underlined: '1', words: ['still open'] }],
  },
  {
    title: 'reused once answered',
    input: [...HANDSHAKE, call(1), done(1), call(1), done(1)],
    findings: [{ severity: 'warning', rule: 'mcp/id-reused', underlined: '1', words: ['forbids'] }],
  },
  { title: 'reused after a reconnection', input: [...HANDSHAKE, call(1), done(1), ...HANDSHAKE, call(1), done(1)] },
  { title: 'reused where that is allowed', input: [stateless(1), complete(1), stateless(1), complete(1)] },
  {
    title: 'used by both sides',
    input: [
      ...HANDSHAKE,
      call(1),
      rpc.request(1, 'roots/list'),
      rpc.result(1, { roots: [] }),
      rpc.request(1, 'ping'),
      rpc.result(1, {}),
      done(1),
    ],
  },
  {
    title: 'answered as a string',
    input: [call(4), done('4')],
    findings: [{ severity: 'warning', rule: 'mcp/response-id', underlined: '"4"', words: ['match them anyway'] }],
  },
  {
    title: 'answered as a number',
    input: [call('4'), done(4)],
    findings: [
      { severity: 'error', rule: 'mcp/response-id', underlined: '4', words: ['a string and a number differ'] },
    ],
  },
  {
    title: 'answered under another id',
    input: [...HANDSHAKE, call(1), done(7)],
    findings: [{ severity: 'warning', rule: 'mcp/response-id', underlined: '7', words: ['id 1 is never answered'] }],
  },
  {
    title: 'answered twice',
    input: [...HANDSHAKE, call(1), done(1), rpc.result(1, text('one'))],
    findings: [{ severity: 'warning', rule: 'mcp/response-id', underlined: '1', words: ['second answer'] }],
  },
];

const tool = (taskSupport) => ({ inputSchema: object({}), execution: { taskSupport } });

const batchesAndTasks = [
  { title: 'a batch where they exist', input: [...opening('2025-03-26'), [call(1), call(2)], [done(1), done(2)]] },
  {
    title: 'a batch where they do not',
    input: [...HANDSHAKE, [call(1), call(2)]],
    findings: [{ severity: 'warning', rule: 'mcp/batch', underlined: [call(1), call(2)], words: ['2025-11-25'] }],
  },
  { title: 'a log saved as an array', input: [[...HANDSHAKE, call(1), done(1)]] },
  { title: 'a task that is optional', input: [...HANDSHAKE, ...serving({}, undefined, tool('optional'))] },
  {
    title: 'a task that is required',
    input: [...HANDSHAKE, ...serving({}, undefined, tool('required'))],
    findings: [
      {
        severity: 'warning',
        rule: 'mcp/task-support',
        underlined: rpc.call(1, 'tide', {}),
        words: ['Add params.task'],
      },
    ],
  },
];

const bare = { _meta: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' } };
const first = [stateless(1), asks(1, { requestState: 'a' })];

const statelessRevision = [
  {
    title: 'no capabilities, rejected',
    input: [stateless(1, bare, 'prompts/list'), rpc.error(1, -32602, 'no')],
    findings: [
      {
        severity: 'error',
        rule: 'mcp/request-meta',
        underlined: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' },
        words: ['clientCapabilities'],
      },
      { severity: 'note', rule: 'mcp/request-failed', underlined: { code: -32602, message: 'no' } },
    ],
  },
  {
    title: 'no capabilities, served',
    input: [stateless(1, bare), complete(1)],
    findings: [
      {
        severity: 'note',
        rule: 'mcp/request-meta',
        underlined: { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' },
      },
    ],
  },
  {
    title: 'a request from the server',
    input: [stateless(1), rpc.request(1, 'roots/list')],
    findings: [
      { severity: 'warning', rule: 'mcp/server-request', underlined: { jsonrpc: '2.0', id: 1, method: 'roots/list' } },
    ],
  },
  {
    title: 'no resultType',
    input: [stateless(1), done(1)],
    findings: [{ severity: 'warning', rule: 'mcp/result-fields', underlined: text('noon'), words: ['resultType'] }],
  },
  {
    title: 'an undeclared resultType',
    input: [stateless(1), rpc.result(1, { resultType: 'task', taskId: 't' })],
    findings: [{ severity: 'warning', rule: 'mcp/result-fields', underlined: '"task"', words: ['"task"'] }],
  },
  {
    title: 'a list with no cache fields',
    input: [stateless(1, {}, 'tools/list'), complete(1, { tools: [], ttlMs: 0 })],
    findings: [
      {
        severity: 'warning',
        rule: 'mcp/result-fields',
        underlined: { resultType: 'complete', tools: [], ttlMs: 0 },
        words: ['needs cacheScope'],
      },
    ],
  },
  {
    title: 'asking for nothing',
    input: [stateless(1), asks(1)],
    findings: [
      {
        severity: 'error',
        rule: 'mcp/input-required',
        underlined: { resultType: 'input_required' },
        words: ['neither'],
      },
    ],
  },
  {
    title: 'asking for what the client lacks',
    input: [stateless(1), asks(1, { inputRequests: { a: { method: 'sampling/createMessage' } } })],
    findings: [
      {
        severity: 'error',
        rule: 'mcp/input-required',
        underlined: { method: 'sampling/createMessage' },
        words: ['sampling'],
      },
    ],
  },
  { title: 'a correct retry', input: [...first, stateless(2, { requestState: 'a' }), complete(2)] },
  {
    title: 'a retry with another state',
    input: [...first, stateless(2, { requestState: 'b' })],
    findings: [{ severity: 'error', rule: 'mcp/retry', underlined: '"b"', words: ['"a"', '"b"'] }],
  },
  {
    title: 'a retry under the old id',
    input: [...first, stateless(1, { requestState: 'a' })],
    findings: [
      { severity: 'error', rule: 'mcp/retry', underlined: stateless(1, { requestState: 'a' }), words: ['new one'] },
    ],
  },
  {
    title: 'a retired code',
    input: [stateless(1, {}, 'resources/read'), rpc.error(1, -32002, 'no')],
    findings: [
      { severity: 'warning', rule: 'mcp/retired-code', underlined: '-32002' },
      { severity: 'note', rule: 'mcp/request-failed', underlined: { code: -32002, message: 'no' } },
    ],
  },
];

const inputSchema = object({ port: { type: 'string', 'x-mcp-header': 'Port' } });
const validHeaders = {
  'MCP-Protocol-Version': '2026-07-28',
  'Mcp-Method': 'tools/call',
  'Mcp-Name': 'tide',
  'Mcp-Param-Port': '=?base64?5riv?=',
};
const posted = (change) => [
  rpc.listing({ name: 'tide', inputSchema }),
  'POST /mcp HTTP/1.1',
  ...Object.entries({ ...validHeaders, ...change }).flatMap(([name, value]) =>
    value ? `${name}: ${value as string}` : [],
  ),
  '',
  stateless(1, { arguments: { port: '港' } }),
];

const headers = [
  { title: 'headers that repeat the body', input: posted({}) },
  {
    title: 'another name in a header',
    input: posted({ 'Mcp-Name': 'moon' }),
    findings: [
      {
        severity: 'error',
        rule: 'mcp/header',
        underlined: stateless(1, { arguments: { port: '港' } }),
        words: ['Mcp-Name: "moon"'],
      },
    ],
  },
  {
    title: 'another argument in a header',
    input: posted({ 'Mcp-Param-Port': 'Brest' }),
    findings: [
      {
        severity: 'error',
        rule: 'mcp/header',
        underlined: stateless(1, { arguments: { port: '港' } }),
        words: ['"Brest"', '"港"'],
      },
    ],
  },
  {
    title: 'a header left out',
    input: posted({ 'Mcp-Method': '' }),
    findings: [
      {
        severity: 'warning',
        rule: 'mcp/header',
        underlined: stateless(1, { arguments: { port: '港' } }),
        words: ['lacks the header Mcp-Method'],
      },
    ],
  },
];

export default [...anyRevision, ...ids, ...batchesAndTasks, ...statelessRevision, ...headers];
