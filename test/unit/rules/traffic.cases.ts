import { chat, rpc } from '../support';
import { asking, opening, serving, text, TIDE } from './table';

const given = (words, content) => [
  ...asking({ port: 'Brest' }),
  ...serving({ port: 'Brest' }, text(words)),
  chat.request(
    [chat.tool('tide', TIDE)],
    [chat.user('Go.'), chat.assistant(chat.call('call_1', 'tide', { port: 'Brest' })), chat.result('call_1', content)],
  ),
];
const answering = (result) => [...opening('2025-06-18'), ...serving({ port: 'Brest' }, result)];
const rejecting = (method) => [rpc.request(1, method, {}), rpc.error(1, -32601, 'Method not found')];
const turn = (role, ...parts) => ({ role, parts });

export default [
  {
    title: 'a result that was not awaited',
    input: given('High at noon.', '{}'),
    findings: [{ severity: 'warning', rule: 'hops/result-cut', underlined: '{}', words: ['"{}"'] }],
  },
  { title: 'a result that is an empty object', input: given('{}', '{}') },
  {
    title: 'only the end of a result',
    input: given(`High at noon. ${'Low at six. '.repeat(9)}`, '[truncated] six. Low at six. Low at six.'),
    findings: [
      {
        severity: 'warning',
        rule: 'hops/result-cut',
        underlined: '[truncated] six. Low at six. Low at six.',
        words: ['the start off'],
      },
    ],
  },
  {
    title: 'an error inside the result',
    input: answering({ error: { code: -32602, message: 'No.' } }),
    findings: [
      {
        severity: 'warning',
        rule: 'results/content',
        underlined: '{"error":{"code":-32602,"message":"No."}}',
        words: ['an error in place of content'],
      },
    ],
  },
  {
    title: 'an address for an image',
    input: answering({ content: [{ type: 'image', data: 'https://example.com/a.png', mimeType: 'image/png' }] }),
    findings: [
      {
        severity: 'error',
        rule: 'results/content',
        underlined: '"https://example.com/a.png"',
        words: ['base64'],
      },
    ],
  },
  {
    title: 'a flag in snake_case',
    input: answering(text('Closed.', { is_error: true })),
    findings: [
      { severity: 'warning', rule: 'mcp/envelope', underlined: 'true', words: ['is_error', 'isError'] },
      {
        severity: 'note',
        rule: 'results/tool-error',
        underlined: '{"content":[{"type":"text","text":"Closed."}],"is_error":true}',
      },
    ],
  },
  {
    title: 'a failure reported only in JSON',
    input: answering(text('{"ok": false}')),
    findings: [
      {
        severity: 'note',
        rule: 'results/unflagged-error',
        underlined: '{"content":[{"type":"text","text":"{\\"ok\\": false}"}]}',
      },
    ],
  },
  {
    title: 'a listing that is a bare array',
    input: [rpc.request(1, 'tools/list'), rpc.result(1, [])],
    findings: [{ severity: 'error', rule: 'mcp/envelope', underlined: '[]', words: ['no tools array'] }],
  },
  {
    title: 'a misspelt method',
    input: rejecting('tool/call'),
    findings: [
      {
        severity: 'warning',
        rule: 'mcp/request-failed',
        underlined: '{"code":-32601,"message":"Method not found"}',
        words: ['tools/call'],
      },
    ],
  },
  {
    title: 'a method that the server need not have',
    input: rejecting('prompts/list'),
    findings: [
      { severity: 'note', rule: 'mcp/request-failed', underlined: '{"code":-32601,"message":"Method not found"}' },
    ],
  },
  {
    title: 'one of two Gemini calls answered',
    input: [
      {
        contents: [
          turn('model', { functionCall: { name: 'tide' } }, { functionCall: { name: 'moon' } }),
          turn('user', { functionResponse: { name: 'tide', response: {} } }),
        ],
      },
    ],
    findings: [
      { severity: 'warning', rule: 'conversation/unanswered-call', underlined: '{"name":"moon"}', words: ['moon'] },
    ],
  },
];
