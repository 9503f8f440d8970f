import { inspect } from 'node:util';

export const line = (value) => JSON.stringify(value);
export const pretty = (value) => JSON.stringify(value, null, 2);
export const node = (value, options = {}) => inspect(value, { depth: null, ...options });
const eachLine = (text, wrap) => text.split('\n').map(wrap).join('\n');
const fenced = (text, language = '') => `\`\`\`${language}\n${text}\n\`\`\``;
const singleQuoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
export const doubleQuoted = (text) => `"${text.replace(/["\\$`]/g, '\\$&')}"`;

function python(value) {
  if (value === null || typeof value === 'boolean') return { null: 'None', true: 'True', false: 'False' }[value];
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string') return `'${line(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  if (Array.isArray(value)) return `[${value.map(python).join(', ')}]`;
  return `{${Object.entries(value)
    .map(([key, item]) => `${python(key)}: ${python(item)}`)
    .join(', ')}}`;
}

const keywords = (value, separator) =>
  Object.entries(value)
    .map(([key, item]) => `${key}=${python(item)}`)
    .join(separator);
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

export const URL = 'https://llm.example/v1/chat/completions';
export const stamp = (index) => `2026-03-01T10:00:${10 + (index % 50)}.${index * 7}Z`;
export const head = (index, more = '') =>
  index % 2 ? `HTTP/1.1 200 OK\r\nServer: a\r\n${more}\r\n` : `POST /v1 HTTP/1.1\r\nHost: llm.example\r\n${more}\r\n`;
const curl = (body) => (value, index) =>
  index % 2 ? line(value) : `$ curl -sS ${URL} \\\n  -H 'Accept: */*' \\\n  ${body(value)}`;

/** Each function writes one message. Requests have the even indexes. */
export const FORMS = {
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
  'a log record with protocol fields': (value) => line({ method: 'tools/call', tool: 'book', payload: value }),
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
export const har = (content) => (messages) =>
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

/** Each function writes all the messages. */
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

/** The messages in every form, each with the form's name. */
export const pastesOf = (messages) => [
  ...Object.entries(FORMS).map(([name, write]) => [name, messages.map((value, i) => write(value, i)).join('\n')]),
  ...Object.entries(EXPORTS).map(([name, write]) => [name, write(messages)]),
];
