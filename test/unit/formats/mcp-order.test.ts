import { expect, test } from 'vitest';
import { toReport } from '../../../src/core/report';
import { analyzer, object, paste, reportOf, rpc } from '../support';

const text = (words, isError) => ({ content: [{ type: 'text', text: words }], isError });
const hello = { protocolVersion: '2025-11-25', capabilities: { tools: {} } };
const tools = [{ name: 'find', description: 'A tool.', inputSchema: object({ q: { type: 'string' } }) }];
const requests = [
  rpc.request(0, 'initialize', { ...hello, clientInfo: { name: 'c', version: '1' } }),
  { jsonrpc: '2.0', method: 'notifications/initialized' },
  rpc.request(1, 'tools/list'),
  rpc.call(2, 'find', { q: 'a' }),
  rpc.call(3, 'find', { q: 'b' }),
];
const responses = [
  rpc.result(0, { ...hello, serverInfo: { name: 's', version: '1' } }),
  rpc.result(1, { tools }),
  { jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data: 'Working' } },
  rpc.result(3, text('No b.', true)),
  rpc.result(2, text('One a.', false)),
];
const entry = (method, url, sent, status, mimeType, body) => ({
  request: { method, url, headers: [], postData: sent && { mimeType: 'application/json', text: paste(sent) } },
  response: { status, headers: [], content: { mimeType, text: body } },
});
const har = (streamPath, postPath) => {
  const events = responses.map((message) => `event: message\ndata: ${paste(message)}\n\n`);
  const stream = `event: endpoint\ndata: ${postPath}\n\n${events.join('')}`;
  const entries = [
    entry('GET', `https://a.example${streamPath}`, undefined, 200, 'text/event-stream', stream),
    ...requests.map((sent) => entry('POST', `https://a.example${postPath}`, sent, 202, 'text/plain', 'Accepted')),
  ];
  return paste({ log: { entries } });
};

test.each([
  { title: 'requests first, in one file', texts: [paste(...requests, ...responses)] },
  { title: 'responses first, in one file', texts: [paste(...responses, ...requests)] },
  { title: 'requests first, in two files', texts: [paste(...requests), paste(...responses)] },
  { title: 'responses first, in two files', texts: [paste(...responses), paste(...requests)] },
  { title: 'HTTP+SSE in a HAR file', texts: [har('/sse', '/messages/?session_id=s1')] },
  { title: 'HTTP+SSE with other paths', texts: [har('/events', '/rpc?sessionId=s1')] },
])('$title', async ({ texts }) => {
  const report = toReport(await analyzer.analyze(texts.map((text, i) => ({ name: `${i}.log`, text }))));
  expect(report.calls.map(({ verdict, outcome }) => `${verdict} ${outcome}`)).toEqual(['valid ok', 'valid failed']);
  expect(report.conversations).toHaveLength(1);
  expect(report.findings.map(({ rule }) => rule)).toEqual(['results/tool-error']);
});

test.each([
  { title: 'a listing with the same id', before: [rpc.result(2, { tools })] },
  { title: 'a result of an earlier session', before: [rpc.result(2, text('Old')), requests[0], responses[0]] },
])('$title does not answer a later call', async ({ before }) => {
  expect((await reportOf(...before, rpc.call(2, 'find', { q: 'a' }))).calls).toMatchObject([{ outcome: 'none' }]);
});
