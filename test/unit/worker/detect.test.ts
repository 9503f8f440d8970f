import { expect, test } from 'vitest';
import { isTraffic } from '../../../src/worker/diff/detect';

const rows = (extra = {}) => Array.from({ length: 2000 }, (_, id) => ({ id, title: `Row ${id}`, ...extra }));
const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'tide', arguments: {} } };
const prompt = { role: 'user', content: 'When is high tide? '.repeat(2000) };
const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n');

test.each([
  { name: 'a short value', text: '{"id": 1}', expected: false },
  { name: 'a long list', text: JSON.stringify(rows()), expected: false },
  { name: 'a long list with words of traffic', text: JSON.stringify(rows({ error: null })), expected: false },
  {
    name: 'a long schema',
    text: JSON.stringify({ type: 'object', properties: { id: { enum: rows() } } }),
    expected: false,
  },
  { name: 'a log that starts with a call', text: lines([call, ...rows()]), expected: true },
  { name: 'a log that ends with a call', text: lines([...rows(), call]), expected: true },
  { name: 'a call in a string at the end', text: JSON.stringify([...rows(), JSON.stringify(call)]), expected: true },
  {
    name: 'a request with a long prompt',
    text: JSON.stringify({ model: 'local', messages: [prompt] }),
    expected: true,
  },
])('$name is traffic: $expected', ({ text, expected }) => {
  expect(isTraffic(text)).toBe(expected);
});
