import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { sourcePassage } from '../../../src/core/json/passage';
import { readText } from '../../../src/core/read';
import { toReport } from '../../../src/core/rules/report';
import { analysisOf, chat, object, reportOf, rpc, textAt } from '../support';

const line = (value) => JSON.stringify(value);
const pretty = (value) => JSON.stringify(value, null, 2);
const node = (value, options = {}) => inspect(value, { depth: null, ...options });
const eachLine = (text, wrap) => text.split('\n').map(wrap).join('\n');
const fenced = (text, language = '') => `\`\`\`${language}\n${text}\n\`\`\``;
const singleQuoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const doubleQuoted = (text) => `"${text.replace(/["\\$`]/g, '\\$&')}"`;

function python(value) {
  if (value === null || typeof value === 'boolean') return { null: 'None', true: 'True', false: 'False' }[value];
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string') return `'${line(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  if (Array.isArray(value)) return `[${value.map(python).join(', ')}]`;
  return `{${Object.entries(value)
    .map(([key, item]) => `${python(key)}: ${python(item)}`)
    .join(', ')}}`;
}

const keywords = (value, joint) =>
  Object.entries(value)
    .map(([key, item]) => `${key}=${python(item)}`)
    .join(joint);
const chunks = (text) =>
  text
    .match(/[^]{1,50}/g)
    .map((chunk) => `${chunk.length.toString(16)}\r\n${chunk}\r\n`)
    .join('');

/** Wraps between words at `wrapAt`, and cuts a word that is longer than `width`. */
function rows(text, width, wrapAt = width) {
  const all = [];
  for (const word of text.split(' ')) {
    if (all.length > 0 && `${all.at(-1)} ${word}`.length <= wrapAt) all.push(`${all.pop()} ${word}`);
    else all.push(...word.match(new RegExp(`.{1,${width}}`, 'g')));
  }
  return all;
}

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

const URL = 'https://llm.example/v1/chat/completions';
const stamp = (index) => `2026-03-01T10:00:${10 + (index % 50)}.${index * 7}Z`;
const head = (index, more = '') =>
  index % 2 ? `HTTP/1.1 200 OK\r\nServer: a\r\n${more}\r\n` : `POST /v1 HTTP/1.1\r\nHost: llm.example\r\n${more}\r\n`;
const curl = (body) => (value, index) =>
  index % 2 ? line(value) : `$ curl -sS ${URL} \\\n  -H 'Accept: */*' \\\n  ${body(value)}`;

/** Each writes one message. Requests have the even indexes. */
const FORMS = {
  'printed JSON': pretty,
  CRLF: (value) => `${pretty(value)}\n`.replaceAll('\n', '\r\n'),
  'commas between documents': (value) => `${pretty(value)},`,
  'comments and trailing commas': (value) => `// sent\n${pretty(value).replace(/([^{[,])\n/g, '$1, /* c */\n')}`,
  'an arrow at a line': (value) => pretty(value).replace(/,\n/g, ',   <-- look\n'),
  'non-breaking spaces': (value) => pretty(value).replace(/^ +/gm, (indent) => '\u00a0'.repeat(indent.length)),
  'lost indentation': (value) => node(value).replace(/^ +/gm, ''),
  'no outer braces': (value) => pretty(value).slice(2, -2) + '\n',
  'a Python dict': python,
  'a Python class': (value) => `Message(${keywords(value, ', ')})`,
  'a Python class over lines': (value) => `reply = client.create(\n    ${keywords(value, ',\n    ')},\n)`,
  'a generic class': (value) => `Parsed[list[Plan]](${keywords(value, ', ')})`,
  "LiteLLM's curl": (value) => `curl -X POST \\\n${URL} \\\n-d '${python(value)}'`,
  'colours with no escape character': (value) => node(value, { colors: true }).replaceAll('\x1b', ''),
  'a printed model': (value) => keywords(value, ' '),
  'a Python log': (value, i) => `${stamp(i)} - app.llm - DEBUG - body=${python(value)}`,
  "the OpenAI SDK's debug log": (value) =>
    `DEBUG:openai._base_client:Request options: ${python({ method: 'post', url: '/chat', files: null, json_data: value })}`,
  'a Python prompt': (value) => `>>> body = ${pretty(value).replaceAll('\n', '\n... ')}`,
  'Python bytes': (value) => `send: b${python(line(value))}`,
  'a Python string': (value) => python(pretty(value)),
  'console.log': (value) => `got ${node(value)}`,
  'console.log in colour': (value) => node(value, { colors: true }),
  'console.log of a string': (value) => node({ body: pretty(value) }, { maxStringLength: null }),
  'JavaScript source': (value) => `const reply = await client.create(${node(value)});`,
  'a JSON string': (value) => line(line(value)),
  'a JSON string twice over': (value) => line(line(pretty(value))),
  'escaped JSON with no quotes': (value) => `body: ${line(line(value)).slice(1, -1)}`,
  'a CSV export': (value, i) => `${stamp(i)},"${line(value).replaceAll('"', '""')}",api`,
  logfmt: (value, i) => `time=${stamp(i)} level=DEBUG source=a.go:12 msg="chat (1)" body=${line(line(value))} took=3ms`,
  'logfmt with a sentence': (value) => `level=info msg=${line(`Sending: ${line(value)}`)}`,
  'a log record': (value) => line({ level: 'debug', message: 'traffic', data: { payload: value } }),
  'a log record with fields of the wire': (value) => line({ method: 'tools/call', tool: 'book', payload: value }),
  'a log record with a string': (value) => line({ level: 30, msg: `body: ${line(value)}` }),
  'a log record with a repr': (value) => line({ severity: 'INFO', textPayload: `got ${python(value)}` }),
  SSE: (value, i) => `: ping\n\nevent: message\nid: ${i}\ndata: ${line(value)}\n`,
  'SSE with no blank lines': (value) => `data:${line(value)}`,
  'SSE over several lines': (value) => `${eachLine(pretty(value), (text) => `data: ${text}`)}\n`,
  'SSE as bytes': (value) => `b${python(`data: ${line(value)}\n\n`)}`,
  'SSE behind a prefix': (value) => `api-1  | data: ${line(value)}\napi-1  | `,
  HTTP: (value, i) => head(i) + pretty(value),
  'HTTP in chunks': (value, i) => `${head(i, 'Transfer-Encoding: chunked\r\n')}${chunks(line(value))}0\r\n`,
  'curl, single quotes': curl((value) => `-d ${singleQuoted(pretty(value))}`),
  'curl, unescaped apostrophes': curl((value) => `--data-raw '${pretty(value)}' | jq .`),
  'curl, double quotes': curl((value) => `--data ${doubleQuoted(line(value))} --compressed`),
  'curl, dollar quotes': curl((value) => `--data-raw $'${line(value).replace(/['\\]/g, '\\$&')}'`),
  'curl, quote switching': curl((value) => `--json='${line(value).replaceAll("'", `'"'"'`)}'`),
  'curl, a here-document': curl((value) => `-d @- <<'EOF'\n${pretty(value)}\nEOF`),
  'curl, cat': curl((value) => `-d "$(cat <<'EOF'\n${pretty(value)}\nEOF\n)"`),
  'curl for cmd': (value) =>
    `curl ^"${URL}^" ^\n  --data-raw ^"${line(value)
      .replace(/["\\]/g, '\\$&')
      .replace(/["\\{}[\]$]/g, '^$&')}^"`,
  'curl with continuation prompts': (value) =>
    `$ curl ${URL} \\\n-d ${singleQuoted(pretty(value))}`.replaceAll('\n', '\n> '),
  'curl -v': (value, i) =>
    i % 2
      ? `< HTTP/2 200 \n< server: a\n< \n{ [5 bytes data]\n* Connection #0 left intact\n${line(value)}%`
      : `curl -v ${URL} -d ${singleQuoted(line(value))}\n*   Trying 10.0.0.1:443...\n> POST /v1 HTTP/2\n> Host: a\n>\n} [9 bytes data]`,
  Markdown: (value) =>
    `It's like this (see [docs](http://a)), with {braces} and "quotes":\n\n${fenced(pretty(value), 'json')}\n`,
  'Markdown, inline': (value) => `- I get \`${line(value)}\`, which isn't right`,
  'Markdown, indented': (value) => `1. Send:\n\n${eachLine(fenced(node(value)), (text) => `    ${text}`)}`,
  'Markdown, quoted': (value) => `Ann wrote:\n${eachLine(fenced(pretty(value)), (text) => `> > ${text}`)}\n`,
  'HTML entities': (value) => `<pre>${line(value).replaceAll('"', '&quot;')}</pre>`,
  'a prefix on every line': (value, i) =>
    eachLine(`Body: ${pretty(value)}`, (text, n) => `api-1  | ${stamp(i + n)} ${text}`),
  'a tag on every line': (value) => eachLine(node(value), (text) => `[0] ${text}`),
  'line numbers': (value) => eachLine(pretty(value), (text, n) => `${String(n + 1).padStart(4)}  ${text}`),
  'a box': (value) => `╭──╮\n${eachLine(pretty(value), (text) => `│ ${text}   │`)}\n╰──╯`,
  'a commented block': (value) => eachLine(pretty(value), (text) => `# ${text}`),
  'wrapped by a terminal': (value) => line(value).replace(/[^]{80}(?!$)/g, '$&\n'),
  "Rich's logger": (value) =>
    rows(`Body: ${python(value)}`, 60)
      .map((row, n) => (n ? ' '.repeat(20) + row : `[10:00:01] DEBUG    ${row.padEnd(60)} app.py:12`))
      .join('\n'),
  "Rich's print": (value) => rows(python(value), 50).join(' \n'),
  'a YAML cassette': (value) =>
    `- request:\n    body: '${rows(line(value).replaceAll("'", "''"), 1e3, 20).join('\n      ')}\n\n      '\n    method: POST`,
  'a YAML cassette in double quotes': (value) => `    string: ${line(line(value)).replaceAll(' ', '\\\n      \\ ')}`,
  "Docker's records": (value) =>
    `${pretty(value)}\n`
      .match(/[^]{1,200}/g)
      .map((log) => line({ log, stream: 'stdout' }))
      .join('\n'),
  'colours in a log': (value) => `\x1b[2m10:00\x1b[0m \x1b[32mINFO\x1b[0m ${line(value)}\x1b[0m`,
  arrows: (value, i) => `${i % 2 ? '-->' : '<--'} ${line(value)}`,
  'angle brackets': (value, i) => `${i % 2 ? '<' : '>'} ${line(value)}`,
  'Claude Desktop': (value, i) =>
    `${stamp(i)} [seats] [info] Message from ${i % 2 ? 'server' : 'client'}: ${line(value)} { metadata: undefined }`,
  'VS Code': (value, i) =>
    `2026-10-05 09:00:00.123 [debug] [${i % 2 ? 'server -> editor' : 'editor -> server'}] ${line(value)}`,
};

const inPairs = (messages, write) => messages.flatMap((value, i) => (i % 2 ? [] : [write(value, messages[i + 1])]));
const har = (content) => (messages) =>
  pretty({
    log: {
      entries: inPairs(messages, (sent, received) => ({
        request: {
          method: 'POST',
          url: URL,
          headers: [{ name: 'Accept', value: '*/*' }],
          postData: { text: line(sent) },
        },
        response: { status: 200, headers: [], content: { mimeType: 'application/json', ...content(line(received)) } },
      })),
    },
  });

/** Each writes all the messages. */
const EXPORTS = {
  'documents on one line': (messages) => messages.map(line).join(''),
  'a byte order mark': (messages) => `\ufeff${messages.map(line).join('\n')}`,
  'carriage returns alone': (messages) => messages.map((value) => `data: ${line(value)}\r\r`).join(''),
  HAR: har((text) => ({ text })),
  'HAR with a stream': har((text) => ({ text: `event: message\ndata: ${text}\n\n` })),
  'a trace, keys sorted': (messages) =>
    line({ runs: inPairs(messages, (inputs, completion) => ({ completion, inputs, name: 'llm' })) }),
  'a record of both': (messages) =>
    inPairs(messages, (request, response) => line({ request, response: line(response) })).join('\n'),
  "the Inspector's protocol export": (messages) =>
    pretty(
      inPairs(messages, (message, response) => ({
        id: 'x',
        direction: 'request',
        origin: 'client',
        message,
        response,
      })),
    ),
  "the Inspector's network export": (messages) =>
    pretty(
      inPairs(messages, (sent, received) => ({
        method: 'POST',
        url: URL,
        requestHeaders: {},
        requestBody: line(sent),
        responseStatus: 200,
        responseBody: `data: ${line(received)}\n\n`,
      })),
    ),
};

const outline = ({ tools, calls, findings }) => ({
  tools,
  calls,
  findings: findings.map(({ rule, message, call }) => ({ rule, message, call })),
});

describe.each([
  ['OpenAI Chat', CHAT],
  ['MCP', MCP],
])('%s reads as its clean JSON does', (_, messages) => {
  const pastes = [
    ...Object.entries(FORMS).map(([name, write]) => [name, messages.map((value, i) => write(value, i)).join('\n')]),
    ...Object.entries(EXPORTS).map(([name, write]) => [name, write(messages)]),
  ];

  test.each(pastes)('from %s', async (_, text) => {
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
  const envelopes = (text) => readText(sourcePassage(text)).found.map(({ envelope }) => envelope);
  const written = (form, messages = MCP.slice(0, 2)) => messages.map(FORMS[form]).join('\n');

  test('of a command has its address and headers', () => {
    const sent = { sender: 'client', url: URL, headers: new Map([['accept', '*/*']]) };
    expect(envelopes(written('curl, single quotes'))).toEqual([sent, {}]);
    expect(envelopes(written('curl, a here-document'))).toEqual([sent, {}]);
  });

  test('of an HTTP response holds for its whole stream', () => {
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
    expect(envelopes(`${stamp(1)} ${tags} Message from server: {}`)).toEqual([{ sender: 'server', channel: 'seats' }]);
  });

  test('tells a dump from a dict', () => {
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
    [{ event: 'run', arguments: { saved: lookalike } }],
    [{ tool: 'read_file', result: line(lookalike) }],
    [{ run_type: 'tool', inputs: { input: lookalike }, outputs: { output: lookalike } }],
    [{ type: 'object', examples: [lookalike] }],
  ])('%j', async (record) => expect((await reportOf(record)).calls.map(({ tool }) => tool)).not.toContain('inner'));
});

test('a record of an error gives its request first', async () => {
  const { exchanges } = await analysisOf({
    error: { message: 'tools.0.name: too long', type: 'invalid_request_error' },
    body: CHAT[0],
  });
  expect(exchanges).toMatchObject([{ request: { model: 'local' }, error: { message: 'tools.0.name: too long' } }]);
});

test("a server's print of a message does not count beside the client's", async () => {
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

describe("a provider's error in words", () => {
  const messages = (text) =>
    readText(sourcePassage(text)).found.flatMap(({ node }) => node.get('error')?.string('message') ?? []);
  const schemaError = `Invalid schema for function 'a': {'type': 'x'} is not valid under any of the given schemas.`;
  const field = '* GenerateContentRequest.tools[0].function_declarations[3].parameters: missing field.';
  test.each([
    [`openai.BadRequestError: Error code: 400 - {'error': {'message': "It's bad", 'param': None}}`, "It's bad"],
    [`google.genai.errors.ClientError: 400 INVALID_ARGUMENT. {'error': {'code': 400, 'message': 'No'}}`, 'No'],
    [`API Error: 400 {"type":"error","error":{"type":"invalid_request_error","message":"No"}}`, 'No'],
    [`BadRequestError: 400 ${schemaError}\n    at run (a.js:1:2)`, schemaError],
    [`BadRequestError: 400 No\n    at run (a.js:1:2) {\n  status: 400,\n  error: { message: 'No' }\n}`, 'No'],
    [
      'botocore.errorfactory.ValidationException: An error occurred (ValidationException) when calling the Converse operation: No "a"',
      'No "a"',
    ],
    ['ValidationException: The toolConfig field must be defined\r\n', 'The toolConfig field must be defined'],
    [`google.api_core.exceptions.InvalidArgument: 400 ${field}\n${field}`, `${field.slice(2)}\n${field}`],
    ['tools.47.custom.input_schema: JSON schema is invalid', 'tools.47.custom.input_schema: JSON schema is invalid'],
    [`I get: ${schemaError}`, schemaError],
  ])('%s', (text, message) => expect(messages(text)).toEqual([message]));

  test.each([
    'TypeError: x is not a function',
    'It costs 400 or so',
    'requests.exceptions.HTTPError: 400 Client Error: Bad Request for url: http://a',
    'AxiosError: Request failed with status code 400',
    'BadRequestError: 400 status code (no body)',
  ])('is not %s', (text) => expect(messages(text)).toEqual([]));
});

test('a carriage return alone ends a line', async () => {
  const { findings } = await reportOf(CHAT.map(line).join('\r\r'));
  expect(findings).toMatchObject([{ rule: 'arguments/type', line: 3 }]);
});

test.each([
  [`-d '{"name":"book","arguments":{"seats":"'$SEATS'"}}'`, 'unchecked'],
  [`-d '{"name":"book","arguments":{"seats":"'"\${SEATS}"'"}}'`, 'unchecked'],
  [`-d '{"name":"book","arguments":{"seats":'$SEATS'}}'`, 'unchecked'],
  [`-d ${line('{"name":"book","arguments":{"seats":"$SEATS"}}')}`, 'unchecked'],
  [`-d @- <<EOF\n{"name":"book","arguments":{"seats":"$(nproc)"}}\nEOF`, 'unchecked'],
  [`-d @- <<'EOF'\n{"name":"book","arguments":{"seats":"$SEATS"}}\nEOF`, 'invalid'],
  [`-d '{"name":"book","arguments":{"seats":"$SEATS"}}'`, 'invalid'],
  [`-d ${doubleQuoted('{"name":"book","arguments":{"seats":"$SEATS"}}')}`, 'invalid'],
])('a variable counts where the shell would expand it: %s', async (data, verdict) => {
  expect((await reportOf(CHAT[0], `curl ${URL} ${data}`)).calls).toMatchObject([{ verdict }]);
});

test.each([
  ['a stack', new TypeError('No {"a":\nb}')],
  ['a stack and fields', Object.assign(new Error('No', { cause: new RangeError('Deep') }), { code: 7 })],
  ['no stack', Object.assign(new SyntaxError('No [0]'), { stack: undefined })],
])('an error that Node prints with %s is no damage', async (_, error) => {
  const { calls, findings } = await reportOf(CHAT[0], node({ error, ...chat.assistant(chat.call('a', 'book', good)) }));
  expect({ calls, findings }).toMatchObject({ calls: [{ verdict: 'valid' }], findings: [] });
});

describe('nobody is blamed', () => {
  const forced = (name) => ({ ...CHAT[0], tool_choice: { type: 'function', function: { name } } });
  const chunk = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
  const ending = chunk({}, 'tool_calls');
  const listing = rpc.listing({ name: 'other', inputSchema: schema }, { name: 'book', inputSchema: schema });
  const upTo = (value, end) => line(value).slice(0, line(value).indexOf(end) + end.length);
  const { result, ...rest } = MCP[1];

  test.each([
    ['the end of a message alone', [line({ result, ...rest }).slice(30)]],
    ['a message clipped before its id', [MCP[0], upTo({ result: { a: 'bc' }, ...rest }, '"b'), MCP[2]]],
    ['a clipped listing', [upTo(listing, '"other"'), MCP[2]]],
    ['dots after a key', [`${upTo(CHAT[0], '"tools"')}...`, MCP[2]]],
    ['dots at the end of an event', [`data: ${upTo(ending, '"tool_calls"')}...\n\nevent: a\ndata: ${line(ending)}`]],
    ['a line clipped inside a string', [pretty(CHAT[0]).replace('free?"', 'fr...').replace('tool.",', 'to...')]],
    [
      'ids shortened alike',
      [CHAT[0], chat.response(chat.assistant(chat.call('c...', 'book', good), chat.call('c...', 'book', {})))],
    ],
    ['a variable for a name', [listing, `curl ${URL} -d ${line(line(rpc.call(1, '$TOOL', {})))}`]],
    ['the last chunk alone', [ending]],
    ['chunks printed too shallow', [forced('book'), inspect(chunk({ tool_calls: [{}] })), ending]],
    ['a call cut before its name', [forced('book'), upTo(CHAT[1], '"function":{')]],
    ["google-genai's depth limit", ["FunctionCall(args={'a': {<... 1 item at Max depth ...>}}, name='book')"]],
    ['a repr that was cut at the margin', ["{'role': 'user', 'content': 'Good mor\nning', 'name': 'Ann'}"]],
    [
      'an error with a list in it',
      [`{ error: [ZodError: [\n { "path": [\n "a"\n ],\n }\n ]],\n role: 'user', content: 'a' }`],
    ],
  ])('for %s', async (_, parts) => {
    expect((await reportOf(...parts)).findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  });
});

test('calls printed without names or arguments are known again in the next request', async () => {
  const hidden = 'Part(function_call=FunctionCall(args=<... Max depth ...>, name=<... Max depth ...>))';
  const parts = ['book', 'pay'].map((name) => ({ functionCall: { name, args: { seats: 2 } } }));
  const { calls } = await reportOf(`Content(parts=[${hidden}, ${hidden}], role='model')`, {
    contents: [{ role: 'model', parts }],
  });
  expect(calls).toMatchObject(['book', 'pay'].map((tool) => ({ tool, arguments: { seats: 2 } })));
});

test('a printed string that was wrapped in mid-word spoils only its own value', async () => {
  const printed = `{'tool_calls': [\n  {'name': 'book', 'args': {'note': ['ab\ncd']}, 'id': 'a'},\n  {'name': 'book', 'args': {}, 'id': 'b'}]}`;
  expect((await reportOf(CHAT[0], printed)).calls).toMatchObject([{ verdict: 'unchecked' }, { verdict: 'valid' }]);
});

test("a record that merely starts like Docker's keeps its other members", async () => {
  expect((await reportOf({ log: 'sent', body: CHAT[1] })).calls).toHaveLength(2);
});
