import { expect, test } from 'vitest';
import { describeTotals, isPassed, statusOf, totalsOf } from '../../../src/core/rules/totals';
import { analyzer, chat, object, paste, rpc } from '../support';

const listing = rpc.listing({ name: 'find', inputSchema: object({ q: { type: 'string' } }) });
const good = paste(listing, rpc.call(2, 'find', { q: 'a' }));
const failure = { jsonrpc: '2.0', id: 2, result: { isError: true, content: [{ type: 'text', text: 'No.' }] } };
const record = (id, q) => ({
  custom_id: id,
  request: chat.request([chat.tool('find', object({ q: { type: 'string' } }))]),
  response: chat.response(chat.assistant(chat.call(id, 'find', { q }))),
});

test.each([
  { texts: [good], status: 'passed', line: '1 call · no errors' },
  { texts: [paste(good, failure)], status: 'failed', line: '1 call · 1 failed at the tool' },
  { texts: [paste(listing)], status: 'unchecked', line: '0 calls' },
  { texts: [paste(rpc.call(2, 'find', {}))], status: 'unchecked', line: '1 call · 1 not checked' },
  { texts: ['Dear diary'], status: 'warning', line: '0 calls · 1 source not read' },
  { texts: [good, 'Dear diary'], status: 'warning', line: '1 call · 1 source not read' },
  { texts: [paste(record('a', 'x'), record('b', 1))], status: 'error', line: '2 conversations · 2 calls · 1 error' },
])('$line', async ({ texts, status, line }) => {
  const totals = totalsOf(await analyzer.analyze(texts.map((text, i) => ({ name: `${i}.txt`, text }))));
  expect([describeTotals(totals), statusOf(totals), isPassed(totals)]).toEqual([line, status, status === 'passed']);
});
