import { expect, test } from 'vitest';
import { analysisOf, chat, object, rpc } from '../support';

const string = { type: 'string' };
const bareArray = object({ ids: { type: 'array' } });
const tool = (parameters, name = 'tag', rest = {}) => ({
  type: 'function',
  function: { name, description: 'Tags.', parameters, ...rest },
});
const request = (model, tools, rest?) => chat.request(tools, undefined, { model, ...rest });
const listed = (inputSchema, rest = {}) => ({ name: 'tag', description: 'Tags.', inputSchema, ...rest });
const claude = (tools, model = 'claude-sonnet-4-5') => ({ model, max_tokens: 9, messages: [chat.user('Go.')], tools });
const claudeTool = (name, input_schema = object({})) => ({ name, description: 'Tags.', input_schema });
const gemini = (fields) => ({ tools: [{ functionDeclarations: [{ name: 'tag', description: 'Tags.', ...fields }] }] });
const contents = [{ role: 'user', parts: [{ text: 'Go.' }] }];
const curl = (url, body) => `curl ${url} -d '${JSON.stringify(body)}'`;
const reply = chat.response({ role: 'assistant', content: 'Done.' }, 'stop');
const opening = (protocolVersion) => [
  rpc.request(0, 'initialize', { protocolVersion }),
  rpc.result(0, { protocolVersion, capabilities: {} }),
  rpc.request('list', 'tools/list'),
];
const answerFormat = (strict) => ({
  response_format: { type: 'json_schema', json_schema: { name: 'a', strict, schema: object({}) } },
});

const findingsOf = async (...parts) =>
  (await analysisOf(...parts)).findings.filter(({ rule }) => rule.startsWith('definition/'));

test.each([
  [
    'a URL shows the provider',
    [curl('https://api.openai.com/v1/chat/completions', request('m', [tool(object({}), 'a.b')]))],
    'definition/name',
    'error',
  ],
  ['only the model suggests it', [request('gpt-4o', [tool(object({}), 'a.b')])], 'definition/name', 'warning'],
  [
    'a reply shows that it was accepted',
    [request('gpt-4o', [tool(bareArray)]), reply, request('gpt-4o', [tool(bareArray), tool(object({}), 'b')])],
    'definition/refused',
    'note',
  ],
  [
    'the evidence is middling',
    [curl('https://api.openai.com/v1/chat/completions', request('m', [tool(bareArray)]))],
    'definition/refused',
    'warning',
  ],
  ['a shape shows the provider', [claude([claudeTool('a.b')])], 'definition/name', 'error'],
  [
    'a gateway serves Claude',
    [request('anthropic/claude-opus-4', [tool(object({ $top: string }))])],
    'definition/refused',
    'warning',
  ],
  ['bare tools ask for strict mode', [[tool(object({}), 'tag', { strict: true })]], 'definition/refused', 'warning'],
  ['a name is repeated', [claude([claudeTool('a'), claudeTool('a')])], 'definition/duplicate', 'error'],
  ['a strict answer is open', [request('gpt-4o', undefined, answerFormat(true))], 'definition/refused', 'warning'],
  [
    'Gemini gets a type list',
    [{ contents, ...gemini({ parameters: object({ a: { type: ['string', 'null'] } }) }) }],
    'definition/refused',
    'error',
  ],
  [
    'Gemini ignores a keyword',
    [{ contents, ...gemini({ parametersJsonSchema: object({ a: { const: 1 } }) }) }],
    'definition/ignored',
    'note',
  ],
  [
    'a schema is invalid, for Anthropic too',
    [claude([claudeTool('a', object({ a: { type: 'str' }, b: { type: 'int' } }))])],
    'definition/invalid',
    'error',
  ],
  [
    'a tuple is older than the default dialect',
    [...opening('2025-06-18'), rpc.listing(listed(object({ a: { items: [string] } })))],
    'definition/invalid',
    'note',
  ],
  [
    'a tuple is not',
    [...opening('2025-11-25'), rpc.listing(listed(object({ a: { items: [string] } })))],
    'definition/invalid',
    'error',
  ],
  [
    'an output is no object',
    [...opening('2025-11-25'), rpc.listing(listed(object({}), { outputSchema: string }))],
    'definition/refused',
    'error',
  ],
  [
    'a listing repeats a name',
    [rpc.listing(listed(object({})), listed(object({})))],
    'definition/duplicate',
    'warning',
  ],
  ['a ref dangles', [rpc.listing(listed(object({ a: { $ref: '#/$defs/A' } })))], 'definition/dangling-ref', 'error'],
  [
    'required is misspelt',
    [rpc.listing(listed(object({ user_id: string }, { required: ['userId'] })))],
    'definition/required-undeclared',
    'warning',
  ],
  [
    'Gemini refuses that',
    [{ contents, ...gemini({ parameters: object({ a: string }, { required: ['b'] }) }) }],
    'definition/refused',
    'error',
  ],
  [
    'a default has the wrong type',
    [rpc.listing(listed(object({ n: { type: 'integer', default: '10' } })))],
    'definition/bad-default',
    'warning',
  ],
  [
    'a default misses its pattern',
    [rpc.listing(listed(object({ n: { ...string, pattern: '^a', default: 'b' } })))],
    'definition/bad-default',
    'warning',
  ],
  [
    'a default is null',
    [rpc.listing(listed(object({ n: { ...string, default: null } })))],
    'definition/bad-default',
    'note',
  ],
  [
    'the server is stricter',
    [rpc.listing(listed(object({ a: { enum: ['x'] } }))), [tool(object({ a: string }), 'mcp__crm__tag')]],
    'definition/drift',
    'warning',
  ],
  [
    'the model is held tighter',
    [rpc.listing(listed(object({ a: string }))), [tool(object({ a: { enum: ['x'] } }))]],
    'definition/drift',
    'note',
  ],
  [
    'a description is missing',
    [[tool(object({}), 'a', { description: ' ' }), tool(object({}), 'b', { description: undefined })]],
    'definition/no-description',
    'note',
  ],
  [
    'tools swap places',
    ['ab', 'ba'].map((names) =>
      request(
        'm',
        names.split('').map((name) => tool(object({}), name)),
      ),
    ),
    'definition/order',
    'note',
  ],
])('%s', async (_, parts, rule, severity) => {
  expect((await findingsOf(...parts)).map((finding) => [finding.rule, finding.severity])).toEqual([[rule, severity]]);
});

