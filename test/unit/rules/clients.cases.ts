import { object, rpc } from '../support';
import { opening, serving, text, TIDE } from './table';

const BREST = { port: 'Brest' };
const tide = { name: 'tide', description: 'A tool.', inputSchema: TIDE };
const returning = (schema, v) =>
  serving(BREST, text('noon', { structuredContent: { v } }), { outputSchema: object({ v: schema }) });
const [initialize, { result: accepted }] = opening('2025-11-25');
const offering = (capabilities) => [initialize, rpc.result(0, { ...accepted, capabilities })];

const use = (input) => ({ type: 'tool_use', id: 'u1', name: 'tide', input });
const question = { role: 'user', content: { type: 'text', text: 'Tide?' } };
const params = { messages: [question], tools: [tide], maxTokens: 100 };
const reply = (input) => ({ role: 'assistant', model: 'm', stopReason: 'toolUse', content: [use(input)] });
const WRONG_PORT = [{ severity: 'error', rule: 'arguments/type', underlined: '7' }];

export default [
  {
    title: 'null in an optional field',
    input: [rpc.listing({ ...tide, title: null })],
    findings: [
      { severity: 'error', rule: 'mcp/shape', underlined: 'null', words: ['tools[0].title (in tide)', 'Leave it out'] },
    ],
  },
  { title: 'null in a dump', input: [{ meta: null, nextCursor: null, tools: [{ ...tide, title: null }] }] },
  {
    title: 'null in a field of a later revision',
    input: [...opening('2024-11-05'), rpc.listing({ ...tide, title: null })],
    findings: [{ severity: 'warning', rule: 'mcp/shape', underlined: 'null', words: ['TypeScript'] }],
  },
  {
    title: 'a key that a logger adds to each message',
    input: serving(BREST, text('noon')).map((one) => ({ ...one, time: 1 })),
  },
  {
    title: 'no capabilities',
    input: offering({}),
    findings: [{ severity: 'warning', rule: 'mcp/handshake', underlined: {}, words: ['2.x'] }],
  },
  { title: 'a server with only resources', input: offering({ resources: {} }) },
  {
    title: 'NaN on the wire',
    input: [
      ...returning({}, 0).slice(0, 2),
      '{"jsonrpc":"2.0","id":1,"result":{"content":[],"structuredContent":{"v":NaN}}}',
    ],
    findings: [{ severity: 'error', rule: 'mcp/not-json', underlined: 'NaN', words: ['tide', 'has NaN'] }],
  },
  {
    title: 'a pattern that needs no u flag',
    input: returning({ pattern: '\\-' }, '-'),
    findings: [
      {
        severity: 'warning',
        rule: 'mcp/client-rejects-schema',
        underlined: '"\\\\-"',
        words: ['1.x', '2.x', 'u flag'],
      },
    ],
  },
  {
    title: 'a time with no zone',
    input: returning({ anyOf: [{ type: 'null' }, { format: 'date-time' }] }, '2026-01-01T10:00:00'),
    findings: [
      {
        severity: 'warning',
        rule: 'mcp/client-rejects-output',
        underlined: '"2026-01-01T10:00:00"',
        words: ['enforce format'],
      },
    ],
  },
  { title: 'a time with a zone', input: returning({ format: 'date-time' }, '2026-01-01T10:00:00Z') },
  {
    title: 'sampling',
    input: [rpc.request(1, 'sampling/createMessage', params), rpc.result(1, reply({ port: 7 }))],
    findings: WRONG_PORT,
  },
  { title: 'sampling without the envelope', input: [params, reply({ port: 7 })], findings: WRONG_PORT },
  {
    title: 'sampling through input_required',
    input: [
      rpc.call(1, 'plan', {}),
      rpc.result(1, {
        resultType: 'input_required',
        inputRequests: { a: { method: 'sampling/createMessage', params } },
      }),
      rpc.request(2, 'tools/call', { name: 'plan', inputResponses: { a: reply({ port: 7 }) } }),
    ],
    findings: WRONG_PORT,
  },
  {
    title: 'sampling with a result',
    input: [
      rpc.request(1, 'sampling/createMessage', params),
      rpc.result(1, reply(BREST)),
      rpc.request(2, 'sampling/createMessage', {
        ...params,
        messages: [
          question,
          { role: 'assistant', content: use(BREST) },
          { role: 'user', content: { type: 'tool_result', toolUseId: 'u1', ...text('noon') } },
        ],
      }),
    ],
  },
  {
    title: 'two sampling requests that are answered in the other order',
    input: [
      rpc.request(1, 'sampling/createMessage', params),
      rpc.request(2, 'sampling/createMessage', {
        ...params,
        tools: [{ ...tide, inputSchema: object({ port: { type: 'integer' } }) }],
      }),
      rpc.result(2, reply({ port: 7 })),
      rpc.result(1, reply(BREST)),
    ],
  },
];
