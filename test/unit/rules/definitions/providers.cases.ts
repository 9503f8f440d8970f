import { chat, object, rpc } from '../../support';
import {
  answerFormat,
  bareArray,
  claude,
  claudeTool,
  contents,
  curl,
  gemini,
  listed,
  beforeListing,
  reply,
  request,
  string,
  tool,
} from './inputs';

const secondTurn = [chat.user('Go.'), reply.choices[0].message, chat.user('More.')];

export default [
  {
    title: 'a URL shows the provider',
    input: [curl('https://api.openai.com/v1/chat/completions', request('m', [tool(object({}), 'a.b')]))],
    findings: [{ severity: 'error', rule: 'definition/name', underlined: '"a.b"' }],
  },
  {
    title: 'only the model suggests it',
    input: [request('gpt-4o', [tool(object({}), 'a.b')])],
    findings: [{ severity: 'warning', rule: 'definition/name', underlined: '"a.b"' }],
  },
  {
    title: 'a reply shows that it was accepted',
    input: [
      request('gpt-4o', [tool(bareArray)]),
      reply,
      {
        ...request('gpt-4o', [tool(bareArray), tool(object({}), 'b')]),
        messages: secondTurn,
      },
    ],
    findings: [{ severity: 'note', rule: 'definition/refused', underlined: '{"type":"array"}' }],
  },
  {
    title: 'the evidence has medium confidence',
    input: [curl('https://api.openai.com/v1/chat/completions', request('m', [tool(bareArray)]))],
    findings: [{ severity: 'warning', rule: 'definition/refused', underlined: '{"type":"array"}' }],
  },
  {
    title: 'a shape shows the provider',
    input: [claude([claudeTool('a.b')])],
    findings: [{ severity: 'error', rule: 'definition/name', underlined: '"a.b"' }],
  },
  {
    title: 'a gateway serves Claude',
    input: [request('anthropic/claude-opus-4', [tool(object({ $top: string }))])],
    findings: [{ severity: 'warning', rule: 'definition/refused', underlined: '{"type":"string"}' }],
  },
  {
    title: 'bare tools ask for strict mode',
    input: [[tool(object({}), 'tag', { strict: true })]],
    findings: [{ severity: 'warning', rule: 'definition/refused', underlined: '{"type":"object","properties":{}}' }],
  },
  {
    title: 'a name is repeated',
    input: [claude([claudeTool('a'), claudeTool('a')])],
    findings: [
      {
        severity: 'error',
        rule: 'definition/duplicate',
        underlined: '{"name":"a","description":"Tags.","input_schema":{"type":"object","properties":{}}}',
      },
    ],
  },
  {
    title: 'a strict answer is open',
    input: [request('gpt-4o', undefined, answerFormat(true))],
    findings: [{ severity: 'warning', rule: 'definition/refused', underlined: '{"type":"object","properties":{}}' }],
  },
  {
    title: 'Gemini gets a type list',
    input: [{ contents, ...gemini({ parameters: object({ a: { type: ['string', 'null'] } }) }) }],
    findings: [{ severity: 'error', rule: 'definition/refused', underlined: '["string","null"]' }],
  },
  {
    title: 'Gemini ignores a keyword',
    input: [{ contents, ...gemini({ parametersJsonSchema: object({ a: { const: 1 } }) }) }],
    findings: [{ severity: 'note', rule: 'definition/ignored', underlined: '1' }],
  },
  {
    title: 'a schema is invalid, for Anthropic too',
    input: [claude([claudeTool('a', object({ a: { type: 'str' }, b: { type: 'int' } }))])],
    findings: [{ severity: 'error', rule: 'definition/invalid', underlined: '"str"' }],
  },
  {
    title: 'a tuple in a revision without a default dialect',
    input: [...beforeListing('2025-06-18'), rpc.listing(listed(object({ a: { items: [string] } })))],
    findings: [{ severity: 'note', rule: 'definition/invalid', underlined: '[{"type":"string"}]' }],
  },
  {
    title: 'a tuple in a revision that has a default dialect',
    input: [...beforeListing('2025-11-25'), rpc.listing(listed(object({ a: { items: [string] } })))],
    findings: [{ severity: 'error', rule: 'definition/invalid', underlined: '[{"type":"string"}]' }],
  },
  {
    title: 'an output is no object',
    input: [...beforeListing('2025-11-25'), rpc.listing(listed(object({}), { outputSchema: string }))],
    findings: [{ severity: 'error', rule: 'definition/refused', underlined: '"string"' }],
  },
  {
    title: 'a listing repeats a name',
    input: [rpc.listing(listed(object({})), listed(object({})))],
    findings: [
      {
        severity: 'warning',
        rule: 'definition/duplicate',
        underlined: '{"description":"Tags.","name":"tag","inputSchema":{"type":"object","properties":{}}}',
      },
    ],
  },
  {
    title: 'a ref dangles',
    input: [rpc.listing(listed(object({ a: { $ref: '#/$defs/A' } })))],
    findings: [{ severity: 'error', rule: 'definition/dangling-ref', underlined: '"#/$defs/A"' }],
  },
  {
    title: 'required is misspelt',
    input: [rpc.listing(listed(object({ user_id: string }, { required: ['userId'] })))],
    findings: [{ severity: 'warning', rule: 'definition/required-undeclared', underlined: '"userId"' }],
  },
  {
    title: 'Gemini rejects an undeclared required name',
    input: [{ contents, ...gemini({ parameters: object({ a: string }, { required: ['b'] }) }) }],
    findings: [{ severity: 'error', rule: 'definition/refused', underlined: '"b"' }],
  },
  {
    title: 'a default has the wrong type',
    input: [rpc.listing(listed(object({ n: { type: 'integer', default: '10' } })))],
    findings: [{ severity: 'warning', rule: 'definition/bad-default', underlined: '"10"' }],
  },
  {
    title: 'a default fails its pattern',
    input: [rpc.listing(listed(object({ n: { ...string, pattern: '^a', default: 'b' } })))],
    findings: [{ severity: 'warning', rule: 'definition/bad-default', underlined: '"b"' }],
  },
  {
    title: 'a default is null',
    input: [rpc.listing(listed(object({ n: { ...string, default: null } })))],
    findings: [{ severity: 'note', rule: 'definition/bad-default', underlined: 'null' }],
  },
  {
    title: 'the server is stricter',
    input: [rpc.listing(listed(object({ a: { enum: ['x'] } }))), [tool(object({ a: string }), 'mcp__crm__tag')]],
    findings: [
      {
        severity: 'warning',
        rule: 'definition/drift',
        underlined: '{"type":"object","properties":{"a":{"type":"string"}}}',
      },
    ],
  },
  {
    title: 'the schema of the model is stricter',
    input: [rpc.listing(listed(object({ a: string }))), [tool(object({ a: { enum: ['x'] } }))]],
    findings: [
      { severity: 'note', rule: 'definition/drift', underlined: '{"type":"object","properties":{"a":{"enum":["x"]}}}' },
    ],
  },
  {
    title: 'a description is missing',
    input: [[tool(object({}), 'a', { description: ' ' }), tool(object({}), 'b', { description: undefined })]],
    findings: [
      {
        severity: 'note',
        rule: 'definition/no-description',
        underlined:
          '{"type":"function","function":{"name":"a","description":" ","parameters":{"type":"object","properties":{}}}}',
      },
    ],
  },
  {
    title: 'tools swap places',
    input: [
      request('m', [tool(object({}), 'a'), tool(object({}), 'b')]),
      { ...request('m', [tool(object({}), 'b'), tool(object({}), 'a')]), messages: secondTurn },
    ],
    findings: [
      {
        severity: 'note',
        rule: 'definition/order',
        underlined:
          '{"type":"function","function":{"name":"b","description":"Tags.","parameters":{"type":"object","properties":{}}}}',
      },
    ],
  },
  { title: "another vendor's model in OpenAI's shape", input: [request('qwen3-32b', [tool(bareArray, 'a.b')])] },
  { title: "another vendor's model in Anthropic's shape", input: [claude([claudeTool('a.b')], 'glm-4.6')] },
  { title: 'a listing that only providers would reject', input: [rpc.listing(listed(bareArray, { name: 'a.b' }))] },
  { title: 'an answer that is not strict', input: [request('gpt-4o', undefined, answerFormat(false))] },
  {
    title: "what Gemini's SDK rewrites",
    input: [
      {
        model: 'gemini-2.5-pro',
        contents,
        config: gemini({ parameters: object({ a: { type: ['string', 'null'] } }, { additionalProperties: false }) }),
      },
    ],
  },
  {
    title: 'an output that the newest revision allows',
    input: [rpc.listing(listed(object({}), { outputSchema: string }))],
  },
  {
    title: 'required in a branch',
    input: [
      rpc.listing(
        listed(object({ a: string, b: string }, { anyOf: [{ properties: { a: { const: 'x' } }, required: ['b'] }] })),
      ),
    ],
  },
  {
    title: 'a default that fits through a ref',
    input: [rpc.listing(listed(object({ a: { $ref: '#/$defs/A', default: 'x' } }, { $defs: { A: { enum: ['x'] } } })))],
  },
  {
    title: "strict mode's form of the server's schema",
    input: [
      rpc.listing(listed(object({ a: string }))),
      [
        tool(object({ a: { type: ['string', 'null'] } }, { required: ['a'], additionalProperties: false }), 'tag', {
          strict: true,
        }),
      ],
    ],
  },
  {
    title: 'a tool that is added',
    input: ['b', 'ab'].map((names) =>
      request(
        'm',
        names.split('').map((name) => tool(object({}), name)),
      ),
    ),
  },
  {
    title: 'drift that a failed call already shows',
    input: [
      rpc.listing(listed(object({ a: { enum: ['x'] } }))),
      request('m', [tool(object({ a: string }))]),
      chat.response(chat.assistant(chat.call('c', 'tag', { a: 'y' }))),
    ],
    findings: [{ severity: 'error', rule: 'hops/hidden-rule', underlined: '\\"y\\"' }],
  },
];
