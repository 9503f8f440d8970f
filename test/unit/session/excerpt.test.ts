import { createHash } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../../src/core/limits';
import { writeLink } from '../../../src/core/session/link';
import { serializeSession } from '../../../src/core/session/session';
import { sessionOfRow } from '../../../src/core/session/share-bundle';
import { analyzer, analysisOf, chat, object, paste, rpc } from '../support';
import { ARGUMENT_STREAMS, cutAt, FORMS } from './streams';

const ADDRESS = 'https://example.com/callbench/';
const noise = (seed, length) => createHash('shake256', { outputLength: length }).update(`${seed}`).digest('base64');
const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));
const schema = object({ port: { type: 'integer' } }, { required: ['port'] });
const tools = [chat.tool('login', schema), ...times(40, (n) => chat.tool(`unrelated_${n}`, object({})))];
const sentBy = (n, failing) => (n === failing ? { port: 'eighty' } : { port: n, note: `unrelated ${noise(n, 30)}` });

const findingsOn = (analysis, row) =>
  (analysis.findingsOf.get(analysis.calls[row]) ?? []).map(({ rule, severity, message }) => ({
    rule,
    severity,
    message,
  }));

/** Asserts that a row's excerpt is small, has no other call and keeps its findings. Returns its text. */
async function excerpt(text, row) {
  const original = await analysisOf(text);
  const { session, others, reachedLimit } = await sessionOfRow(original, row, ADDRESS);
  const alone = await analyzer.analyze(session.runs[0].sources);
  expect([alone.calls.length, others, reachedLimit]).toEqual([1, 0, false]);
  expect(findingsOn(alone, session.view.call)).toEqual(findingsOn(original, row));
  expect(alone.findings).toHaveLength(findingsOn(original, row).length);
  expect((await writeLink(serializeSession(session), ADDRESS)).length).toBeLessThanOrEqual(2000);
  expect(serializeSession(session)).not.toContain('unrelated');
  return session.runs[0].sources[0].text;
}

test('one of many parallel calls in a long history, with its complete schema and result', async () => {
  const turns = times(100, (turn) => {
    const ids = times(3, (n) => 3 * turn + n);
    return [
      chat.user(`unrelated ${turn}`),
      chat.assistant(...ids.map((n) => chat.call(`call_${n}`, 'login', sentBy(n, 151)))),
      ...ids.map((n) => chat.result(`call_${n}`, n === 151 ? 'No such port.' : 'unrelated')),
    ];
  });
  const text = await excerpt(JSON.stringify(chat.request(tools, turns.flat()), null, 2), 151);
  expect(text).toContain(JSON.stringify(schema));
  expect(text).toContain('No such port.');
});

test('one call of an MCP log', async () => {
  const log = times(500, (n) => [
    rpc.call(n, 'login', sentBy(n, 321)),
    rpc.result(n, { content: [{ type: 'text', text: n === 321 ? 'ok' : 'unrelated' }] }),
  ]);
  const listing = rpc.listing({ name: 'login', inputSchema: schema }, { name: 'unrelated', inputSchema: schema });
  await excerpt(paste(rpc.request('list', 'tools/list', {}), listing, ...log.flat()), 321);
});

describe.each(Object.entries(FORMS))('pasted as %s', (_, form) => {
  test.each(Object.entries(ARGUMENT_STREAMS))('a call streamed by %s', async (_, stream) => {
    const request = chat.request(tools, [chat.user('unrelated')]);
    await excerpt(form(request, stream(cutAt('{"port":"eighty"}', [2, 5, 9, 12]))), 0);
  });
});

test('a schema and a result that are too long for a chat message are trimmed', async () => {
  const properties = Object.fromEntries(times(30, (n) => [`p${n}`, { type: 'string', description: noise(n, 90) }]));
  const tool = chat.tool('login', object({ ...properties, port: { type: 'integer' } }));
  const messages = [chat.assistant(chat.call('1', 'login', { port: 'eighty' })), chat.result('1', noise(0, 9000))];
  expect(await excerpt(paste(chat.request([tool], messages)), 0)).toContain('"p29":{"type":"string"}');
});

test("short prompts and the user's id are removed", async () => {
  const messages = [{ role: 'system', content: 'unrelated' }, chat.user('unrelated')];
  const request = chat.request([tools[0]], messages, { user: 'unrelated', metadata: { id: 'unrelated' } });
  const reply = { ...chat.assistant(chat.call('1', 'login', { port: 'eighty' })), content: 'unrelated' };
  await excerpt(paste(request, chat.response(reply)), 0);
});

