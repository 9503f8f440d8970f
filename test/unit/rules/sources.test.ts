import { describe, expect, test } from 'vitest';
import { describeSource } from '../../../src/core/rules/describe-source';
import { analysisOf, chat, object, paste, reportOf, rpc, textAt } from '../support';

const line = JSON.stringify;
const listing = rpc.listing({ name: 'find', inputSchema: object({ q: { type: 'string' } }, { required: ['q'] }) });
const call = rpc.call(2, 'find', { q: 'a' });
const request = chat.request([chat.tool('find', object({ q: { type: 'string' } }))]);
const response = chat.response(chat.assistant(chat.call('c1', 'find', { q: 'a' })));
const desktop = (side, text) =>
  `2026-03-01T10:00:00.000Z [seats] [info] Message from ${side}: ${text} { metadata: undefined }`;

async function findingsOn(...parts) {
  const { findings } = await analysisOf(...parts);
  return findings
    .filter(({ rule }) => rule.startsWith('source/'))
    .map(({ rule, severity, message, place }) => ({ rule, severity, message, at: textAt(paste(...parts), place) }));
}

describe('stray stdout', () => {
  test.each([
    { title: 'between bare lines', parts: [listing, 'Loaded 3 seats', call], at: 'Loaded 3 seats' },
    { title: 'as a JSON log record', parts: [listing, { level: 30, msg: 'hi' }, call], at: '{"level":30,"msg":"hi"}' },
    { title: 'as a printed dict', parts: [listing, `args {'q': 1}`, call], at: `args {'q': 1}` },
    { title: 'with no line break', parts: [listing, `Loading...${line(call)}`], at: 'Loading...' },
    { title: 'after a command', parts: ['$ node server.js', 'Ready', listing], at: 'Ready' },
    { title: 'indented', parts: [listing, '  at main (a.js:1)', call], at: 'at main (a.js:1)' },
    {
      title: "as npm's banner",
      parts: ['$ npm start', '', '> seats@1.0.0 start', '> node .', '', listing],
      at: '> seats@1.0.0 start',
    },
    { title: 'on Windows', parts: ['C:\\app>node server.js\r', 'Ready\r', listing], at: 'Ready' },
    {
      title: 'after a long pipe',
      parts: [`$ printf '%s' '${line(call)}' \\`, `  '${line(call)}' \\`, '  | node a.js', 'Ready', listing],
      at: 'Ready',
    },
    {
      title: 'after a pipe',
      parts: [`$ echo '${line(call)}' | \\`, '  node server.js', 'Ready', listing],
      at: 'Ready',
    },
    { title: 'after a command in a fence', parts: ['So:', '```', '% uvx seats', 'Ready', listing, '```'], at: 'Ready' },
  ])('$title', async ({ parts, at }) => {
    expect(await findingsOn(...parts)).toMatchObject([{ rule: 'source/stray-stdout', severity: 'warning', at }]);
  });

  test.each([
    {
      logged: `2026-03-01T10:00:00.000Z [seats] [error] Unexpected token 'S', "Seats read"... is not valid JSON {`,
      text: 'Seats read',
    },
    {
      logged: String.raw`2026-10-05 09:00:00.123 [warning] Failed to parse message: "Seats ready\n"`,
      text: 'Seats ready',
    },
  ])('where a log says $logged', async ({ logged, text }) => {
    const [finding] = await findingsOn(logged, logged);
    expect(finding.message).toContain(`wrote "${text}" to stdout.`);
  });

  test.each([
    { title: 'a title', parts: ['My log', listing, call] },
    { title: 'a here-document', parts: ['$ node a.js <<EOF', call, 'EOF', listing] },
    { title: 'headings', parts: [listing, 'Server response', '**Next**', call] },
    { title: 'prose after a command', parts: ['$ npx seats', '', 'When I call it I get', '', listing] },
    { title: 'a last word', parts: [listing, call, 'Any idea?'] },
    { title: 'labels and comments', parts: [listing, 'Request:', '// next', '...', call] },
    { title: 'prose', parts: [listing, '', 'Then the client sends this.', '', call] },
    { title: 'fences', parts: ['```', listing, '```', 'Next', '```', call, '```'] },
    { title: 'text between printed messages', parts: [line(listing, null, 2), 'Next', line(call, null, 2)] },
    { title: 'the lines of a log', parts: [desktop('server', line(listing)), 'Ready', desktop('client', line(call))] },
    { title: "text between a model's messages", parts: [request, 'Waiting', response] },
    {
      title: "a host's own parse error",
      parts: [response, `SyntaxError: Unexpected token 'a', "abc" is not valid JSON`],
    },
  ])('is not $title', async ({ parts }) => expect(await findingsOn(...parts)).toEqual([]));
});

