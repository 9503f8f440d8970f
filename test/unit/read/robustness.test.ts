import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { sourcePassage } from '../../../src/core/json/passage';
import { InputError, LIMITS } from '../../../src/core/limits';
import { readText } from '../../../src/core/read';
import { readRun } from '../../../src/core/run';
import { analysisOf, rpc } from '../support';

const samples = readdirSync('samples', { recursive: true, withFileTypes: true })
  .filter((file) => file.isFile())
  .map((file) => readFileSync(`${file.parentPath}/${file.name}`, 'utf8'));
const PIECES = [
  '{}[]()"\'`\\,:=#\n<>|$^'.split(''),
  ['...', '[Object]', '/*', "'''", '\n```\n', '\n> ', '\ndata: ', '\x1b[0m', '\ud800', 'A(b=', '\\u00', '&quot;', '""'],
  ['\ncurl a -d ', '\nHTTP/1.1 200\nTransfer-Encoding: chunked\n\n1f\n', '...[9 chars truncated]...', '\nError: 400 '],
].flat();
const WRAPPINGS = [
  (text) => text,
  (text) => text.replaceAll('"', "'"),
  (text) => text.replace(/^/gm, 'api | '),
  (text) => `curl http://a -d '${text}'`,
  (text) => JSON.stringify({ body: text }),
  (text) => inspect({ body: text }),
];

const edit = fc.tuple(fc.nat(), fc.nat(40), fc.constantFrom('', ...PIECES));
const damaged = fc
  .tuple(
    fc.constantFrom(...samples),
    fc.constantFrom(...WRAPPINGS),
    fc.array(edit, { maxLength: 6 }),
    fc.option(fc.nat(), { freq: 2 }),
  )
  .map(([sample, wrap, edits, cut]) => {
    let text = wrap(sample);
    for (const [at, length, piece] of edits) {
      text = text.slice(0, at % text.length) + piece + text.slice((at % text.length) + length);
    }
    return cut === null ? text : text.slice(0, cut % text.length);
  });
const noise = fc.array(fc.constantFrom(...PIECES, 'a', ' ', '1'), { size: 'medium' }).map((pieces) => pieces.join(''));

test('any damage gives an analysis whose places are inside the text', async () => {
  const check = async (text) => {
    const { findings, calls, sources } = await analysisOf(text);
    const places = [...findings.flatMap(({ place }) => place ?? []), ...calls.map((call) => call.arguments)];
    const spans = [...places.map((place) => place.span()), ...sources[0].skipped];
    expect(spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.oneof(damaged, noise), check), { seed: 77, numRuns: 1500 });
}, 60_000);

test('truncating a sample anywhere adds no error or warning', async () => {
  const problemsIn = async (text) =>
    (await analysisOf(text)).findings.filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);
  // In a model's raw text, a cut may be the model's own, so it is reported.
  for (const sample of samples.filter((text) => !text.includes('<tool_call>'))) {
    const expected = await problemsIn(sample);
    for (let end = 1; end < sample.length; end += 23) {
      const added = (await problemsIn(sample.slice(0, end))).filter((rule) => !expected.includes(rule));
      expect(added, sample.slice(Math.max(end - 80, 0), end)).toEqual([]);
    }
  }
}, 60_000);

// A quadratic reader would need minutes for these.
test.each([...PIECES, '{"a":"', "{'a':\n", '{a:`\n', '"a":', 'a=[ ', 'x {"a" 1}\n', "x '{", 'a | {\n', '[1] '])(
  'finishes a long repetition of %j',
  (piece) => {
    const read = () => {
      try {
        return readRun([{ name: 'paste', text: piece.repeat(100_000 / piece.length) }]).calls;
      } catch (error) {
        if (error instanceof InputError) return [];
        throw error;
      }
    };
    expect(read()).toEqual([]);
  },
  30_000,
);

test('a text with only brackets that start no value is rejected', () => {
  expect(() => readRun([{ name: 'paste', text: '{"a" '.repeat(200_000) }])).toThrow(/start no value/);
}, 60_000);

test.each([
  { levels: LIMITS.wrappers, calls: 1, warnings: [] },
  { levels: LIMITS.wrappers + 1, calls: 0, warnings: [expect.stringContaining('levels of quoting')] },
])('a call inside $levels Markdown quotes is read or reported', async ({ levels, calls, warnings }) => {
  const text = JSON.stringify(rpc.call(1, 'book', {}), null, 1).replace(/^/gm, '> '.repeat(levels));
  const analysis = await analysisOf(text);
  expect(analysis.calls).toHaveLength(calls);
  expect(analysis.findings.filter(({ rule }) => rule === 'source/broken').map(({ message }) => message)).toEqual(
    warnings,
  );
});

test('reaching the limit on failed parse attempts is reported once', () => {
  const { issues } = readText(sourcePassage('{"a":/*\n'.repeat(2000)));
  expect(issues.filter(({ detail }) => detail.includes('too many syntax errors'))).toHaveLength(1);
});

test('every shell variable is a gap, however many the body has', () => {
  const many = Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`k${n}`, `$V${n}x`]));
  const body = JSON.stringify(JSON.stringify({ ...many, last: '$LAST' }));
  const [{ node }] = readText(sourcePassage(`curl http://a -d ${body}`)).documents;
  expect(node.get('last').hasGap()).toBe(true);
});
