import * as v2 from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { object, rpc } from '../support';

export const CLIENTS = { '1.x': { Client, InMemoryTransport }, '2.x': v2 };

const icons = [{ src: 'https://example.com/a.png', mimeType: 'image/png', sizes: ['48x48'], theme: 'dark' }];
const annotations = { audience: ['user'], priority: 0.5, lastModified: '2026-01-01T10:00:00Z' };

/** A valid reply to each request, with every optional field that concerns tools. */
export function soundReplies(outputSchema = object({ v: { type: 'string' } }, { required: ['v'] }), v = 'noon') {
  const tool = {
    name: 'tide',
    title: 'Tide',
    description: 'Gives the next high tide.',
    icons,
    inputSchema: object({ port: { type: 'string' } }, { required: ['port'] }),
    outputSchema,
    annotations: {
      title: 'Tide',
      readOnlyHint: true,
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: true,
    },
    execution: { taskSupport: 'forbidden' },
    _meta: {},
  };
  const replies = {
    initialize: rpc.result(0, {
      protocolVersion: '2025-11-25',
      capabilities: {
        tools: { listChanged: true },
        resources: { subscribe: true },
        logging: {},
        experimental: { a: {} },
      },
      serverInfo: { name: 'tides', title: 'Tides', version: '1', websiteUrl: 'https://example.com', icons },
      instructions: 'Ask for a port.',
    }),
    'tools/list': rpc.result(1, { tools: [tool], _meta: {} }),
    'tools/call': rpc.result(2, {
      content: [
        { type: 'text', text: 'At noon.', annotations, _meta: {} },
        { type: 'image', data: 'AA==', mimeType: 'image/png' },
        { type: 'audio', data: 'AA==', mimeType: 'audio/wav' },
        { type: 'resource_link', uri: 'tide:a', name: 'a', description: 'A table.', mimeType: 'text/csv', size: 1 },
        { type: 'resource', resource: { uri: 'tide:a', text: 'a', mimeType: 'text/csv' } },
        { type: 'resource', resource: { uri: 'tide:b', blob: 'AA==' } },
      ],
      structuredContent: { v },
      isError: false,
      _meta: {},
    }),
  };
  return JSON.parse(JSON.stringify(replies));
}

/** Lets a real client connect, list and call. Returns the messages, and the step at which it failed. */
export async function runClient(sdk, replies) {
  const [near, far] = sdk.InMemoryTransport.createLinkedPair();
  const log = [];
  const unsent = new Map(Object.entries(structuredClone(replies)));
  // oxlint-disable-next-line unicorn/prefer-add-event-listener -- A transport has only this callback.
  far.onmessage = (message) => {
    log.push(message);
    const reply = unsent.get(message.method);
    if (!unsent.delete(message.method)) return;
    log.push(structuredClone(reply));
    void far.send(reply);
  };
  const client = new sdk.Client({ name: 'host', version: '1' });
  // A reply arrives before any timer can fire, so only a dropped reply times out.
  const options = { timeout: 1 };
  const call = { name: 'tide', arguments: { port: 'Brest' } };
  let step = 'connect';
  try {
    await client.connect(near, options);
    step = 'list';
    const { tools } = await client.listTools(undefined, options);
    if (!tools.some(({ name }) => name === 'tide'))
      return { log, failedAt: unsent.has('tools/list') ? step : undefined };
    step = 'call';
    await (sdk === v2 ? client.callTool(call, options) : client.callTool(call, undefined, options));
    return { log };
  } catch {
    return { log, failedAt: step };
  } finally {
    await client.close();
  }
}
