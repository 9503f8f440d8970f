import { chat, object, rpc } from '../support';
import { asking, serving, table, TIDE } from './table';

const AGREES = "The provider's error agrees";
const failure = (message, param = null) => ({ error: { message, type: 'invalid_request_error', param } });
const offering = (...tools) => chat.request(tools, undefined, { model: 'gpt-4o' });
const TAG = chat.tool('tag', object({ ids: { type: 'array' } }));
const NO_ITEMS = "Invalid schema for function 'tag': In context=('properties', 'ids'), array schema missing items.";
const history = (...messages) => chat.request([chat.tool('tide', TIDE)], [chat.user('Go.'), ...messages]);
const OPEN = [chat.assistant(chat.call('call_1', 'tide', { port: 'Brest' })), chat.user('Well?')];

// prettier-ignore
table([
  ['a refused definition keeps its place and its mend', [offering(TAG), failure(NO_ITEMS, 'tools[0].function.parameters')],
    ['error', 'definition/refused', '/properties/ids', 'Give it an items schema', AGREES]],
  ['an error that only names the tool', [offering(TAG), failure(NO_ITEMS)], ['error', 'definition/refused', AGREES]],
  ['an error on another tool', [offering(TAG, chat.tool('tide', TIDE)), failure(NO_ITEMS.replace('tag', 'tide'), 'tools[1].function.parameters')],
    ['error', 'provider-error/refused', 'tide'], ['warning', 'definition/refused', 'tag']],
  ['a listed tool that the error names behind a prefix', [rpc.listing({ name: 'tag', inputSchema: TAG.function.parameters }), failure(NO_ITEMS.replace('tag', 'mcp_db_tag'))],
    ['error', 'definition/refused', '/properties/ids', AGREES]],
  ['an invalid schema', [offering(chat.tool('tag', object({ a: { type: 'str' } }))), failure("Invalid schema for function 'tag': 'str' is not valid under any of the given schemas.", 'tools[0].function.parameters')],
    ['error', 'definition/invalid', '/properties/a/type', AGREES]],
  ['an unanswered call', [history(...OPEN), failure("An assistant message with 'tool_calls' must be followed by tool messages. The following tool_call_ids did not have response messages: call_1", 'messages.[1].role')],
    ['error', 'conversation/unanswered-call', 'call_1', AGREES]],
  ['an orphan', [history(chat.result('call_7', 'x')), failure("messages with role 'tool' must be a response to a preceeding message with 'tool_calls'.", 'messages.[1].role')],
    ['error', 'conversation/orphan-result', 'call_7', AGREES]],
  ['a rate limit is a matter of its own', [history(...OPEN), failure('Rate limit reached.')],
    ['warning', 'provider-error/other'], ['error', 'conversation/unanswered-call']],
  ['a property that the token limit cut away', asking({ day: 2 }, { finish: 'length' }),
    ['error', 'syntax/parses-but-cut', 'token limit', '/port is missing']],
  ['a fault that no cut explains', asking({ port: 5 }, { finish: 'length' }),
    ['error', 'arguments/type'], ['warning', 'syntax/parses-but-cut']],
  ['a property that a leaked token swallowed', asking({ day: '2</parameter>\n<parameter name="port">Brest' }),
    ['error', 'syntax/template-token', '/port is missing']],
  ['arguments under another name', [serving()[0], rpc.request(1, 'tools/call', { name: 'tide', args: { port: 'Brest' } })],
    ['error', 'mcp/call-params', 'args', '/port is missing']],
]);