test.each([
  { name: 'a long text', block: { type: 'text', text: 'An unrelated sentence. '.repeat(250) } },
  { name: 'a screenshot', block: { type: 'image', mimeType: 'image/png', data: noise(1, 201_000) } },
])('a result with $name is removed', async ({ block }) => {
  const listing = rpc.listing({ name: 'login', inputSchema: schema });
  const call = rpc.call(1, 'login', { port: 'eighty' });
  call.params._meta = { user: 'unrelated' };
  expect((await excerpt(paste(listing, call, rpc.result(1, { content: [block] })), 0)).length).toBeLessThan(500);
});

test('one call of a file with many conversations', async () => {
  const records = times(50, (n) => ({
    user_id: `unrelated ${n}`,
    tools: [tools[0]],
    messages: [
      chat.user(`unrelated ${n}`),
      chat.assistant(chat.call('1', 'login', sentBy(n, 31))),
      chat.result('1', 'ok'),
    ],
  }));
  await excerpt(paste(...records), 31);
});

test('the prose around a call in text is removed', async () => {
  const content = 'Some unrelated words. <tool_call>{"name":"login","arguments":{"port":"eighty"}}</tool_call>';
  const original = await analysisOf(
    chat.request(tools, [chat.user('unrelated')]),
    chat.response({ role: 'assistant', content }),
  );
  const { session } = await sessionOfRow(original, 0, ADDRESS);
  const alone = await analyzer.analyze(session.runs[0].sources);
  expect(alone.findings.map(({ message }) => message)).toEqual(original.findings.map(({ message }) => message));
  expect(serializeSession(session)).not.toContain('unrelated');
});

test('an error message in a log stays with its call, without the lines around it', async () => {
  const error = [
    '1 validation error for login',
    'port',
    "  Input should be a valid integer, unable to parse string as an integer [type=int_parsing, input_value='eighty', input_type=str]",
  ];
  const call = JSON.stringify(chat.response(chat.assistant(chat.call('1', 'login', { port: 'eighty' }))));
  const log = ['INFO unrelated start', call, ...error, 'INFO unrelated end'].join('\n');
  expect(await excerpt(log, 0)).toContain('int_parsing');
});

test('a parallel call is removed although its result is in another list', async () => {
  const use = (id, port) => ({ type: 'tool_use', id, name: 'login', input: { port } });
  const result = (id) => ({ type: 'tool_result', tool_use_id: id, content: 'ok' });
  const request = (...messages) => ({
    model: 'm',
    max_tokens: 9,
    tools: [{ name: 'login', input_schema: schema }],
    messages,
  });
  const [user, content] = [{ role: 'user', content: 'unrelated' }, [use('toolu_unrelated', 1), use('toolu_2', 80)]];
  const log = paste(
    request(user),
    { type: 'message', role: 'assistant', content, stop_reason: 'tool_use' },
    request(
      user,
      { role: 'assistant', content },
      { role: 'user', content: [result('toolu_unrelated'), result('toolu_2')] },
    ),
  );
  await excerpt(log, 1);
});

test('an error message with no call keeps its finding, without the lines around it', async () => {
  const original = await analysisOf(
    'INFO unrelated start',
    '1 validation error for login',
    'port',
    "  Input should be a valid integer, unable to parse string as an integer [type=int_parsing, input_value='eighty', input_type=str]",
    'INFO unrelated end',
  );
  const { session, others } = await sessionOfRow(original, -1, ADDRESS);
  const alone = await analyzer.analyze(session.runs[0].sources);
  expect([alone.findings.length, others, session.view.call]).toEqual([1, 0, -1]);
  expect(alone.findings[0].message).toBe(original.findings[0].message);
  expect(serializeSession(session)).not.toContain('unrelated');
});

test('a row with no call and no finding has no excerpt', async () =>
  expect(await sessionOfRow(await analysisOf(chat.request([tools[0]])), -1, ADDRESS)).toBeUndefined());

test('a search that stops at its limit reports it', async () => {
  const limit = vi.spyOn(LIMITS, 'excerptSearchCharacters', 'get').mockReturnValue(0);
  onTestFinished(() => limit.mockRestore());
  const messages = [chat.user('unrelated'), chat.assistant(chat.call('1', 'login', { port: 'eighty' }))];
  const analysis = await analysisOf(chat.request([tools[0]], messages));
  const { session, reachedLimit } = await sessionOfRow(analysis, 0, ADDRESS);
  expect(serializeSession(session)).toContain('unrelated');
  expect(reachedLimit).toBe(true);
});
