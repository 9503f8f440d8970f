import { expect, test } from 'vitest';
import { retryMessage } from '../../../src/core/rules/retry';
import { analysisOf, chat, object, rpc } from '../support';
import { asking, TIDE } from './table';

const retryFor = async (parts) => retryMessage((await analysisOf(...parts)).findings);

test('names the tool and each wrong value', async () => {
  const text = await retryFor(asking({ port: 7, day: true }));
  expect(text).toMatch(/^Your call to tide failed:\n- .*\/port.*\n- .*\/day.*\nCorrect this/);
});

test("leaves out advice that is the developer's to follow", async () => {
  const text = await retryFor(asking('{"port": "Bre', { finish: 'length', max_tokens: 9 }));
  expect(text).toContain('cut off');
  expect(text).not.toContain('max_tokens');
});

test('asks again for an answer', async () => {
  const response_format = { type: 'json_schema', json_schema: { name: 'tide', schema: TIDE } };
  const parts = [
    chat.request(undefined, undefined, { response_format }),
    chat.response({ role: 'assistant', content: 'Sure! {"port": "Brest"}' }, 'stop'),
  ];
  expect(await retryFor(parts)).toMatch(/^Your answer was not accepted:\n- .*Sure!/);
});

test("is empty for a server's error, and for a valid call", async () => {
  const tool = { name: 't', inputSchema: object({}), outputSchema: TIDE };
  const result = rpc.result(1, { content: [], structuredContent: { port: 1 } });
  expect(await retryFor([rpc.listing(tool), rpc.call(1, 't', {}), result])).toBeUndefined();
  expect(await retryFor(asking({ port: 'Brest' }))).toBeUndefined();
});

test('stays short', () => {
  const findings = Array.from({ length: 30 }, (_, i) => ({ severity: 'error', retry: `${i}` }));
  expect(retryMessage(findings, 'tide').split('\n').slice(-3, -1)).toEqual(['- 7', '- And 22 more problems.']);
});
