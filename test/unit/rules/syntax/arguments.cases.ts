import { chat, object, rpc } from '../../support';
import { asking } from '../table';

export default [
  { title: 'valid arguments', input: asking({ port: 'Brest' }) },
  {
    title: 'JSON, a fence and a token quoted inside a string',
    input: asking({ port: '```{"a": 1}``` ends with <|call|> here' }),
  },
  { title: 'markup that the string itself opens', input: asking({ port: '<parameter id="a">1</parameter>' }) },
  {
    title: 'cut by the token limit',
    input: asking('{"port": "Bre', { finish: 'length', max_tokens: 48 }),
    findings: [
      {
        severity: 'error',
        rule: 'syntax/cut-off',
        underlined: 'e',
        words: ['tide (call_1)', '/port', '48-token limit', 'finish_reason "length"', 'max_tokens'],
      },
    ],
  },
  {
    title: 'cut before any text',
    input: asking('', { finish: 'length' }),
    findings: [{ severity: 'error', rule: 'syntax/cut-off', underlined: '', words: ['token limit'] }],
  },
  {
    title: 'cut, with another error',
    input: asking('{"port": "a\nb', { finish: 'length' }),
    findings: [{ severity: 'error', rule: 'syntax/cut-off', underlined: '\\n', words: ['line break'] }],
  },
  {
    title: 'cut by a filter',
    input: asking('{"port', { finish: 'content_filter' }),
    findings: [{ severity: 'error', rule: 'syntax/cut-off', underlined: 't', words: ['content_filter'] }],
  },
  {
    title: 'cut with a normal stop',
    input: asking('{"port": "Bre'),
    findings: [{ severity: 'error', rule: 'syntax/cut-off', underlined: 'e', words: ['"tool_calls"'] }],
  },
  {
    title: 'complete, at the token limit',
    input: asking({ port: 'B' }, { finish: 'length' }),
    findings: [
      { severity: 'warning', rule: 'syntax/parses-but-cut', underlined: '{\\"port\\":\\"B\\"}', words: ['tide'] },
    ],
  },
  {
    title: 'only the last call of a reply can be cut off',
    input: [chat.response(chat.assistant(chat.call('a', 'tide', {}), chat.call('b', 'tide', '{"po')), 'length')],
    findings: [{ severity: 'error', rule: 'syntax/cut-off', underlined: 'o', words: ['tide (b)'] }],
  },
  {
    title: 'empty, with a required property',
    input: asking(''),
    findings: [{ severity: 'error', rule: 'syntax/empty', underlined: '', words: ['required port'] }],
  },
  {
    title: 'empty, where {} passes',
    input: asking('', { schema: object({}) }),
    findings: [{ severity: 'warning', rule: 'syntax/empty', underlined: '', words: ['passes'] }],
  },
  {
    title: 'merged',
    input: asking('{"port":"a"}{"port":"b"}'),
    findings: [
      { severity: 'error', rule: 'syntax/concatenated', underlined: '{\\"port\\":\\"b\\"}', words: ['parallel calls'] },
    ],
  },
  {
    title: 'a repeated key',
    input: asking('{"port":"a","day":1,"port":"b"}'),
    findings: [
      {
        severity: 'warning',
        rule: 'syntax/duplicate-key',
        underlined: '\\"port\\"',
        words: ['/port appears twice', '"a"', '"b"'],
      },
    ],
  },
  {
    title: 'a repeated key in inline arguments, and not those of its neighbours',
    input: [
      '[{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"x":1,"x":2,"name":"t","arguments":{"a":[{"b":1,"b":1}]}}}]',
    ],
    findings: [{ severity: 'warning', rule: 'syntax/duplicate-key', underlined: '"b"', words: ['/a/0/b'] }],
  },
  {
    title: 'a repeated key in structuredContent',
    input: [
      rpc.call(1, 't', {}),
      '{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text","text":"{\\"n\\":2}"}],"structuredContent":{"n":1,"n":2}}}',
    ],
    findings: [
      { severity: 'warning', rule: 'syntax/duplicate-key', underlined: '"n"', words: ['structuredContent of t'] },
    ],
  },
  {
    title: 'a string in tools/call',
    input: [rpc.call(1, 't', '{"a":1}')],
    findings: [
      { severity: 'error', rule: 'syntax/double-encoded', underlined: '"{\\"a\\":1}"', words: ['the object itself'] },
    ],
  },
  {
    title: 'a token in the name',
    input: asking({ port: 'a' }, { name: 'tide<|channel|>commentary' }),
    findings: [
      {
        severity: 'error',
        rule: 'syntax/template-token',
        underlined:
          '{"id":"call_1","type":"function","function":{"name":"tide<|channel|>commentary","arguments":"{\\"port\\":\\"a\\"}"}}',
        words: ['<|channel|>', 'does not match tide'],
      },
    ],
  },
  {
    title: 'a token that ends a value',
    input: asking({ port: 'a</arg_value>' }),
    findings: [{ severity: 'warning', rule: 'syntax/template-token', underlined: '</arg_value>', words: ['/port'] }],
  },
  {
    title: 'the next parameter inside a value',
    input: asking({ port: 'a</parameter>\n<parameter name="day">2' }),
    findings: [
      { severity: 'warning', rule: 'syntax/template-token', underlined: '</parameter>', words: ['</parameter>'] },
    ],
  },
  {
    title: 'a token that the user wrote',
    input: asking({ port: 'a<|im_end|>' }, { messages: [chat.user('Look up a<|im_end|>')] }),
  },
  {
    title: 'an object made a string',
    input: asking('[object Object]'),
    findings: [{ severity: 'error', rule: 'syntax/invalid', underlined: '[object Object]', words: ['JSON.stringify'] }],
  },
  {
    title: 'a lost first fragment',
    input: asking('"port":"Brest"}'),
    findings: [
      { severity: 'error', rule: 'syntax/invalid', underlined: '\\"port\\":', words: ['opening { is missing'] },
    ],
  },
  {
    title: 'fragments that each repeat all before',
    input: asking('{"po{"port":{"port":"Brest"}'),
    findings: [
      {
        severity: 'error',
        rule: 'syntax/concatenated',
        underlined: '{\\"port\\":\\"Brest\\"}',
        words: ['starts again'],
      },
    ],
  },
  {
    title: 'doubled braces',
    input: asking('{{"port":"Brest"}}'),
    findings: [{ severity: 'error', rule: 'syntax/invalid', underlined: '{{\\"', words: ['doubled'] }],
  },
  {
    title: 'HTML entities',
    input: asking('{&quot;port&quot;:1}'),
    findings: [{ severity: 'error', rule: 'syntax/invalid', underlined: '{&quot;', words: ['HTML'] }],
  },
  {
    title: 'a byte order mark',
    input: asking('\ufeff{"port":"Brest"}'),
    findings: [{ severity: 'error', rule: 'syntax/invalid', underlined: '\ufeff', words: ['byte order mark'] }],
  },
  {
    title: 'LaTeX with one backslash',
    input: asking(String.raw`{"port":"\frac{1}{2}"}`),
    findings: [
      {
        severity: 'warning',
        rule: 'syntax/bad-escape',
        underlined: '\\"\\\\frac{1}{2}\\"',
        words: ['/port', String.raw`"\frac"`],
      },
    ],
  },
  {
    title: 'a path with one backslash',
    input: asking(String.raw`{"port":"C:\new"}`),
    findings: [{ severity: 'warning', rule: 'syntax/bad-escape', underlined: '\\"C:\\\\new\\"', words: ['/port'] }],
  },
  { title: 'both with two', input: asking(String.raw`{"port":"C:\\new \\frac\nline"}`) },
];
