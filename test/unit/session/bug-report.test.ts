import { expect, test } from 'vitest';
import { readLink } from '../../../src/core/session/link';
import { onlyOpenPane } from '../../../src/core/session/pane-session';
import { restoreSession } from '../../../src/core/session/restore';
import { createShareBundle } from '../../../src/core/session/share-bundle';
import { analyzer, chat, object, paste } from '../support';
import { NO_CHOICES } from './sessions';

const ADDRESS = 'https://example.test/';
const schema = object({ port: { type: 'integer' } });
const exchange = (calls, prompt = 'Go.') => [
  chat.request(
    Object.keys(calls).map((name) => chat.tool(name, schema)),
    [chat.user(prompt)],
  ),
  chat.response(chat.assistant(...Object.entries(calls).map(([name, sent], i) => chat.call(`c${i}`, name, sent)))),
];
const runOf = (name, ...parts) => ({ name, sources: [{ name: 'paste', text: paste(...parts) }] });
const dataset = (name, port) =>
  runOf(name, ...exchange({ ping: { port } }, 'First'), ...exchange({ trace: { port } }, 'Second'));

const SESSION = {
  version: 1,
  runs: [
    runOf('Old', ...exchange({ login: { port: 'eighty' }, 'log.out': { port: 1 } })),
    runOf('New', ...exchange({ login: { port: 80 }, 'log.out': { port: 2 } })),
    dataset('Many', 3),
    dataset('More', 4),
  ],
  format: { text: '[formatted]' },
  arguments: {
    value: '{"seats": true}',
    parameters: JSON.stringify(chat.tool('book', object({ seats: { type: 'integer' } }))),
  },
  result: { value: '{"total": 1}' },
  diff: { valueA: '{"n": 12345678901234567891}', valueB: '{"n": 2}' },
};
const bundleOf = (session) => createShareBundle(analyzer, session, NO_CHOICES, ADDRESS);

test.each([
  {
    view: { call: 0 },
    subject: 'the call login (id c0)',
    has: ['`login`', '`arguments/type`', '"type": "integer"', '"port": "eighty"'],
    lacks: 'New',
  },
  { view: { call: -1 }, subject: 'the Summary', has: ['### 2 calls', '| `login`'], lacks: 'seats' },
  {
    view: { run: 2, call: -3 },
    subject: 'the conversation',
    has: ['### Conversation', 'No findings.'],
    lacks: 'login',
  },
  { view: { pane: 'format' }, subject: 'the text in Format', has: ['[formatted]'], lacks: 'login' },
  {
    view: { pane: 'arguments', call: 0 },
    subject: 'the arguments of book',
    has: ['parameters: failed', 'inputSchema: not checked', '{"seats": true}'],
    lacks: 'login',
  },
  { view: { pane: 'result' }, subject: 'the result', has: ['outputSchema: not checked', '"total"'], lacks: 'seats' },
  {
    view: { pane: 'diff' },
    subject: 'the diff of Old and New, at login',
    has: ['fixed', '`"eighty"` → `80`'],
    lacks: '12345',
  },
  {
    view: { pane: 'diff', diff: { entry: 5 } },
    subject: 'at log.out',
    has: ['call 2 in B', '`1` → `2`'],
    lacks: 'trace',
  },
  {
    view: { pane: 'diff', diff: { pair: 1 } },
    diff: { runA: 3, runB: 2 },
    subject: 'at trace',
    has: ['`More` (A)', '`4` → `3`'],
    lacks: 'login',
  },
  {
    view: { pane: 'diff' },
    diff: { compares: 'values' },
    subject: 'two values',
    has: ['`12345678901234567891` → `2`'],
    lacks: 'login',
  },
  { view: { pane: 'tools', run: 1 }, subject: '2 tools for', has: ['`log.out`: rejected'], lacks: 'eighty' },
  {
    view: { pane: 'tools', run: 1, tools: { selected: 1, listTab: 'cost' } },
    subject: 'the tool log.out',
    has: [': rejected', '"name": "log.out"'],
    lacks: 'eighty',
  },
])('the report and the link show $subject', async ({ view, diff, subject, has, lacks }) => {
  const session = restoreSession({ ...SESSION, view, diff: { ...SESSION.diff, ...diff } }, 'This file');
  const [whole, part] = [await bundleOf(session), await bundleOf(onlyOpenPane(session))];
  expect(whole.report.subject).toContain(subject);
  for (const text of [...has, `(<${whole.link}>)`]) expect(whole.report.markdown).toContain(text);
  expect((await readLink(new URL(whole.link).hash)).view).toEqual(session.view);
  expect(part.report.markdown.replace(part.link, whole.link)).toBe(whole.report.markdown);
  expect(part.json).not.toContain(lacks);
});

test('an empty pane has no report', async () => {
  const session = restoreSession({ version: 1, runs: SESSION.runs, view: { pane: 'arguments' } }, 'This file');
  expect((await bundleOf(session)).report).toBeUndefined();
});

async function reportOn(calls) {
  const session = restoreSession(
    { version: 1, runs: [runOf('A', ...exchange(calls))], view: { call: 0 } },
    'This file',
  );
  return (await bundleOf(session)).report.markdown;
}

test("keeps the user's text inside code, and escapes control characters", async () => {
  const report = await reportOn({ 'a`\n# escaped``': '\n```\n# escaped\n`````\n~~~\u202e' });
  const outside = report.replace(/^(`{3,})\w*\n[^]*?\n\1`*$/gm, '').replace(/(`+)(?!`).*?[^`]\1(?!`)/g, '');
  expect(report).toContain('\n# escaped\n');
  expect(outside).not.toContain('escaped');
  expect(report).not.toContain('\u202e');
});

test('leaves out a link that does not fit in a GitHub issue', async () => {
  const report = await reportOn({ login: { numbers: Array.from({ length: 30_000 }, (_, i) => (i * i) % 99_991) } });
  expect(report.length).toBeLessThanOrEqual(65_536);
  expect(report).toContain('Too long for a link');
});
