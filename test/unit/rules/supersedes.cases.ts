import { chat, object, rpc } from '../support';
import { asking, serving, TIDE } from './table';

const AGREES = "The provider's error agrees";
const failure = (message, param = null) => ({ error: { message, type: 'invalid_request_error', param } });
const offering = (...tools) => chat.request(tools, undefined, { model: 'gpt-4o' });
const TAG = chat.tool('tag', object({ ids: { type: 'array' } }));
const NO_ITEMS = "Invalid schema for function 'tag': In context=('properties', 'ids'), array schema missing items.";
const history = (...messages) => chat.request([chat.tool('tide', TIDE)], [chat.user('Go.'), ...messages]);
const OPEN = [chat.assistant(chat.call('call_1', 'tide', { port: 'Brest' })), chat.user('Well?')];

export default [
  {
    title: 'a template token in the name supersedes the unknown tool',
    input: asking({ port: 'Brest' }, { name: 'tide<|channel|>commentary' }),
    findings: [
      {
        severity: 'error',
        rule: 'syntax/template-token',
        underlined: chat.call('call_1', 'tide<|channel|>commentary', { port: 'Brest' }),
      },
    ],
  },
  {
    title: 'a template token in a value does not',
    input: asking({ port: 'Brest</parameter>' }, { name: 'moon' }),
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unknown-tool',
        underlined: chat.call('call_1', 'moon', { port: 'Brest</parameter>' }),
      },
      { severity: 'warning', rule: 'syntax/template-token', underlined: '</parameter>' },
    ],
  },
  {
    title: 'a rejected definition keeps its place and its fix',
    input: [offering(TAG), failure(NO_ITEMS, 'tools[0].function.parameters')],
    findings: [
      {
        severity: 'error',
        rule: 'definition/refused',
        underlined: { type: 'array' },
        words: ['/properties/ids', 'Give it an items schema', AGREES],
      },
    ],
  },
  {
    title: 'an error that only names the tool',
    input: [offering(TAG), failure(NO_ITEMS)],
    findings: [{ severity: 'error', rule: 'definition/refused', underlined: { type: 'array' }, words: [AGREES] }],
  },
  {
    title: 'an error on another tool',
    input: [
      offering(TAG, chat.tool('tide', TIDE)),
      failure(NO_ITEMS.replace('tag', 'tide'), 'tools[1].function.parameters'),
    ],
    findings: [
      { severity: 'error', rule: 'provider-error/refused', underlined: TIDE, words: ['tide'] },
      { severity: 'warning', rule: 'definition/refused', underlined: { type: 'array' }, words: ['tag'] },
    ],
  },
  {
    title: 'a listed tool that the error names behind a prefix',
    input: [
      rpc.listing({ name: 'tag', inputSchema: TAG.function.parameters }),
      failure(NO_ITEMS.replace('tag', 'mcp_db_tag')),
    ],
    findings: [
      {
        severity: 'error',
        rule: 'definition/refused',
        underlined: { type: 'array' },
        words: ['/properties/ids', AGREES],
      },
    ],
  },
  {
    title: 'an invalid schema',
    input: [
      offering(chat.tool('tag', object({ a: { type: 'str' } }))),
      failure(
        "Invalid schema for function 'tag': 'str' is not valid under any of the given schemas.",
        'tools[0].function.parameters',
      ),
    ],
    findings: [
      { severity: 'error', rule: 'definition/invalid', underlined: '"str"', words: ['/properties/a/type', AGREES] },
    ],
  },
  {
    title: 'an unanswered call',
    input: [
      history(...OPEN),
      failure(
        "An assistant message with 'tool_calls' must be followed by tool messages. The following tool_call_ids did not have response messages: call_1",
        'messages.[1].role',
      ),
    ],
    findings: [
      {
        severity: 'error',
        rule: 'conversation/unanswered-call',
        underlined: chat.call('call_1', 'tide', { port: 'Brest' }),
        words: ['call_1', AGREES],
      },
    ],
  },
  {
    title: 'an orphan',
    input: [
      history(chat.result('call_7', 'x')),
      failure(
        "messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.",
        'messages.[1].role',
      ),
    ],
    findings: [
      {
        severity: 'error',
        rule: 'conversation/orphan-result',
        underlined: chat.result('call_7', 'x'),
        words: ['call_7', AGREES],
      },
    ],
  },
  {
    title: 'a rate limit stays a separate finding',
    input: [history(...OPEN), failure('Rate limit reached.')],
    findings: [
      { severity: 'error', rule: 'provider-error/other', underlined: '"Rate limit reached."' },
      {
        severity: 'error',
        rule: 'conversation/unanswered-call',
        underlined: chat.call('call_1', 'tide', { port: 'Brest' }),
      },
    ],
  },
  {
    title: 'a property that the token limit cut away',
    input: asking({ day: 2 }, { finish: 'length' }),
    findings: [
      {
        severity: 'error',
        rule: 'syntax/parses-but-cut',
        underlined: '{\\"day\\":2}',
        words: ['token limit', '/port is missing'],
      },
    ],
  },
  {
    title: 'an error that no cut explains',
    input: asking({ port: 5 }, { finish: 'length' }),
    findings: [
      { severity: 'error', rule: 'arguments/type', underlined: '5' },
      { severity: 'warning', rule: 'syntax/parses-but-cut', underlined: '{\\"port\\":5}' },
    ],
  },
  {
    title: 'a property that a leaked token hid',
    input: asking({ day: '2</parameter>\n<parameter name="port">Brest' }),
    findings: [
      { severity: 'error', rule: 'syntax/template-token', underlined: '</parameter>', words: ['/port is missing'] },
    ],
  },
  {
    title: 'arguments under another name',
    input: [serving()[0], rpc.request(1, 'tools/call', { name: 'tide', args: { port: 'Brest' } })],
    findings: [
      {
        severity: 'error',
        rule: 'mcp/call-params',
        underlined: { port: 'Brest' },
        words: ['args', '/port is missing'],
      },
    ],
  },
];
