import { execFile } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { sectionsOf } from '../../scripts/vite/manual-sections';
import { RECIPE_IDS } from '../../src/core/rules/recipes';
import { problemsIn, reportOf, startMock, startProxy, tempPath } from './recorder';

const manual = readFileSync('docs/recipes.md', 'utf8');
const section = (title) => manual.split(`\n## ${title}\n`)[1].split('\n## ')[0];
const codeIn = (title) => /```js\n(.*?)```/s.exec(section(title))[1];

/** Runs a script in an empty folder, and returns its output and the path of its `run.jsonl`. */
async function runScript(code, env = {}) {
  const log = tempPath();
  const cwd = dirname(log);
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
  writeFileSync(join(cwd, 'main.mjs'), code);
  const options = { cwd, env: { PATH: process.env.PATH, OPENAI_API_KEY: 'test-key-of-the-mock', ...env } };
  return { log, ...(await promisify(execFile)(process.execPath, ['main.mjs'], options)) };
}

/** Calls the request's tool with a string. It answers only when it has two requests, and the second one first. */
function startModel() {
  const waiting = [];
  return startMock(async (request, response) => {
    const { stream, tools } = await json(request);
    const call = {
      index: 0,
      id: `c${waiting.length}`,
      type: 'function',
      function: { name: tools[0].function.name, arguments: '{"seats":"2"}' },
    };
    const choice = {
      index: 0,
      [stream ? 'delta' : 'message']: { role: 'assistant', tool_calls: [call] },
      finish_reason: 'tool_calls',
    };
    const body = JSON.stringify({ object: stream ? 'chat.completion.chunk' : 'chat.completion', choices: [choice] });
    response.setHeader('content-type', stream ? 'text/event-stream' : 'application/json');
    waiting.unshift(() => response.end(stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body));
    if (waiting.length === 2) for (const answer of waiting) answer();
  });
}

const modelAgent = (client, stream) => `
  import OpenAI from 'openai';
  const client = ${client};
  await Promise.all(['integer', 'string'].map(async (type) => {
    const tools = [{ type: 'function', function: { name: 'book', parameters: { type: 'object', properties: { seats: { type } } } } }];
    const reply = await client.chat.completions.create({ model: 'm', messages: [{ role: 'user', content: type }], tools, stream: ${stream} });
    if (${stream}) for await (const _ of reply);
  }));`;

function expectOneInvalidCall(log) {
  const report = reportOf(log);
  expect(report.calls.map(({ verdict }) => verdict).sort()).toEqual(['invalid', 'valid']);
  expect(problemsIn(report)).toEqual(['arguments/stringified']);
  expect(readFileSync(log, 'utf8')).not.toContain('test-key-of-the-mock');
}

test.each([{ stream: false }, { stream: true }])(
  'the logging fetch pairs concurrent requests: %o',
  async ({ stream }) => {
    const client = /\| OpenAI \| `(.*)` \|/.exec(section('JavaScript'))[1];
    const env = { OPENAI_BASE_URL: `${await startModel()}/v1` };
    expectOneInvalidCall((await runScript(codeIn('JavaScript') + modelAgent(client, stream), env)).log);
  },
);

test("the variable in the table sends OpenAI's SDK through the recorder", async () => {
  const variable = /\| OpenAI \|.*`(\w+)` \|/.exec(section('Model traffic'))[1];
  const log = tempPath();
  await runScript(modelAgent('new OpenAI()', false), { [variable]: await startProxy(log, `${await startModel()}/v1`) });
  await expect.poll(() => readFileSync(log, 'utf8').match(/"status"/g)).toHaveLength(2);
  expectOneInvalidCall(log);
});

const MCP_CLIENT = `
  import { Client } from '@modelcontextprotocol/sdk/client/index.js';
  import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
  import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
  import { z } from 'zod';
  const server = new McpServer({ name: 'mock', version: '1' });
  server.registerTool('book', { description: 'Books.', inputSchema: { seats: z.number() } }, () => ({ content: [] }));
  const [transport, serverSide] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await server.connect(serverSide);
  await client.connect(transport);`;

test('logMcp captures the listing, a call and its result', async () => {
  const calls = `logMcp(transport); await client.listTools(); await client.callTool({ name: 'book', arguments: { seats: '2' } });`;
  const report = reportOf((await runScript(codeIn('MCP traffic') + MCP_CLIENT + calls)).log);
  expect(report.calls).toMatchObject([{ verdict: 'invalid', outcome: 'failed' }]);
  expect(problemsIn(report)).toEqual(['arguments/stringified']);
});

test('the printed tool list checks a completely printed call', async () => {
  const value = `const value = { method: 'tools/call', params: { name: 'book', arguments: { seats: { a: { b: 1 } } } } };`;
  const { log, stdout } = await runScript(MCP_CLIENT + codeIn('MCP tool list') + value + codeIn('Complete values'));
  writeFileSync(log, stdout);
  expect(reportOf(log).calls).toMatchObject([{ verdict: 'invalid' }]);
});

test('every recipe id and every link has its target', () => {
  const links = [...manual.matchAll(/\]\((.*?)\)/g)].map(([, href]) => href);
  const anchors = links.filter((href) => href.startsWith('#')).map((href) => href.slice(1));
  const ids = sectionsOf(manual).map(({ id }) => id);
  expect([...RECIPE_IDS, ...anchors].filter((id) => !ids.includes(id))).toEqual([]);
  expect(links.filter((href) => !href.startsWith('#') && !existsSync(`docs/${href}`))).toEqual([]);
});
