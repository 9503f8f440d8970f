import { expect, test } from 'vitest';
import { FORMAT_SAMPLES } from '../../../src/core/schema/formats';
import { catalog, conversion, cost, detail } from '../../../src/worker/tools';
import { analysisOf, chat, object, rpc } from '../support';

const string = { type: 'string' };
const query = object({ query: string }, { required: ['query'] });
const byId = object({ id: { type: 'integer' } }, { required: ['id'] });
const listing = (...names) => rpc.listing(...names.map((name) => ({ name, inputSchema: query })));
const request = (...names) => chat.request(names.map((name) => chat.tool(name, query)));
const session = (name, ...tools) => [
  rpc.request(0, 'initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'host', version: '1' },
  }),
  rpc.result(0, { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name, version: '1' } }),
  rpc.request('list', 'tools/list'),
  rpc.listing(...tools),
];
const drifts = ({ findings }) => findings.filter(({ rule }) => rule === 'definition/drift');
const namesInAll = (analysis) => catalog(analysis).rows.flatMap(({ name, isInAll }) => (isInAll ? name : []));
const twoServers = [
  ...session('github', { name: 'search', inputSchema: query }),
  ...session('jira', { name: 'search', inputSchema: byId }),
];

test('two servers that each list search give two tools, told apart by server', async () => {
  const analysis = await analysisOf(...twoServers);
  expect(catalog(analysis).rows).toMatchObject([
    { owner: 'github', state: 'current', isInAll: true },
    { owner: 'jira', state: 'current', isInAll: true },
  ]);
  const { tools } = JSON.parse(conversion(analysis, [0, 1], 'anthropic', 'chat').text);
  expect(tools.map(({ name }) => name)).toEqual(['github_search', 'jira_search']);
});

test.each([
  { names: ['mcp__github__search', 'mcp__jira__search'] },
  { names: ['github-search', 'jira-search'] },
  { names: ['mcp__a__search', 'mcp__b__search'] },
])('$names each match their own server, with no drift', async ({ names }) => {
  const analysis = await analysisOf(
    ...twoServers,
    chat.request([chat.tool(names[0], query), chat.tool(names[1], byId)]),
  );
  const { rows } = catalog(analysis);
  expect(rows.flatMap(({ listedAs }) => rows[listedAs]?.owner ?? [])).toEqual(['github', 'jira']);
  expect(rows.some(({ hasDrift }) => hasDrift)).toBe(false);
  expect(drifts(analysis)).toEqual([]);
});

test("a tool of a server that is not listed is not compared with another server's", async () => {
  const tools = [chat.tool('mcp__github__search', query), chat.tool('mcp__jira__search', byId)];
  const analysis = await analysisOf(...session('github', { name: 'search', inputSchema: query }), chat.request(tools));
  expect(drifts(analysis)).toEqual([]);
  expect(catalog(analysis).notices).toEqual([expect.stringContaining('matches mcp__jira__search')]);
});

test.each([
  { case: 'a later listing removes a tool', parts: [listing('a', 'b', 'c'), listing('a', 'b')], all: ['a', 'b'] },
  {
    case: 'two listings with little in common are two servers',
    parts: [listing('a', 'b'), listing('c', 'd')],
    all: ['a', 'b', 'c', 'd'],
  },
  {
    case: 'the server announces a change',
    parts: [listing('a', 'b'), { jsonrpc: '2.0', method: 'notifications/tools/list_changed' }, listing('c')],
    all: ['c'],
  },
  {
    case: 'a later listing has a next page',
    parts: [listing('a', 'b'), rpc.result(2, { ...listing('a').result, nextCursor: 'x' })],
    all: ['a', 'b'],
  },
])('"All tools" when $case', async ({ parts, all }) => {
  expect(namesInAll(await analysisOf(...parts))).toEqual(all);
});

test('each conversation has its own current definition, and equal definitions add up their calls', async () => {
  const row = (id, schema) => ({
    id,
    tools: [chat.tool('find', schema)],
    messages: [chat.user(id), chat.assistant(chat.call(id, 'find', { query: 'x' })), chat.result(id, 'ok')],
  });
  const { rows } = catalog(await analysisOf(row('one', query), row('two', byId), row('three', query)));
  expect(rows).toMatchObject([
    { state: 'current', owner: '2 conversations', calls: 2, failed: 0 },
    { state: 'current', owner: 'two', calls: 1, failed: 1 },
  ]);
});

