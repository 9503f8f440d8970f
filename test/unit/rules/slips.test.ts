import { describe, expect, test } from 'vitest';
import { analysisOf, chat, object, rpc } from '../support';
import { asking, opening, serving, table, text, TIDE } from './table';

const string = { type: 'string' };
const integer = { type: 'integer' };
const offering = (schema, rest?) => [chat.request([chat.tool('tide', schema)], undefined, rest)];
const flat = { type: 'function', name: 'tide', description: 'Tides.', parameters: TIDE };

// prettier-ignore
describe('definitions', () => table([
  ['a misspelt keyword', offering(object({ port: string }, { require: ['port'] })), ['warning', 'definition/misspelt', '"require"', '"required"']],
  ['a keyword in snake_case', offering(object({ port: { ...string, max_length: 9 } })), ['warning', 'definition/misspelt', '/properties/port', '"maxLength"']],
  ['properties and notes that resemble keywords', offering(object({ item: { ...string, example: 'a', note: 'b' }, max_length: integer }))],
  ['a schema under the key that MCP uses', [chat.request([{ type: 'function', function: { name: 'tide', description: 'Tides.', inputSchema: TIDE } }])],
    ['warning', 'definition/misspelt', 'tide', 'inputSchema', 'parameters']],
  ['a listed schema under the key that OpenAI uses', [rpc.request('list', 'tools/list'), rpc.listing({ name: 'tide', parameters: TIDE })],
    ['error', 'definition/refused', 'under parameters', 'inputSchema']],
  ['strict at the wrong level', [chat.request([{ ...chat.tool('tide', TIDE), strict: true }])], ['warning', 'definition/misspelt', '"strict"', 'Move it inside']],
  ['options of another type', offering(object({ day: { ...integer, enum: ['1'] } })), ['warning', 'definition/contradiction', '/properties/day', '"enum"']],
  ['crossed bounds', offering(object({ day: { ...integer, minimum: 5, maximum: 1 } })), ['warning', 'definition/contradiction', '"minimum": 5']],
  ['bounds that meet, and options of which one fits', offering(object({ day: { ...integer, minimum: 1, maximum: 1, enum: [1, null] } }))],
  ['a reference to a file', offering(object({ port: { $ref: 'port.json' } })), ['warning', 'definition/dangling-ref', 'port.json', '$defs']],
  ['a Responses tool sent to Chat', [chat.request([flat], undefined, { model: 'gpt-4o' })], ['warning', 'definition/refused', 'tide', 'no "function" object']],
  ['a Chat tool sent to Responses', [{ model: 'gpt-5', input: 'Go.', tools: [chat.tool('tide', TIDE)] }], ['error', 'definition/refused', 'inside "function"']],
  ['a Responses tool sent there', [{ model: 'gpt-5', input: 'Go.', tools: [flat] }]],
  ['a legacy function', [{ model: 'gpt-4o', messages: [chat.user('Go.')], functions: [{ ...flat, type: undefined }] }]],
  ['a choice of no tool', offering(TIDE, { tool_choice: { type: 'function', function: { name: 'tides' } } }), ['warning', 'conversation/tool-choice', '"tides"', 'nearest name is tide']],
  ['a choice of the tool', offering(TIDE, { tool_choice: { type: 'function', function: { name: 'tide' } } })],
]));

describe('drift', () => {
  const mounted = (shown, inputSchema) => [rpc.listing({ name: 'tide', inputSchema }), ...offering(shown)];
  // prettier-ignore
  table([
    ['a renamed optional property', mounted(object({ maxDays: integer }), object({ max_days: integer })), ['warning', 'definition/drift', 'declares /max_days', 'declares /maxDays']],
    ['every property lost', mounted(object({}), object({ day: integer })), ['warning', 'definition/drift', 'declares /day']],
    ['a property that the host adds', [rpc.listing({ name: 'tide', inputSchema: object({ ...TIDE.properties, user: string }, { required: ['port', 'user'] }) }), ...asking({ port: 'a' }), rpc.call(1, 'tide', { port: 'a', user: 'u' })],
      ['note', 'hops/arguments-changed', '/user']],
    ['one property held back', mounted(object({ port: string }), object({ port: string, day: integer })), ['note', 'definition/drift', 'declares /day']],
  ]);

  test('harmful drift is explained first, and what is left of it is still a warning', async () => {
    const names = Array.from({ length: 40 }, (_, index) => `t${index}`);
    const bounded = object({ day: { ...integer, maximum: 7 } });
    const [harmless, harmful] = [
      [bounded, object({ day: integer })],
      [object({ day: integer }), bounded],
    ];
    const pairOf = (index) => (index < 20 ? harmless : harmful);
    const { findings } = await analysisOf(
      rpc.listing(...names.map((name, index) => ({ name, inputSchema: pairOf(index)[1] }))),
      chat.request(names.map((name, index) => chat.tool(name, pairOf(index)[0]))),
    );
    expect(findings.map(({ severity }) => severity)).toEqual([...Array(13).fill('warning'), 'note']);
    expect(findings[0].tool).toBe('t20');
    expect(findings[12].message).toContain('8 more tools have drifted');
    expect(findings[13].message).toContain('20 more tools');
  });

  test('a very wide schema gets its example', async () => {
    const wide = (last) =>
      object({ ...Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`p${i}`, string])), last });
    const { findings } = await analysisOf(...mounted(wide(integer), wide({ ...integer, maximum: 7 })));
    expect(findings[0].message).toContain('So {"last":8} passes parameters and fails inputSchema.');
  });
});

