import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toReport } from '../../../src/core/report';
import { AnalysisCache } from '../../../src/core/rules/analysis';
import { analyzer, chat, object, paste, rpc } from '../support';

const schema = (type) => object({ port: { type } }, { required: ['port'] });
const tools = (type) => [chat.tool('tide', schema(type))];
const calling = (port) => chat.assistant(chat.call('a', 'tide', { port }));
const history = (result) => [chat.user('Go.'), calling(7), chat.result('a', result)];
const atServer = (message) => ({ server: 'harbour', message });

/** Lines that depend on each other in many ways: by definitions, replies, results, sessions and error messages. */
const LINES = [
  tools('string'),
  tools('integer'),
  chat.request(tools('string')),
  chat.request(tools('integer'), history('ok')),
  history(
    '1 validation error for tide\nport\n  Input should be a valid string [type=string_type, input_value=7, input_type=int]',
  ),
  chat.response(calling(7)),
  chat.response(calling('Oban')),
  { error: { message: 'Invalid schema for function "tide"', type: 'invalid_request_error' } },
  rpc.listing({ name: 'tide', inputSchema: schema('string') }),
  rpc.call(1, 'tide', { port: 7 }),
  rpc.result(1, { content: [], isError: true }),
  atServer(rpc.call(2, 'tide', { port: 'Oban' })),
  atServer(rpc.result(2, { content: [] })),
  { name: 'tide', arguments: { port: 8 } },
  { type: 'user', sessionId: 's', uuid: 'u', message: { role: 'user', content: 'Go.' } },
  {
    type: 'assistant',
    sessionId: 't',
    uuid: 'v',
    message: { role: 'assistant', content: [{ type: 'text', text: 'Done.' }] },
  },
].map((line) => `${paste(line)}\n`);

const text = fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 3 }).map((lines) => lines.join(''));
const change = fc.record({
  kind: fc.constantFrom('add', 'add', 'append', 'append', 'replace', 'remove'),
  at: fc.nat(3),
  text,
});

function changed(texts, { kind, at, text: added }) {
  if (kind === 'add' || texts.length === 0) return [...texts, added];
  if (kind === 'append') return texts.with(-1, texts.at(-1) + added);
  return texts.toSpliced(at % texts.length, 1, ...(kind === 'replace' ? [added] : []));
}

test('a cache never changes the report', async () => {
  const property = fc.asyncProperty(fc.array(change, { minLength: 2, maxLength: 7 }), async (changes) => {
    const cache = new AnalysisCache();
    let texts = [];
    for (const next of changes) {
      texts = changed(texts, next);
      const sources = texts.map((content, index) => ({ name: `file${index}`, text: content }));
      expect(toReport(await analyzer.analyze(sources, undefined, cache))).toEqual(
        toReport(await analyzer.analyze(sources)),
      );
    }
  });
  await fc.assert(property, { seed: 19, numRuns: 400 });
});

test.each([
  { title: 'a new source', next: (first, added) => [first, added] },
  { title: 'new lines at the end of a log', next: (first, added) => [first + added] },
])('$title does not check the other conversations again', async ({ next }) => {
  const exchange = (prompt) =>
    `${paste(chat.request(tools('string'), [chat.user(prompt)]), chat.response(calling(7)))}\n`;
  const cache = new AnalysisCache();
  const analyze = (texts) =>
    analyzer.analyze(
      texts.map((content) => ({ name: 'log', text: content })),
      undefined,
      cache,
    );
  const before = await analyze([exchange('One.')]);
  const after = await analyze(next(exchange('One.'), exchange('Two.')));
  expect(after.calls).toHaveLength(2);
  expect(after.checks.get(after.calls[0])).toBe(before.checks.get(before.calls[0]));
});

test.each([1, 150, 250])('an edit %i requests before the end of a log regroups its conversations', async (distance) => {
  const request = (index, turns = []) =>
    `${paste(chat.request(tools('string'), [chat.user(`Task ${index}.`), ...turns]))}\n`;
  const exchanges = (from, length) =>
    Array.from({ length }, (_, index) => `${request(from + index)}${paste(chat.response(calling(7)))}\n`).join('');
  const cache = new AnalysisCache();
  const conversationsWith = async (edited) => {
    const texts = [exchanges(0, 50), edited, exchanges(100, distance)];
    const sources = texts.map((content, index) => ({ name: `file${index}`, text: content }));
    const report = toReport(await analyzer.analyze(sources, undefined, cache));
    expect(report).toEqual(toReport(await analyzer.analyze(sources)));
    return report.conversations.length - distance;
  };
  const turns = [calling(7), chat.result('a', 'ok')];
  expect(await conversationsWith(request(3, turns))).toBe(50);
  expect(await conversationsWith(request(99))).toBe(51);
  expect(await conversationsWith(request(4, turns))).toBe(50);
});

test('a saved session keeps its calls after an edit', async () => {
  const content = [{ type: 'tool_use', id: 'a', name: 'tide', input: {} }];
  const line = paste({ type: 'assistant', sessionId: 's', uuid: 'u', message: { role: 'assistant', content } });
  const cache = new AnalysisCache();
  for (const edited of [line, ` ${line}`, `${line}\n`])
    expect((await analyzer.analyze([{ name: 'session', text: edited }], undefined, cache)).calls).toHaveLength(1);
});
