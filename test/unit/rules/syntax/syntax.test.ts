import { describe, expect, test } from 'vitest';
import { analysisOf, chat, object, paste, rpc, textAt } from '../../support';
import { asking, table, TIDE } from '../table';

const answering = (content, finish = 'stop') => [
  chat.request(undefined, undefined, {
    response_format: { type: 'json_schema', json_schema: { name: 'tide', schema: TIDE } },
  }),
  chat.response({ role: 'assistant', content }, finish),
];

describe('arguments', () => {
  table([
    ['sound', asking({ port: 'Brest' })],
    ['JSON, a fence and a token quoted inside a string', asking({ port: '```{"a": 1}``` ends with <|call|> here' })],
    ['markup that the string itself opens', asking({ port: '<parameter id="a">1</parameter>' })],
    [
      'cut by the token limit',
      asking('{"port": "Bre', { finish: 'length', max_tokens: 48 }),
      ['error', 'syntax/cut-off', 'tide (call_1)', '/port', '48-token limit', 'finish_reason "length"', 'max_tokens'],
    ],
    ['cut before any text', asking('', { finish: 'length' }), ['error', 'syntax/cut-off', 'token limit']],
    [
      'cut, with another fault',
      asking('{"port": "a\nb', { finish: 'length' }),
      ['error', 'syntax/cut-off', 'line break'],
    ],
    ['cut by a filter', asking('{"port', { finish: 'content_filter' }), ['error', 'syntax/cut-off', 'content_filter']],
    ['cut with a normal stop', asking('{"port": "Bre'), ['error', 'syntax/cut-off', '"tool_calls"']],
    ['whole, at the limit', asking({ port: 'B' }, { finish: 'length' }), ['warning', 'syntax/parses-but-cut', 'tide']],
    [
      'only the last call of a reply is in doubt',
      [chat.response(chat.assistant(chat.call('a', 'tide', {}), chat.call('b', 'tide', '{"po')), 'length')],
      ['error', 'syntax/cut-off', 'tide (b)'],
    ],
    ['empty, with a required property', asking(''), ['error', 'syntax/empty', 'required port']],
    ['empty, where {} passes', asking('', { schema: object({}) }), ['warning', 'syntax/empty', 'passes']],
    ['merged', asking('{"port":"a"}{"port":"b"}'), ['error', 'syntax/concatenated', 'parallel calls']],
    [
      'a repeated key',
      asking('{"port":"a","day":1,"port":"b"}'),
      ['warning', 'syntax/duplicate-key', '/port appears twice', '"a"', '"b"'],
    ],
    [
      'a repeated key in inline arguments, and not those of its neighbours',
      [
        '[{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"x":1,"x":2,"name":"t","arguments":{"a":[{"b":1,"b":1}]}}}]',
      ],
      ['warning', 'syntax/duplicate-key', '/a/0/b'],
    ],
    [
      'a repeated key in structuredContent',
      [
        rpc.call(1, 't', {}),
        '{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"{\\"n\\":2}"}],"structuredContent":{"n":1,"n":2}}}',
      ],
      ['warning', 'syntax/duplicate-key', 'structuredContent of t'],
    ],
    ['a string in tools/call', [rpc.call(1, 't', '{"a":1}')], ['error', 'syntax/double-encoded', 'the object itself']],
    [
      'a token in the name',
      asking({ port: 'a' }, { name: 'tide<|channel|>commentary' }),
      ['error', 'syntax/template-token', '<|channel|>', 'does not match tide'],
    ],
    ['a token that ends a value', asking({ port: 'a</arg_value>' }), ['warning', 'syntax/template-token', '/port']],
    [
      'the next parameter inside a value',
      asking({ port: 'a</parameter>\n<parameter name="day">2' }),
      ['warning', 'syntax/template-token', '</parameter>'],
    ],
    ['a token that the user wrote', asking({ port: 'a<|im_end|>' }, { messages: [chat.user('Look up a<|im_end|>')] })],
  ]);

  test('a fault is placed inside the escaped string, and its fix is validated', async () => {
    const parts = asking('{"port": "Brest", day: 2}');
    const [finding] = (await analysisOf(...parts)).findings;
    expect(textAt(paste(...parts), finding.place)).toBe('day');
    expect((await finding.fix()).after).toBe('{"port": "Brest", "day": 2}');
  });

  test('what the token limit cut has no fix', async () => {
    const [finding] = (await analysisOf(...asking('{"port": "a", "day": 1', { finish: 'length' }))).findings;
    expect(finding.fix).toBeUndefined();
  });
});

describe('answers', () => {
  table([
    ['sound', answering('{"port": "Brest"}')],
    ['fenced', answering('```json\n{"port": "Brest"}\n```'), ['error', 'syntax/code-fence', 'response_format']],
    ['cut', answering('{"port": "Br', 'length'), ['error', 'syntax/cut-off', 'token limit']],
    ['never begun', answering('', 'length'), ['warning', 'conversation/cut-short', 'before its answer']],
    ['prose', answering('High tide is at noon.'), ['error', 'syntax/prose', 'plain text']],
  ]);
});

describe('replies', () => {
  const delta = { tool_calls: [{ index: 0, ...chat.call('a', 'tide', '{"port": "Br') }] };
  const malformed = { finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'Malformed function call: tide(port=' };
  table([
    [
      'a stream that ends inside a call',
      [{ object: 'chat.completion.chunk', choices: [{ index: 0, delta }] }],
      ['warning', 'syntax/stream-ends-early', 'tide (a)'],
    ],
    [
      'a call that the provider could not parse',
      [{ candidates: [malformed] }],
      ['error', 'syntax/provider-gave-up', 'MALFORMED_FUNCTION_CALL', 'tide(port='],
    ],
  ]);
});
