import { chat } from '../../support';
import { TIDE } from '../table';

const answering = (content, finish = 'stop') => [
  chat.request(undefined, undefined, {
    response_format: { type: 'json_schema', json_schema: { name: 'tide', schema: TIDE } },
  }),
  chat.response({ role: 'assistant', content }, finish),
];

const delta = { tool_calls: [{ index: 0, ...chat.call('a', 'tide', '{"port": "Br') }] };
const malformed = { finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'Malformed function call: tide(port=' };

export default [
  { title: 'an answer that is valid', input: answering('{"port": "Brest"}') },
  {
    title: 'an answer that is fenced',
    input: answering('```json\n{"port": "Brest"}\n```'),
    findings: [{ severity: 'error', rule: 'syntax/code-fence', underlined: '```json', words: ['response_format'] }],
  },
  {
    title: 'an answer that is cut',
    input: answering('{"port": "Br', 'length'),
    findings: [{ severity: 'error', rule: 'syntax/cut-off', underlined: 'r', words: ['token limit'] }],
  },
  {
    title: 'an answer that is empty at the token limit',
    input: answering('', 'length'),
    findings: [
      { severity: 'warning', rule: 'conversation/cut-short', underlined: '"length"', words: ['before its answer'] },
    ],
  },
  {
    title: 'an answer that is prose',
    input: answering('High tide is at noon.'),
    findings: [{ severity: 'error', rule: 'syntax/prose', underlined: 'High tide is at noon.', words: ['plain text'] }],
  },
  {
    title: 'a stream that ends inside a call',
    input: [{ object: 'chat.completion.chunk', choices: [{ index: 0, delta }] }],
    findings: [{ severity: 'warning', rule: 'syntax/stream-ends-early', underlined: 'r', words: ['tide (a)'] }],
  },
  {
    title: 'a call that the provider could not parse',
    input: [{ candidates: [malformed] }],
    findings: [
      {
        severity: 'error',
        rule: 'syntax/provider-gave-up',
        underlined: '"MALFORMED_FUNCTION_CALL"',
        words: ['MALFORMED_FUNCTION_CALL', 'tide(port='],
      },
    ],
  },
];
