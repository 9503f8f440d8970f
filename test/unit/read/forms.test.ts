import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { sourcePassage } from '../../../src/core/json/passage';
import { readRun } from '../../../src/core/run';
import { readText } from '../../../src/core/read';
import { toReport } from '../../../src/core/report';
import { analysisOf, chat, object, reportOf, rpc, textAt } from '../support';
import { doubleQuoted, FORMS, har, head, line, node, pastesOf, pretty, stamp, URL } from './forms';

const schema = object({
  note: { type: 'string', description: `It's "free" text, $5.\nC:\\ é` },
  seats: { type: 'integer' },
});
const good = { note: `it's "ok" {a}\n\\ 日本`, seats: 2 };
const bad = { seats: 'WRONG' };
const CHAT = [
  chat.request([chat.tool('book', schema)], [chat.user("What's free?")], { stream: false }),
  chat.response(chat.assistant(chat.call('a', 'book', good), chat.call('b', 'book', bad))),
];
const MCP = [
  rpc.request(1, 'tools/list', {}),
  rpc.result(1, { tools: [{ name: 'book', inputSchema: schema }] }),
  rpc.call(2, 'book', good),
  rpc.result(2, { content: [{ type: 'text', text: line(CHAT[1]) }] }),
  rpc.call(3, 'book', bad),
  rpc.result(3, { content: [{ type: 'text', text: 'No.' }], isError: true }),
];

const outline = ({ tools, calls, findings }) => ({
  tools,
  calls,
  findings: findings.map(({ rule, message, call }) => ({ rule, message, call })),
});

