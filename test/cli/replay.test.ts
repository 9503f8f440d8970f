import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, test } from 'vitest';
import { writeReplay } from '../../src/core/replay';
import { analysisOf, rpc } from '../unit/support';
import { startMock } from './recorder';

test.each([{ hasSessions: true }, { hasSessions: false }])('curl calls a real server: %o', async ({ hasSessions }) => {
  const received = [];
  const sessions = new Map();
  async function connect() {
    const server = new Server({ name: 'mock', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
      received.push(params);
      return { content: [{ type: 'text', text: 'Booked' }] };
    });
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: hasSessions ? randomUUID : undefined,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    await server.connect(transport);
    return transport;
  }
  const origin = await startMock(async (request, response) => {
    const transport = sessions.get(request.headers['mcp-session-id']) ?? (await connect());
    await transport.handleRequest(request, response);
  });

  const sent = { note: `it's "$HOME" \\ \n é` };
  const analysis = await analysisOf(rpc.call(7, 'book', sent));
  const { text } = await writeReplay(analysis, analysis.calls[0], { form: 'curl' });
  const env = { PATH: process.env.PATH, MCP_URL: `${origin}/mcp` };
  const { stdout, stderr } = await promisify(execFile)('sh', ['-c', text], { env });
  expect([received, stderr]).toEqual([[{ name: 'book', arguments: sent }], '']);
  expect(stdout).toContain('Booked');
});