test('cost counts the tools that a request sends', async () => {
  const analysis = await analysisOf(listing('a', 'b', 'c', 'd', 'e', 'f'), request('a', 'b', 'c'));
  const { sent, range } = await cost(analysis);
  expect(sent.map((index) => `${analysis.tools[index].side} ${analysis.tools[index].name}`)).toEqual([
    'model a',
    'model b',
    'model c',
  ]);
  expect(range).toBeUndefined();
}, 30_000);

test('cost gives the range if requests have different tools', async () => {
  const { tokens, sent, range } = await cost(await analysisOf(request('a', 'b'), request('a')));
  expect({ sent, range }).toEqual({ sent: [0], range: [tokens[0], tokens[0] + tokens[1]] });
}, 30_000);

const withFormat = (format) => object({ at: { type: 'string', format } }, { required: ['at'] });
const pairOf = (model, server) =>
  analysisOf(rpc.listing({ name: 'a', inputSchema: server }), chat.request([chat.tool('a', model)]));

test('date on one side and date-time on the other is drift', async () => {
  const analysis = await pairOf(withFormat('date'), withFormat('date-time'));
  const { drift } = await detail(analysis, 0);
  expect(drift.differences.map(({ example }) => example)).toEqual([
    '{"at":"2031-04-09"}',
    '{"at":"2031-04-09T14:30:00Z"}',
  ]);
  expect(drifts(analysis)).toMatchObject([{ severity: 'warning' }]);
});

test.each([...FORMAT_SAMPLES])('an example has a valid %s', async (format, at) => {
  const other = format === 'ipv4' ? 'ipv6' : 'ipv4';
  const formats = await detail(await pairOf(withFormat(format), withFormat(other)), 0);
  expect(formats.drift.differences[0].example).toBe(JSON.stringify({ at }));
  const required = await detail(await pairOf(withFormat(format), { ...withFormat(format), required: ['at', 'id'] }), 0);
  expect(required.drift.differences[0].example).toBe(JSON.stringify({ at }));
});

const described = (name, description) => ({ type: 'function', function: { name, description, parameters: byId } });

test.each([
  { evidence: 'an equal description', tools: [chat.tool('github_search', byId)] },
  { evidence: "the server's name", tools: [described('tracker-search', 'Other.')] },
  { evidence: 'a prefix on several tools', tools: [described('gh_search', 'Other.'), described('gh_read', 'Other.')] },
])('a plain prefix is matched by $evidence', async ({ tools }) => {
  const listed = session('tracker', { name: 'search', inputSchema: query }, { name: 'read', inputSchema: query });
  const analysis = await analysisOf(...listed, chat.request(tools));
  expect(drifts(analysis)).toHaveLength(tools.length);
  expect(catalog(analysis).notices).toEqual([]);
});

test('a plain prefix without evidence is said to be unmatched', async () => {
  const analysis = await analysisOf(listing('search'), chat.request([described('web_search', 'Other.')]));
  expect(drifts(analysis)).toEqual([]);
  expect(catalog(analysis).notices).toEqual(['No listed MCP tool matches web_search, so it is not checked for drift.']);
});

const whole = JSON.stringify(listing('a', 'b', 'c'));
const third = whole.lastIndexOf(',{"description"');

test.each([
  { case: 'cut before a comma', text: whole.slice(0, third), cause: 'cut off' },
  { case: 'cut after a comma', text: whole.slice(0, third + 1), cause: 'cut off' },
  { case: 'cut, as a bare array', text: whole.slice(whole.indexOf('['), third + 1), cause: 'cut off' },
  { case: 'with a next page', text: rpc.result(1, { ...listing('a').result, nextCursor: 'x' }), cause: 'next page' },
])('a listing $case is said to be incomplete', async ({ text, cause }) => {
  expect(catalog(await analysisOf(text)).notices).toEqual([expect.stringContaining(cause)]);
});
