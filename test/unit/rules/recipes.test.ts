import { expect, test } from 'vitest';
import { analysisOf, chat, object, rpc } from '../support';

const reply = (sent) => chat.response(chat.assistant(chat.call('c1', 'book', sent)));
const listing = rpc.listing({ name: 'book', inputSchema: object({ city: { enum: ['Zürich'] } }) });

test.each([
  { parts: [reply({})], check: 'parameters', recipe: 'model-traffic' },
  { parts: [rpc.call(1, 'book', {})], check: 'parameters', recipe: 'model-traffic' },
  { parts: [rpc.call(1, 'book', {})], check: 'inputSchema', recipe: 'mcp-tool-list' },
  { parts: [reply({})], check: 'outputSchema', recipe: 'mcp-traffic' },
  { parts: [reply('{"city": ...')], check: 'json', recipe: 'complete-values' },
  { parts: [listing, rpc.call(1, 'book', {})], check: 'outputSchema', recipe: undefined },
])('an unchecked $check has the recipe $recipe', async ({ parts, check, recipe }) => {
  const { calls, checks } = await analysisOf(...parts);
  const result = checks.get(calls[0])[check];
  expect([result.state, result.recipe]).toEqual(['unchecked', recipe]);
});