describe('damage', () => {
  const verdicts = async (...parts) => (await reportOf(...parts)).calls.map(({ verdict }) => verdict);

  test.each([
    {
      text: `{ method: 'tools/call', params: { name: 'find', arguments: [Object] } }`,
      at: '[Object]',
      advice: 'JSON.stringify',
    },
    {
      text: `{'method': 'tools/call', 'params': {'name': 'find', 'arguments': {...}}}`,
      at: '...',
      advice: 'json.dumps',
    },
    {
      text: `{"method": "tools/call", "params": {"name": "find", "arguments": {"n": 1, ...}}}`,
      at: '...',
      advice: 'Paste all of it',
    },
    {
      text: `{"method": "tools/call", "params": {"name": "find", "arguments": {/* 3 more */}}}`,
      at: '/* 3 more */',
      advice: 'Paste all of it',
    },
    {
      text: `{ method: 'tools/call', params: { name: 'find', arguments: myArgs } }`,
      at: 'myArgs',
      advice: 'as it was sent',
    },
    {
      text: desktop('client', line(call).replace('"q":"a"', '"n":"aa...[900 chars truncated]...bb"')),
      at: '...[900 chars truncated]...',
      advice: 'Inspector',
    },
  ])('$text is not checked', async ({ text, at, advice }) => {
    expect(await verdicts(listing, text)).toEqual(['unchecked']);
    const findings = await findingsOn(listing, text);
    expect(findings).toMatchObject([{ rule: 'source/elided', severity: 'note', at }]);
    expect(findings[0].message).toContain(advice);
  });

  test.each([
    { sent: '{"q": "abc...', verdict: 'unchecked' },
    { sent: '{"q": "abc... [120 chars truncated]', verdict: 'unchecked' },
    { sent: '{...}', verdict: 'unchecked' },
    { sent: '{"q": "abc', verdict: 'unparsable' },
    { sent: '{"q": "abc...", }', verdict: 'unparsable' },
    { sent: `{'q': 'abc'}`, verdict: 'unparsable' },
  ])('arguments of $sent are %s', async ({ sent, verdict }) => {
    expect(await verdicts(request, chat.response(chat.assistant(chat.call('a', 'find', sent))))).toEqual([verdict]);
  });

  test('a document that is cut off keeps what arrived', async () => {
    const text = line(
      chat.response(chat.assistant(chat.call('a', 'find', { q: 1 }), chat.call('b', 'find', { q: 'xyz' }))),
    );
    const parts = [request, text.slice(0, text.indexOf('xyz'))];
    expect(await verdicts(...parts)).toEqual(['invalid', 'unchecked']);
    expect(await findingsOn(...parts)).toMatchObject([{ rule: 'source/cut-off', severity: 'note' }]);
  });

  test('a broken document is read past its error', async () => {
    const parts = [line(request, null, 2).replace('"local",', '"local"'), response];
    expect(await verdicts(...parts)).toEqual(['valid']);
    const [finding] = await findingsOn(...parts);
    expect(finding).toMatchObject({ rule: 'source/broken', severity: 'warning' });
    expect(finding.message).toContain('a comma or }');
  });

  test.each([
    { title: 'a raw line break', content: 'one\ntwo', cause: 'raw line break' },
    { title: 'raw quotes', content: 'say "hi" now', cause: 'but found "hi"' },
  ])('so is a document with $title in a string', async ({ content, cause }) => {
    const parts = [line(request).replace('Go.', content), response];
    expect(await verdicts(...parts)).toEqual(['valid']);
    expect(await findingsOn(...parts)).toMatchObject([
      { rule: 'source/broken', message: expect.stringContaining(cause) },
    ]);
  });

  test('a stream with events left out is not checked', async () => {
    const event = (delta, finish_reason = null) =>
      `data: ${line({ id: 's', choices: [{ index: 0, delta, finish_reason }] })}\n`;
    const piece = (text, name) => event({ tool_calls: [{ index: 0, id: name, function: { name, arguments: text } }] });
    const [first, last, end] = [piece('{"q', 'find'), piece('":1}'), event({}, 'tool_calls')];
    expect(await verdicts(request, first, '...', piece('a"}'), end)).toEqual(['unchecked']);
    expect(await verdicts(request, first, '... (9 more chunks)', end)).toEqual(['unchecked']);
    expect(await findingsOn(request, first, '[...]', end)).toMatchObject([{ rule: 'source/elided', at: '[...]' }]);
    expect(await verdicts(request, '...', first, last, '...', end)).toEqual(['invalid']);
    expect(await verdicts(request, first, end, '...')).toEqual(['unparsable']);
  });

  test('a stream that ends before the first piece of its arguments is not checked', async () => {
    const opening = {
      type: 'content_block_start',
      index: 0,
      content_block: { type: 'tool_use', id: 'a', name: 'find', input: {} },
    };
    const stop = { type: 'message_delta', delta: { stop_reason: 'tool_use' } };
    const tools = [{ name: 'find', input_schema: object({}, { required: ['q'] }) }];
    expect(await verdicts(tools, opening)).toEqual(['unchecked']);
    expect(await verdicts(tools, opening, stop)).toEqual(['invalid']);
  });

  test('a value that LangChain.js prints as "[Object]" is not checked', async () => {
    const printed = (args) =>
      `AIMessage ${line({ content: '', additional_kwargs: { tool_calls: [{ id: 'a', function: '[Object]' }] }, tool_calls: [{ id: 'a', name: 'find', args }] }, null, 2)}`;
    expect(await verdicts(request, printed({ q: 1 }))).toEqual(['invalid']);
    expect(await verdicts(request, printed({ q: '[Object]' }))).toEqual(['unchecked']);
    expect(await verdicts(request, `[\n${printed({ q: '[Array]' })}\n]`)).toEqual(['unchecked']);
  });

  test('broken documents past the limit are counted', async () => {
    const findings = await findingsOn(...Array(23).fill(line(request).replace('Go.', 'say "hi" now')));
    expect(findings).toHaveLength(20);
    expect(findings.at(-1).message).toContain('and 3 more documents');
  });

  test('words typed after a member are skipped', async () => {
    const parts = [line(request, null, 2).replace('"local",', '"local", (my own model)'), response];
    expect(await verdicts(...parts)).toEqual(['valid']);
    expect(await findingsOn(...parts)).toMatchObject([{ rule: 'source/broken' }]);
  });

  test('NaN in a sent message is an error of the sender', async () => {
    const { findings } = await analysisOf(line(call).replace('"a"', 'NaN'));
    expect(findings).toMatchObject([{ rule: 'mcp/not-json', severity: 'error' }]);
  });

  test('damage to a value that is no message is not reported', async () => {
    expect(await findingsOn(request, 'I get {"port" "Brest"} or { a: [Object] }', response)).toEqual([]);
  });
});

test('a log with no payloads says so', async () => {
  const parts = [desktop('client', 'method="tools/call" id=6 params'), desktop('server', 'id=6 result(1 blocks)')];
  expect(await findingsOn(...parts)).toMatchObject([{ rule: 'source/no-payloads' }]);
  expect(describeSource((await analysisOf(...parts)).sources[0])).toMatch(/Claude Desktop has no payloads.*Inspector/);
  expect(await findingsOn('[info] Connection state: Running', `[debug] [editor -> server] ${line(call)}`)).toEqual([]);
});

test('a source says what it was read as, and what was skipped', async () => {
  const text = paste('Sent:', request, 'so {"a": 1} then', `data: ${line(response)}`, '', 'data: [DONE]');
  const [source] = (await analysisOf(text)).sources;
  expect(describeSource(source)).toBe('OpenAI Chat request and OpenAI Chat response, as JSON and SSE');
  expect(source.skipped.map(({ start, end }) => text.slice(start, end).trim())).toEqual(['Sent:', 'so {"a": 1} then']);
});