describe.each([
  { title: 'OpenAI Chat', messages: CHAT },
  { title: 'MCP', messages: MCP },
])('$title gives the same report as plain JSON', ({ messages }) => {
  test.each(pastesOf(messages))('from %s', async (_, text) => {
    const analysis = await analysisOf(text);
    expect(outline(toReport(analysis))).toEqual(outline(await reportOf(...messages)));
    expect(analysis.calls.map(({ name }) => name)).toEqual(['book', 'book']);
    const place = analysis.calls[1].arguments.node.get('seats');
    expect(textAt(text, place).replace(/\r\n\w+\r\n|\n|&quot;|[\\^"']/g, '')).toBe('WRONG');
  });

  test('from HAR in base64', async () => {
    const text = har((body) => ({ encoding: 'base64', text: Buffer.from(body).toString('base64') }))(messages);
    expect(outline(await reportOf(text))).toEqual(outline(await reportOf(...messages)));
  });
});

describe('the envelope', () => {
  const envelopes = (text) => readText(sourcePassage(text)).documents.map(({ envelope }) => envelope);
  const written = (form, messages = MCP.slice(0, 2)) => messages.map(FORMS[form]).join('\n');

  test('of a command has its address and headers', () => {
    const sent = { sender: 'client', url: URL, headers: new Map([['accept', '*/*']]) };
    expect(envelopes(written('curl, single quotes'))).toEqual([sent, {}]);
    expect(envelopes(written('curl, a here-document'))).toEqual([sent, {}]);
  });

  test('of an HTTP response applies to every event of its stream', () => {
    const response = { sender: 'server', status: 200, url: 'https://llm.example/v1' };
    expect(envelopes(`${head(0)}{}\n\n${head(1)}event: a\ndata: {}\n\ndata: {}\n\n{}`)).toEqual([
      expect.objectContaining({ sender: 'client', url: response.url }),
      expect.objectContaining(response),
      expect.objectContaining(response),
      {},
    ]);
  });

  test.each(['arrows', 'angle brackets', 'VS Code'])('names the sender from %s', (form) => {
    const senders = envelopes(written(form, MCP)).map(({ sender }) => sender);
    expect(senders.slice(1, 4)).toEqual(['server', 'client', 'server']);
  });

  test('takes no sender from arrows that all point one way', () => {
    expect(envelopes(MCP.map((message) => `-> ${line(message)}`).join('\n'))).toEqual(MCP.map(() => ({})));
  });

  test.each(['[seats] [info]', '[info] [seats]'])('names the server from %s', (tags) => {
    expect(envelopes(`${stamp(1)} ${tags} Message from server: {}`)).toMatchObject([
      { sender: 'server', channel: 'seats' },
    ]);
  });

  test('distinguishes a printed SDK object from a dict', () => {
    expect(envelopes(`Result(a=None)\nmeta=None a=[]\n{'a': None}`).map(({ isDump }) => isDump)).toEqual([
      true,
      true,
      undefined,
    ]);
  });
});

describe("a tool's own data is not a call", () => {
  const lookalike = chat.assistant(chat.call('x', 'inner', {}));
  test.each([
    { record: { event: 'run', arguments: { saved: lookalike } } },
    { record: { tool: 'read_file', result: line(lookalike) } },
    { record: { run_type: 'tool', inputs: { input: lookalike }, outputs: { output: lookalike } } },
    { record: { type: 'object', examples: [lookalike] } },
  ])('$record', async ({ record }) =>
    expect((await reportOf(record)).calls.map(({ tool }) => tool)).not.toContain('inner'),
  );
});

test('a log record with an error and its request pairs them', async () => {
  const { exchanges } = await analysisOf({
    error: { message: 'tools.0.name: too long', type: 'invalid_request_error' },
    body: CHAT[0],
  });
  expect(exchanges).toMatchObject([{ request: { model: 'local' }, error: { message: 'tools.0.name: too long' } }]);
});

test("the server's stderr copy of a message is not a second call", async () => {
  const { calls } = await reportOf(
    `[debug] [editor -> server] ${line(MCP[2])}`,
    `[warning] [server stderr] ${line(MCP[2])}`,
  );
  expect(calls).toHaveLength(1);
});

test('a call quoted in a sentence counts only where there is no other', async () => {
  const sentence = 'I expected `{"name": "book", "arguments": "{}"}` here.';
  expect((await reportOf(sentence, ...CHAT)).calls).toHaveLength(2);
  expect((await reportOf(sentence, CHAT[0])).calls).toMatchObject([{ tool: 'book', verdict: 'valid' }]);
});

describe("a provider's plain-text error", () => {
  const messages = (text) => readRun([{ name: 'paste', text }]).exchanges.flatMap(({ error }) => error?.message ?? []);
  const schemaError = `Invalid schema for function 'a': {'type': 'x'} is not valid under any of the given schemas.`;
  const field = '* GenerateContentRequest.tools[0].function_declarations[3].parameters: missing field.';
  test.each([
    {
      text: `openai.BadRequestError: Error code: 400 - {'error': {'message': "It's bad", 'param': None}}`,
      message: "It's bad",
    },
    {
      text: `google.genai.errors.ClientError: 400 INVALID_ARGUMENT. {'error': {'code': 400, 'message': 'No'}}`,
      message: 'No',
    },
    { text: `API Error: 400 {"type":"error","error":{"type":"invalid_request_error","message":"No"}}`, message: 'No' },
    { text: `BadRequestError: 400 ${schemaError}\n    at run (a.js:1:2)`, message: schemaError },
    {
      text: `BadRequestError: 400 No\n    at run (a.js:1:2) {\n  status: 400,\n  error: { message: 'No' }\n}`,
      message: 'No',
    },
    {
      text: 'botocore.errorfactory.ValidationException: An error occurred (ValidationException) when calling the Converse operation: No "a"',
      message: 'No "a"',
    },
    {
      text: 'ValidationException: The toolConfig field must be defined\r\n',
      message: 'The toolConfig field must be defined',
    },
    {
      text: `google.api_core.exceptions.InvalidArgument: 400 ${field}\n${field}`,
      message: `${field.slice(2)}\n${field}`,
    },
    {
      text: 'tools.47.custom.input_schema: JSON schema is invalid',
      message: 'tools.47.custom.input_schema: JSON schema is invalid',
    },
    { text: `I get: ${schemaError}`, message: schemaError },
    { text: `error, status code: 400, message: ${schemaError}`, message: schemaError },
    {
      text: `Message: 400 Invalid schema for function 'a': \r\nIn context=(), no.\r\nThanks for any help.`,
      message: `Invalid schema for function 'a': In context=(), no.`,
    },
    { text: 'API Error: 400 The first half\n  and the second.\nmore text', message: 'The first half and the second.' },
    { text: 'API Error: 400 The first half\nlevel=info msg=done', message: 'The first half' },
    {
      text: `API Error: 400 {"type":"error","error":{"message":"The 'first', \n   half\n  and the second."}}`,
      message: "The 'first', half and the second.",
    },
    {
      text: `│ body: {'type': 'error', 'error': {'message':  │\n│ 'The first half   │\n│ and the second.'}}    │\n╰───╯`,
      message: 'The first half and the second.',
    },
    {
      text: `Error code: 400 - {'object': 'error', 'message': '400', 'type': 'No call', 'param': None}`,
      message: 'No call',
    },
  ])('$text', ({ text, message }) => expect(messages(text)).toEqual([message]));

  test.each([
    'TypeError: x is not a function',
    'It costs 400 or so',
    'requests.exceptions.HTTPError: 400 Client Error: Bad Request for url: http://a',
    'AxiosError: Request failed with status code 400',
    'BadRequestError: 400 status code (no body)',
  ])('is not found in %s', (text) => expect(messages(text)).toEqual([]));
});

test('a carriage return alone ends a line', async () => {
  const { findings } = await reportOf(CHAT.map(line).join('\r\r'));
  expect(findings).toMatchObject([{ rule: 'arguments/type', line: 3 }]);
});

test.each([
  { data: `-d '{"name":"book","arguments":{"seats":"'$SEATS'"}}'`, verdict: 'unchecked' },
  { data: `-d '{"name":"book","arguments":{"seats":"'"\${SEATS}"'"}}'`, verdict: 'unchecked' },
  { data: `-d '{"name":"book","arguments":{"seats":'$SEATS'}}'`, verdict: 'unchecked' },
  { data: `-d ${line('{"name":"book","arguments":{"seats":"$SEATS"}}')}`, verdict: 'unchecked' },
  { data: `-d @- <<EOF\n{"name":"book","arguments":{"seats":"$(nproc)"}}\nEOF`, verdict: 'unchecked' },
  { data: `-d @- <<'EOF'\n{"name":"book","arguments":{"seats":"$SEATS"}}\nEOF`, verdict: 'invalid' },
  { data: `-d '{"name":"book","arguments":{"seats":"$SEATS"}}'`, verdict: 'invalid' },
  { data: `-d ${doubleQuoted('{"name":"book","arguments":{"seats":"$SEATS"}}')}`, verdict: 'invalid' },
])('a variable counts where the shell would expand it: $data', async ({ data, verdict }) => {
  expect((await reportOf(CHAT[0], `curl ${URL} ${data}`)).calls).toMatchObject([{ verdict }]);
});

test.each([
  { title: 'a stack', error: new TypeError('No {"a":\nb}') },
  {
    title: 'a stack and fields',
    error: Object.assign(new Error('No', { cause: new RangeError('Deep') }), { code: 7 }),
  },
  { title: 'no stack', error: Object.assign(new SyntaxError('No [0]'), { stack: undefined }) },
])('an error that Node prints with $title gives no finding', async ({ error }) => {
  const { calls, findings } = await reportOf(CHAT[0], node({ error, ...chat.assistant(chat.call('a', 'book', good)) }));
  expect({ calls, findings }).toMatchObject({ calls: [{ verdict: 'valid' }], findings: [] });
});

describe('no error or warning is reported', () => {
  const forced = (name) => ({ ...CHAT[0], tool_choice: { type: 'function', function: { name } } });
  const chunk = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
  const ending = chunk({}, 'tool_calls');
  const listing = rpc.listing({ name: 'other', inputSchema: schema }, { name: 'book', inputSchema: schema });
  const upTo = (value, end) => line(value).slice(0, line(value).indexOf(end) + end.length);
  const { result, ...rest } = MCP[1];

  test.each([
    { title: 'the end of a message alone', parts: [line({ result, ...rest }).slice(30)] },
    { title: 'a message clipped before its id', parts: [MCP[0], upTo({ result: { a: 'bc' }, ...rest }, '"b'), MCP[2]] },
    { title: 'a clipped listing', parts: [upTo(listing, '"other"'), MCP[2]] },
    { title: 'dots after a key', parts: [`${upTo(CHAT[0], '"tools"')}...`, MCP[2]] },
    {
      title: 'dots at the end of an event',
      parts: [`data: ${upTo(ending, '"tool_calls"')}...\n\nevent: a\ndata: ${line(ending)}`],
    },
    {
      title: 'a line clipped inside a string',
      parts: [pretty(CHAT[0]).replace('free?"', 'fr...').replace('tool.",', 'to...')],
    },
    {
      title: 'ids shortened alike',
      parts: [CHAT[0], chat.response(chat.assistant(chat.call('c...', 'book', good), chat.call('c...', 'book', {})))],
    },
    { title: 'a variable for a name', parts: [listing, `curl ${URL} -d ${line(line(rpc.call(1, '$TOOL', {})))}`] },
    { title: 'the last chunk alone', parts: [ending] },
    { title: 'chunks printed too shallow', parts: [forced('book'), inspect(chunk({ tool_calls: [{}] })), ending] },
    { title: 'a call cut before its name', parts: [forced('book'), upTo(CHAT[1], '"function":{')] },
    {
      title: "google-genai's depth limit",
      parts: ["FunctionCall(args={'a': {<... 1 item at Max depth ...>}}, name='book')"],
    },
    {
      title: 'a repr that was cut at the margin',
      parts: ["{'role': 'user', 'content': 'Good mor\nning', 'name': 'Ann'}"],
    },
    {
      title: 'an error with a list in it',
      parts: [`{ error: [ZodError: [\n { "path": [\n "a"\n ],\n }\n ]],\n role: 'user', content: 'a' }`],
    },
  ])('for $title', async ({ parts }) => {
    expect((await reportOf(...parts)).findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  });
});

test('calls printed without names or arguments are recognised in the next request', async () => {
  const hidden = 'Part(function_call=FunctionCall(args=<... Max depth ...>, name=<... Max depth ...>))';
  const parts = ['book', 'pay'].map((name) => ({ functionCall: { name, args: { seats: 2 } } }));
  const { calls } = await reportOf(`Content(parts=[${hidden}, ${hidden}], role='model')`, {
    contents: [{ role: 'model', parts }],
  });
  expect(calls).toMatchObject(['book', 'pay'].map((tool) => ({ tool, arguments: { seats: 2 } })));
});

test('a printed string that was wrapped in mid-word leaves only its own call unchecked', async () => {
  const printed = `{'tool_calls': [\n  {'name': 'book', 'args': {'note': ['ab\ncd']}, 'id': 'a'},\n  {'name': 'book', 'args': {}, 'id': 'b'}]}`;
  expect((await reportOf(CHAT[0], printed)).calls).toMatchObject([{ verdict: 'unchecked' }, { verdict: 'valid' }]);
});

test("a record that only starts like Docker's keeps its other members", async () => {
  expect((await reportOf({ log: 'sent', body: CHAT[1] })).calls).toHaveLength(2);
});