test.each([
  ["another vendor's model in OpenAI's shape", [request('qwen3-32b', [tool(bareArray, 'a.b')])]],
  ["another vendor's model in Anthropic's shape", [claude([claudeTool('a.b')], 'glm-4.6')]],
  ['a listing that only providers would refuse', [rpc.listing(listed(bareArray, { name: 'a.b' }))]],
  ['an answer that is not strict', [request('gpt-4o', undefined, answerFormat(false))]],
  [
    "what Gemini's SDK rewrites",
    [
      {
        model: 'gemini-2.5-pro',
        contents,
        config: gemini({ parameters: object({ a: { type: ['string', 'null'] } }, { additionalProperties: false }) }),
      },
    ],
  ],
  ['an output that the newest revision allows', [rpc.listing(listed(object({}), { outputSchema: string }))]],
  [
    'required in a branch',
    [
      rpc.listing(
        listed(object({ a: string, b: string }, { anyOf: [{ properties: { a: { const: 'x' } }, required: ['b'] }] })),
      ),
    ],
  ],
  [
    'a default that fits through a ref',
    [rpc.listing(listed(object({ a: { $ref: '#/$defs/A', default: 'x' } }, { $defs: { A: { enum: ['x'] } } })))],
  ],
  [
    "strict mode's form of the server's schema",
    [
      rpc.listing(listed(object({ a: string }))),
      [
        tool(object({ a: { type: ['string', 'null'] } }, { required: ['a'], additionalProperties: false }), 'tag', {
          strict: true,
        }),
      ],
    ],
  ],
  [
    'a tool that is added',
    ['b', 'ab'].map((names) =>
      request(
        'm',
        names.split('').map((name) => tool(object({}), name)),
      ),
    ),
  ],
  [
    'drift that a failed call already shows',
    [
      rpc.listing(listed(object({ a: { enum: ['x'] } }))),
      request('m', [tool(object({ a: string }))]),
      chat.response(chat.assistant(chat.call('c', 'tag', { a: 'y' }))),
    ],
  ],
])('nothing is said of %s', async (_, parts) => {
  expect((await findingsOf(...parts)).map(({ message }) => message)).toEqual([]);
});

test('a message names the tool, the place and the mend, once however often the tool is sent', async () => {
  const sent = request('gpt-4o', [tool(bareArray)]);
  expect((await findingsOf(sent, sent, sent)).map(({ message }) => message)).toEqual([
    'OpenAI may reject tag: /properties/ids is an array with no items. Give it an items schema; {} will do.',
  ]);
});

test('drift comes with a value that shows it', async () => {
  const [{ message }] = await findingsOf(rpc.listing(listed(object({ n: { type: 'integer', maximum: 50 } }))), [
    tool(object({ n: { type: 'integer' } })),
  ]);
  expect(message).toBe(
    'The two schemas of tag have drifted: only inputSchema has "maximum": 50 on /n. So {"n":51} passes parameters and fails inputSchema.',
  );
});

test('one fault in very many tools is summed up', async () => {
  const findings = await findingsOf(claude(Array.from({ length: 1000 }, (_, i) => claudeTool(`a.${i}`))));
  expect(findings).toHaveLength(26);
  expect(findings.at(-1).message).toMatch(/^There are 975 more findings of this kind, on a\.25, /);
});

test('an error pasted without its request is traced to the listed tool that breaks that rule', async () => {
  const tools = [
    listed(object({ $top: string }), { name: 'other' }),
    listed(object({}, { oneOf: [{ required: ['a'] }] })),
  ];
  const message = 'tools.41.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level';
  const findings = await findingsOf(rpc.listing(...tools), {
    type: 'error',
    error: { type: 'invalid_request_error', message },
  });
  expect(findings).toMatchObject([{ severity: 'error', message: expect.stringContaining('tag: the root has oneOf') }]);
});

test('a model that is named only in the URL suggests its provider', async () => {
  const url = 'https://bedrock-runtime.us-east-1.amazonaws.com/model/anthropic.claude-sonnet-4/invoke';
  expect(await findingsOf(curl(url, { ...claude([claudeTool('a.b')]), model: undefined }))).toMatchObject([
    { severity: 'warning' },
  ]);
});

test('a repeated name is named once, whether or not the provider objects', async () => {
  const error = {
    type: 'error',
    error: { type: 'invalid_request_error', message: 'tools: Tool names must be unique.' },
  };
  const refused = await findingsOf(claude([claudeTool('tag'), claudeTool('tag', bareArray)]), error);
  expect(refused).toMatchObject([
    { severity: 'error', message: expect.stringContaining('tag is declared more than once') },
  ]);
  const anywhere = await findingsOf(request('m', [tool(object({})), tool(bareArray)]));
  expect(anywhere).toMatchObject([{ rule: 'definition/duplicate', severity: 'warning', tool: 'tag' }]);
});