const given = (words, content) => [
  ...asking({ port: 'Brest' }),
  ...serving({ port: 'Brest' }, text(words)),
  chat.request(
    [chat.tool('tide', TIDE)],
    [chat.user('Go.'), chat.assistant(chat.call('call_1', 'tide', { port: 'Brest' })), chat.result('call_1', content)],
  ),
];
const answering = (result) => [...opening('2025-06-18'), ...serving({ port: 'Brest' }, result)];
const refusing = (method) => [rpc.request(1, method, {}), rpc.error(1, -32601, 'Method not found')];
const turn = (role, ...parts) => ({ role, parts });

// prettier-ignore
describe('traffic', () => table([
  ['a result that was not awaited', given('High at noon.', '{}'), ['warning', 'hops/result-cut', '"{}"']],
  ['a result that is an empty object', given('{}', '{}')],
  ['only the end of a result', given(`High at noon. ${'Low at six. '.repeat(9)}`, '[truncated] six. Low at six. Low at six.'), ['warning', 'hops/result-cut', 'the start off']],
  ['an error inside the result', answering({ error: { code: -32602, message: 'No.' } }), ['warning', 'results/content', 'an error in place of content']],
  ['an address for an image', answering({ content: [{ type: 'image', data: 'https://example.com/a.png', mimeType: 'image/png' }] }), ['error', 'results/content', 'base64']],
  ['a flag in snake_case', answering(text('Closed.', { is_error: true })), ['warning', 'mcp/envelope', 'is_error', 'isError'], ['note', 'results/tool-error']],
  ['a failure told only in JSON', answering(text('{"ok": false}')), ['note', 'results/unflagged-error']],
  ['a listing that is a bare array', [rpc.request(1, 'tools/list'), rpc.result(1, [])], ['error', 'mcp/envelope', 'no tools array']],
  ['a misspelt method', refusing('tool/call'), ['warning', 'mcp/request-failed', 'tools/call']],
  ['a method that the server need not have', refusing('prompts/list'), ['note', 'mcp/request-failed']],
  ['one of two Gemini calls answered', [{ contents: [turn('model', { functionCall: { name: 'tide' } }, { functionCall: { name: 'moon' } }), turn('user', { functionResponse: { name: 'tide', response: {} } })] }],
    ['warning', 'conversation/unanswered-call', 'moon']],
]));

// prettier-ignore
describe('text', () => table([
  ['an object made a string', asking('[object Object]'), ['error', 'syntax/invalid', 'JSON.stringify']],
  ['a lost first fragment', asking('"port":"Brest"}'), ['error', 'syntax/invalid', 'opening { is missing']],
  ['fragments that each repeat all before', asking('{"po{"port":{"port":"Brest"}'), ['error', 'syntax/concatenated', 'starts again']],
  ['doubled braces', asking('{{"port":"Brest"}}'), ['error', 'syntax/invalid', 'doubled']],
  ['HTML entities', asking('{&quot;port&quot;:1}'), ['error', 'syntax/invalid', 'HTML']],
  ['a byte order mark', asking('\ufeff{"port":"Brest"}'), ['error', 'syntax/invalid', 'byte order mark']],
  ['LaTeX with one backslash', asking(String.raw`{"port":"\frac{1}{2}"}`), ['warning', 'syntax/bad-escape', '/port', String.raw`"\frac"`]],
  ['a path with one backslash', asking(String.raw`{"port":"C:\new"}`), ['warning', 'syntax/bad-escape', '/port']],
  ['both with two', asking(String.raw`{"port":"C:\\new \\frac\nline"}`)],
]));
