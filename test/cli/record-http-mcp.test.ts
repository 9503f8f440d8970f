import { randomUUID } from 'node:crypto';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, test } from 'vitest';
import { reportOf, startMock, startProxy, tempPath } from './recorder';

/** Makes servers whose tool `first` answers only after `second` has failed. */
function serverFactory() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const connect = async (transport) => {
    const server = new McpServer({ name: 'mock', version: '1' });
    server.registerTool('first', { description: 'Waits.' }, () =>
      released.then(() => ({ content: [{ type: 'text', text: 'Done' }] })),
    );
    server.registerTool('second', { description: 'Fails.' }, () => ({
      content: [{ type: 'text', text: 'No' }],
      isError: true,
    }));
    await server.connect(transport);
    return transport;
  };
  return { connect, release };
}

const streamable = (hasSessions, enableJsonResponse) => (connect) => {
  const sessions = new Map();
  return async (request, response) => {
    if (!hasSessions && request.method !== 'POST') return response.writeHead(405).end('{"error":"Use POST"}');
    const transport =
      sessions.get(request.headers['mcp-session-id']) ??
      (await connect(
        new StreamableHTTPServerTransport({
          sessionIdGenerator: hasSessions ? randomUUID : undefined,
          onsessioninitialized: (id) => sessions.set(id, transport),
          enableJsonResponse,
        }),
      ));
    await transport.handleRequest(request, response);
  };
};

function legacy(connect) {
  const sessions = new Map();
  return async (request, response) => {
    if (request.method === 'POST') return sessions.get(request.url.split('=')[1]).handlePostMessage(request, response);
    const transport = new SSEServerTransport('/messages', response);
    sessions.set(transport.sessionId, transport);
    await connect(transport);
  };
}

test.each([
  {
    name: 'sessions and streams',
    serve: streamable(true, false),
    Transport: StreamableHTTPClientTransport,
    path: '/mcp',
  },
  { name: 'no sessions', serve: streamable(false, true), Transport: StreamableHTTPClientTransport, path: '/mcp' },
  { name: 'HTTP+SSE', serve: legacy, Transport: SSEClientTransport, path: '/sse' },
])('pairs two SDK clients that use the same id, with $name', async ({ serve, Transport, path }) => {
  const { connect, release } = serverFactory();
  const out = tempPath();
  const url = new URL(await startProxy(out, (await startMock(serve(connect))) + path));
  const clients = [1, 2].map(() => new Client({ name: 'test', version: '1' }));
  await Promise.all(clients.map((client) => client.connect(new Transport(url)).then(() => client.listTools())));
  await Promise.all([clients[0].callTool({ name: 'first' }), clients[1].callTool({ name: 'second' }).then(release)]);
  // The clients are still connected, so the messages of open streams must already be in the file.
  const { calls, findings } = reportOf(out);
  await Promise.all(clients.map((client) => client.close()));
  expect(calls.map(({ tool, outcome, verdict }) => `${tool} ${outcome} ${verdict}`).sort()).toEqual([
    'first ok valid',
    'second failed valid',
  ]);
  expect(findings.map(({ rule }) => rule)).toEqual(['results/tool-error']);
});
