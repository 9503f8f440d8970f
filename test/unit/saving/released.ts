import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

// The fixtures were written by the build of commit 7afc803, in Chromium, while it had this session open.

const call = (id, name, args) =>
  JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } });

/** More than a million characters, so that storage has it in two pieces. */
const longLog = Array.from({ length: 12 }, (_, id) => call(id, 'store', { note: `part ${id} `.repeat(13_000) }));

export const RELEASED_SESSION = {
  version: 1,
  runs: [
    { name: 'Before', sources: [{ name: 'long.log', text: longLog.join('\n') }] },
    {
      name: 'After',
      sources: [
        { name: 'first.log', text: `${call(1, 'find', { city: '東京 🗼' })}\r\n` },
        { name: 'second.log', text: call(2, 'book', { seats: 2 }) },
      ],
    },
  ],
  view: { pane: 'calls', run: 1, source: 1, call: 1 },
  format: { text: '{"n": 12345678901234567890}' },
  arguments: { value: '{"a": 1}', parameters: '{"type": "object"}', inputSchema: '{"required": ["a"]}' },
  result: { value: '[1]', schema: '{"type": "array"}' },
  diff: {
    compares: 'values',
    runA: 1,
    runB: 0,
    valueA: '1',
    valueB: '2',
    ignored: ['/a'],
    unordered: ['/b'],
    view: 'text',
  },
};

const read = (name) => gunzipSync(readFileSync(`test/fixtures/released/${name}.gz`)).toString();

export const releasedLinkHash = () => read('link.txt');
export const releasedFile = () => read('session.json');
/** `records` are the IndexedDB entries, and `tab` is `sessionStorage`. It has a second session, named "Older". */
export const releasedStorage = () => JSON.parse(read('storage.json'));
